import asyncio
import socket
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from belote_hub.cli.store import app
from belote_hub.server.store.contents import Key, Log, OnceMark, Ranked, Scores
from belote_hub.server.store.copying import CannotCopy, copy_store
from support.store_logs import entry_after, write_log


async def contents(store):
    """Everything by kind and name, and its life to the nearest minute."""
    found = {}
    async for items in store.dump():
        for item in items:
            life = item.ttl and round(item.ttl / 60)
            if isinstance(item, Scores):
                found.setdefault((Scores, item.name, life), {}).update(item.members)
            else:
                found[type(item), item.name, life] = item[1:-1]
    return found


def run(*args):
    return asyncio.to_thread(CliRunner().invoke, app, ["copy", *map(str, args)])


async def test_everything_survives_a_tour_of_every_kind_of_store(empty_url, connect, tmp_path):
    urls = [empty_url(kind) for kind in ("sqlite", "redis", "cluster")]
    urls += [f"sqlite:///{tmp_path}/{name}.db" for name in ("backup", "again")]
    first = await connect(urls[0], exclusive=True)
    entries = await write_log(first, "room }%", 3)
    await first.append("room }%", checkpoint := entry_after(entries[-1]), trim=True)
    await first.swap_note("room }%", b"", b"\xff", ttl=1200)
    await first.put("", b"\x00")
    await first.put("brief", b"", ttl=300)
    scores = {f"é{n}": n % 7 / 3 for n in range(1200)}
    await first.load([Scores("board", [Ranked(*pair) for pair in scores.items()], 900)])
    await first.add_score_once("wins", "ann", 1, once="{game}", remember=600)
    expected = {
        (Log, "room }%", 20): ([checkpoint], b"\xff"),
        (Key, "", None): (b"\x00",),
        (Key, "brief", 5): (b"",),
        (Scores, "board", 15): scores,
        (Scores, "wins", None): {"ann": 1},
        (OnceMark, "wins", 10): ("{game}",),
    }
    for source, target in pairwise(urls):
        await copy_store(source, target)
    for url in urls:
        store = await connect(url)
        assert await contents(store) == expected
        assert await store.page("board", 700, 5) == await first.page("board", 700, 5)
        assert not await store.add_score_once("wins", "ann", 1, once="{game}", remember=600)
    for url in urls:
        assert await (await connect(url)).append("room }%", entry_after(checkpoint))


async def test_the_command_backs_up_to_a_path_and_never_overwrites(empty_url, connect, tmp_path):
    url, backup = empty_url("redis"), tmp_path / "[red] backup.db"
    await write_log(await connect(url), "room")
    done = await run(url, backup)
    assert (done.exit_code, done.stdout) == (0, "Copied 1 log, 0 keys, 0 scores, 0 marks.\n")
    for source, target in [(url, backup), (backup, url), (url, url), (backup, backup)]:
        refused = await run(source, target)
        assert refused.exit_code == 1
        assert "already holds Belote data" in refused.stderr


async def test_a_missing_source_leaves_nothing_behind(empty_url, quiet_redis, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for source, why in [
            (tmp_path / "typo.db", "no such file"),
            (empty_url("redis"), "nothing to copy"),
            (f"redis://:hunter2@127.0.0.1:{unused.getsockname()[1]}", "refused"),
            ("localhost:6379", "URL looks like"),
        ]:
            refused = await run(source, tmp_path / "backup.db")
            assert refused.exit_code == 1
            assert why in refused.stderr
            assert "hunter2" not in refused.stderr
    assert list(tmp_path.iterdir()) == []
    assert quiet_redis.client().keys() == []


async def test_damage_is_named_and_the_rest_is_copied(empty_url, quiet_redis, connect, tmp_path):
    url = empty_url("redis")
    entries = await write_log(await connect(url), "good")
    quiet_redis.client().mset({"belote:log:{bad}": "x", "belote:set:{bad}": "x", "other": "x"})
    done = await run(url, tmp_path / "backup.db")
    assert done.exit_code == 3
    assert done.stderr.count("damaged") == 2
    assert (await (await connect(f"sqlite:///{tmp_path}/backup.db")).read("good"))[0] == entries


async def test_a_copy_that_stops_says_so(empty_url, connect, server):
    url = empty_url("sqlite")
    await (await connect(url)).load([Key(str(n), bytes(50_000), None) for n in range(100)])
    server.client().config_set("maxmemory", "3mb")
    with pytest.raises(CannotCopy, match=r"OOM.*incomplete"):
        await copy_store(url, server.url)


async def test_no_hub_is_running_on_a_fresh_backup(empty_url, start_hub, connect, tmp_path):
    url, backup = empty_url("redis"), tmp_path / "backup.db"
    await start_hub(url)
    await (await connect(url)).put("guest:ann", b"kept")
    assert (await run(url, backup)).exit_code == 0
    assert "holds Belote data; copy to a new file" in (await run(url, backup)).stderr


async def test_a_restore_beside_a_running_hub_names_the_cause(
    empty_url, start_hub, connect, tmp_path
):
    url, backup = empty_url("redis"), tmp_path / "backup.db"
    await (await connect(f"sqlite:///{backup}")).put("guest:ann", b"kept")
    hub = await start_hub(url)
    refused = await run(backup, url)
    assert refused.exit_code == 1
    assert "no players or games, but a hub is running" in refused.stderr
    await (store := await connect(url)).put("guest:bob", b"new")
    assert "holds Belote data, and a hub is running" in (await run(backup, url)).stderr
    await store.delete("guest:bob")
    await hub.stop()
    assert (await run(backup, url)).exit_code == 0
    assert await store.get("guest:ann") == b"kept"
