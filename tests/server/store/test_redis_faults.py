"""One Redis that is down, paused, loading, read-only, full, forgetful or damaged."""

import asyncio
import socket
import time
from contextlib import suppress

import pytest

from belote_hub.server.store.checkup import examine
from belote_hub.server.store.interface import CannotOpen, Corrupt, Head, Timeouts, Unavailable
from support.redis_server import RedisServer
from support.store_logs import Listener, entry_after, write_log
from support.tcp_proxy import TcpProxy
from support.waiting import eventually


async def failures(*calls):
    return {type(result) for result in await asyncio.gather(*calls, return_exceptions=True)}


async def test_a_restart_loses_scripts_and_subscriptions_but_no_entry(tmp_path, connect):
    with RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as server:
        ours, theirs = await connect(server.url), await connect(server.url)
        entries = await write_log(ours, "room", 3)
        await theirs.follow("room", heard := Listener())
        server.kill()
        entry = entry_after(entries[-1])
        calls = ours.append("room", entry), ours.read("room"), ours.follow("room", Listener())
        assert await failures(*calls) == {Unavailable}
        server.start()
        await eventually(lambda: heard.gaps)
        assert await ours.append("room", entry)
        assert await eventually(lambda: heard.entries) == [entry]
        assert (await theirs.read("room"))[0] == [*entries, entry]


async def test_flushed_scripts_are_loaded_again(server, connect):
    store = await connect(server.url)
    server.client().script_flush()
    entries = await write_log(store, "room", 2)
    assert (await store.read("room"))[0] == entries


async def test_a_paused_server_is_unavailable_then_recovers(server, connect):
    store = await connect(server.url, timeouts=Timeouts())
    [first] = await write_log(store, "room")
    server.pause()
    with pytest.raises(Unavailable, match="does not answer"):
        await store.read("room")
    with pytest.raises(Unavailable, match="does not answer"):
        await store.append("room", entry_after(first))
    server.resume()
    # A refused call on a new connection was never sent, so it cannot land late.
    assert (await eventually(lambda: store.read("room")))[0] == [first]


async def test_a_stall_of_our_own_is_not_blamed_on_redis(server, connect):
    store = await connect(server.url, timeouts=Timeouts())
    appended = store.append("room", entry_after(), ttl=60)
    asyncio.get_running_loop().call_soon(time.sleep, 1.7)
    assert await appended


async def test_a_server_that_answers_but_never_catches_up_is_unavailable(server, connect):
    store = await connect(server.url, timeouts=Timeouts(redis_silence=60, redis_backlog=1.25))
    server.client().client_pause(20_000, all=False)
    with pytest.raises(Unavailable, match="too slow"):
        await store.put("k", b"v")


async def test_replies_that_keep_coming_are_no_silence(server, connect):
    def trickle(data):
        time.sleep(0.03)
        return data

    direct, value = await connect(server.url), bytes(1 << 16)
    await direct.put("k", value)
    async with TcpProxy(server.port, trickle) as proxy:
        store = await connect(proxy.url, timeouts=Timeouts(redis_backlog=60))
        assert await asyncio.gather(*(store.get("k") for _ in range(70))) == [value] * 70


async def test_a_loading_server_is_unavailable(tmp_path, connect):
    slowly = ["--key-load-delay", 1000, "--loading-process-events-interval-bytes", 1024]
    with RedisServer(tmp_path, *slowly, "--rdbcompression", "no") as server:
        store = await connect(server.url)
        await asyncio.gather(*(store.put(str(n), bytes(1024)) for n in range(600)))
        server.client().save()
        server.kill()
        starting = asyncio.create_task(asyncio.to_thread(server.start))
        errors = set()
        while True:
            try:
                values = await store.get_many([str(n) for n in range(600)])
                break
            except Unavailable as error:
                errors.add(str(error))
        await starting
        assert any("LOADING" in error for error in errors)
        assert values == [bytes(1024)] * 600


@pytest.mark.parametrize("fault", ["full", "read-only", "no replica"])
async def test_refused_writes_change_nothing_and_reads_go_on(
    fault, either_server, connect, tmp_path
):
    server = either_server
    store, admin = await connect(server.url), server.client()
    [first] = await write_log(store, "room")
    await store.set_score("set", "ann", 1)
    await store.follow("room", Listener())
    second = entry_after(first)
    # A primary that never lets it in keeps a replica read-only, with its own data.
    with RedisServer(tmp_path / "primary", "--requirepass", "secret") as primary:
        start, end = {
            "full": ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
            "read-only": (f"REPLICAOF 127.0.0.1 {primary.port}", "REPLICAOF NO ONE"),
            "no replica": tuple(f"CONFIG SET min-replicas-to-write {n}" for n in (1, 0)),
        }[fault]
        admin.execute_command(*start.split())
        assert await failures(
            store.append("room", second, trim=True),
            store.append("new", entry_after(), ttl=60),
            store.swap_note("room", b"", b"note", ttl=60),
            store.put("k", b"v"),
            store.swap("k", None, b"v"),
            store.set_score("set", "bob", 2),
            store.add_score_once("set", "ann", 1, once="game", remember=60),
        ) == {Unavailable}
        newcomer = await connect(server.url)
        with suppress(Unavailable):  # A full Redis 8 refuses new subscriptions. It keeps old ones.
            await store.follow("new", Listener())
        assert fault == "read-only" or admin.pubsub_shardnumsub("belote:log:{room}")[0][1] == 1
        assert await newcomer.read("room") == ([first], Head(first.id, b""))
        assert await newcomer.heads(["new"]) == [Head(b"", b"")]
        assert await newcomer.place("set", "ann") == (0, 1)
        assert await newcomer.get("k") is None
        admin.execute_command(*end.split())
    assert await store.append("room", second)
    assert await store.add_score_once("set", "ann", 1, once="game", remember=60)


async def test_reads_subscriptions_and_backups_go_on_after_a_failed_save(either_server, connect):
    server, admin = either_server, either_server.client()
    store = await connect(server.url)
    entries = await write_log(store, "room", 2)
    await store.follow("room", heard := Listener())
    (server.directory / "dump.rdb").mkdir()
    admin.config_set("save", "3600 1")
    admin.bgsave()
    await eventually(lambda: admin.info()["rdb_last_bgsave_status"] == "err")

    with pytest.raises(Unavailable, match="MISCONF"):
        await store.append("room", entry_after(entries[-1]))
    await store.follow("other", Listener())
    newcomer = await connect(server.url, create=False)
    assert (await newcomer.read("room"))[0] == entries
    assert [item.entries async for items in newcomer.dump() for item in items] == [entries]
    assert "cannot save" in (await examine(server.url))[0].fix

    admin.config_set("save", "")
    assert await newcomer.append("room", entry := entry_after(entries[-1]))
    assert await eventually(lambda: heard.entries) == [entry]
    assert heard.gaps == 0


async def test_a_slow_name_lookup_has_its_own_time(server, connect, monkeypatch):
    def slowly(host, *rest, look_up=socket.getaddrinfo):
        time.sleep(1.6)
        return look_up("127.0.0.1", *rest)

    url = f"redis://localhost:{server.port}"
    store = await connect(url, timeouts=Timeouts(redis_connect=60, redis_backlog=60))
    monkeypatch.setattr(socket, "getaddrinfo", slowly)
    await store.follow("room", Listener())  # It takes a new connection.
    with pytest.raises(CannotOpen, match="connecting to it timed out"):
        await connect(url, timeouts=Timeouts(redis_connect=0.1))


async def test_text_that_cannot_be_encoded_fails_alone(empty_url, connect):
    store = await connect(empty_url("redis"))
    calls = (store.set_score("set", member, 1) for member in ("ann", "\ud800", "bob"))
    assert await failures(*calls) == {type(None), UnicodeEncodeError}
    assert await store.size("set") == 2


async def test_a_value_that_is_no_bytes_fails_alone(empty_url, connect):
    store = await connect(empty_url("redis"))
    calls = (store.put("key", value) for value in (b"first", None, True, bytearray(b"last")))
    assert await failures(*calls) == {type(None), TypeError}
    assert await store.get("key") == b"last"


async def test_an_address_that_moves_to_a_new_primary_is_followed(server, connect, tmp_path):
    with RedisServer(tmp_path / "new") as new:
        async with TcpProxy(server.port) as address:
            store = await connect(address.url)
            await store.follow("room", heard := Listener())
            address.target_port = new.port
            server.client().replicaof("127.0.0.1", new.port)
            await eventually(lambda: store.swap("probe", None, b"1"))
            await eventually(lambda: heard.gaps)
            writer = await connect(new.url)

            async def news_arrives():
                # The store may dial again after that gap, and a publish in between is lost.
                await writer.announce("room", b"moved")
                return heard.news

            assert set(await eventually(news_arrives)) == {b"moved"}


async def test_a_write_whose_answer_is_lost_is_not_sent_again(server, connect):
    async with TcpProxy(server.port) as proxy:
        store, direct = await connect(proxy.url), await connect(server.url)
        [first] = await write_log(store, "room")
        await direct.follow("room", heard := Listener())
        for pipe in proxy.pipes:
            pipe.drop_replies = True
        appended = store.append("room", second := entry_after(first))
        await eventually(lambda: heard.entries)
        proxy.cut()
        with pytest.raises(Unavailable):
            await appended
        assert (await store.read("room"))[0] == [first, second]
        assert server.client().info("commandstats")["cmdstat_evalsha"]["calls"] == 3


async def test_a_silently_dead_subscription_is_noticed(server, connect):
    async with TcpProxy(server.port) as proxy:
        theirs, ours = await connect(proxy.url, timeouts=Timeouts()), await connect(server.url)
        await theirs.follow("room", heard := Listener())
        next(pipe for pipe in proxy.pipes if pipe.subscriber).freeze()
        [lost] = await write_log(ours, "room")
        await eventually(lambda: heard.gaps)
        assert await ours.append("room", second := entry_after(lost))
        assert await eventually(lambda: heard.entries) == [second]


@pytest.mark.parametrize(
    "damage",
    [
        "SET belote:log:{bad} text",
        "XADD belote:log:{bad} 2-0 junk fields",
        "XADD belote:log:{bad} 2-0 a 1 b 2 c 3",
    ],
)
async def test_a_corrupt_log_fails_alone(damage, empty_url, quiet_redis, connect):
    store = await connect(empty_url("redis"))
    logs = {log: entry_after((await write_log(store, log))[0]) for log in ("a", "bad", "b")}
    quiet_redis.client().execute_command(*damage.split())
    appends = (store.append(log, entry, ttl=60) for log, entry in logs.items())
    before, bad, after = await asyncio.gather(*appends, return_exceptions=True)
    assert (before, type(bad), after) == (True, Corrupt, True)
    assert await failures(store.read("bad"), store.swap_note("bad", b"", b"x", ttl=60)) == {Corrupt}
    a, bad, b = await store.heads(list(logs))
    assert (a.id, b.id) == (logs["a"].id, logs["b"].id)
    assert len(bad.id) not in (0, 8)


async def test_a_corrupt_key_note_or_set_fails_alone(empty_url, quiet_redis, connect):
    store = await connect(empty_url("redis"))
    await store.put("good", b"v")
    await write_log(store, "room")
    for key in ("belote:key:bad", "belote:set:{bad}", "belote:note:{room}"):
        quiet_redis.client().delete(key)
        quiet_redis.client().lpush(key, "junk")
    assert await store.get_many(["bad", "good"]) == [None, b"v"]
    assert await failures(
        store.get("bad"),
        store.swap("bad", None, b"v"),
        store.page("bad", 0, 1),
        store.add_score_once("bad", "ann", 1, once="game", remember=60),
        store.read("room"),
    ) == {Corrupt}
