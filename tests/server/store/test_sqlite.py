import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from belote_hub.server.store.contents import Key, Scores
from belote_hub.server.store.interface import CannotOpen, Corrupt, Ranked, Unavailable
from belote_hub.server.store.opening import open_store
from belote_hub.server.store.sqlite import sets
from belote_hub.server.store.sqlite.file import open_file
from support.store_logs import entry_after, eventually, write_log


@pytest.fixture
def path(tmp_path):
    return tmp_path / "belote.db"


@pytest.fixture
async def store(path, connect):
    return await connect(f"sqlite:///{path}", exclusive=True)


@pytest.fixture
def outsider(store, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        yield db


def on_its_connection(store, statement):
    return store._worker.run(lambda db, now: db.execute(statement).fetchall())


async def test_one_hub_a_file_but_commands_work_beside_it(store, path, connect, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    for name in (path, tmp_path / "link.db"):
        with pytest.raises(CannotOpen, match="another hub"):
            await open_store(f"sqlite:///{name}", exclusive=True)
    await (await connect(f"sqlite:///{path}")).put("hidden", b"1")
    assert await store.get("hidden") == b"1"
    await store.close()
    assert await (await connect(f"sqlite:///{path}", exclusive=True)).get("hidden") == b"1"


@pytest.mark.parametrize(
    ("script", "why"),
    [
        (None, "not a database"),
        ("CREATE TABLE recipes (name)", "another program's"),
        (f"PRAGMA application_id = {int.from_bytes(b'Belo')}; PRAGMA user_version = 2", "format 2"),
    ],
)
async def test_a_file_that_is_not_ours_to_read_is_refused_untouched(path, script, why):
    if script is None:
        path.write_text("Dear diary" * 100)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match=why):
        await open_store(f"sqlite:///{path}", exclusive=True)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


async def test_a_locked_file_fails_writes_serves_reads_and_recovers(store, outsider):
    [first] = await write_log(store, "room")
    outsider.execute("BEGIN IMMEDIATE")
    second = entry_after(first)
    calls = [store.append("room", second) for _ in range(5000)]
    *writes, read = await asyncio.gather(*calls, store.read("room"), return_exceptions=True)
    assert {(type(error), str(error)) for error in writes} == {
        (Unavailable, "SQLite: database is locked")
    }
    assert read[0] == [first]
    outsider.execute("ROLLBACK")
    assert await store.append("room", second)
    assert await on_its_connection(store, "PRAGMA busy_timeout") == [(600,)]


async def test_a_full_disk_loses_nothing_and_recovers(store):
    [first] = await write_log(store, "room")
    await on_its_connection(store, "PRAGMA max_page_count = 1")
    second = entry_after(first, bytes(100_000))
    with pytest.raises(Unavailable, match="full"):
        await store.append("room", second, trim=True)
    assert (await store.read("room"))[0] == [first]
    await on_its_connection(store, "PRAGMA max_page_count = 100000")
    assert await store.append("room", second)


async def test_a_stalled_disk_is_unavailable_and_what_queued_is_dropped(store, monkeypatch):
    stalled, moving = threading.Event(), threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr("belote_hub.server.store.sqlite.worker.STALL_TICKS", 20)
        stall = store._worker.run(lambda db, now: (stalled.set(), moving.wait(30)))
        await eventually(stalled.is_set)
        with pytest.raises(Unavailable, match="does not answer"):
            await store.put("k", b"v")
    moving.set()
    await asyncio.gather(stall, return_exceptions=True)
    assert await store.get("k") is None


async def test_a_turns_writes_share_one_commit(store):
    statements = []
    await store._worker.run(lambda db, now: db.set_trace_callback(statements.append))
    statements.clear()
    await asyncio.gather(*(store.append(str(n), entry_after(), ttl=60) for n in range(200)))
    assert statements.count("COMMIT") == 1


async def test_a_damaged_log_harms_no_other(store, outsider):
    [bad], [good] = await write_log(store, "bad"), await write_log(store, "good")
    await write_log(store, "junk")
    outsider.execute("UPDATE logs SET head = 7 WHERE name = 'bad'")
    outsider.execute("UPDATE entries SET data = 7 WHERE log = 3")
    *failures, appended, heads = await asyncio.gather(
        store.append("bad", entry_after(bad)),
        store.read("bad"),
        store.read("junk"),
        store.append("good", entry_after(good)),
        store.heads(["bad"]),
        return_exceptions=True,
    )
    assert [type(failure) for failure in failures] == [Corrupt] * 3
    assert appended is True
    assert len(heads[0].id) not in (0, 8)


async def test_the_sweep_leaves_no_expired_row(store, outsider):
    members = [Ranked(str(n), n) for n in range(700)]
    await store.load([Scores("set", members, 0), *(Key(str(n), b"", 0) for n in range(700))])
    await store.add_score_once("set", "a", 1, once="game", remember=0, ttl=0)
    await write_log(store, "room", ttl=0)
    await store.put("kept", b"v", ttl=60)
    await store.sweep()
    tables = [
        name for (name,) in outsider.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    ]
    rows = {table: len(outsider.execute(f"SELECT * FROM {table}").fetchall()) for table in tables}
    assert {table: count for table, count in rows.items() if count} == {"keys": 1}


def test_a_rank_takes_few_steps_at_any_size_even_when_all_scores_tie(path, monkeypatch):
    monkeypatch.setattr("belote_hub.server.store.sqlite.ranks.random", random.Random(1))
    file = open_file(str(path), exclusive=False, create=True)

    def steps(size):
        name, counted = str(size), []
        sets.set_scores(file.db, 0, name, [Ranked(f"{n:06}", 0) for n in range(size)], None)
        file.db.set_progress_handler(lambda: counted.append(1), 1)
        for place in range(0, size, size // 50):
            [(member, _)] = sets.page(file.db, 0, name, place, 1)
            assert member == f"{size - 1 - place:06}"
            assert sets.place(file.db, 0, name, member) == (place, 0)
        file.db.set_progress_handler(None, 1)
        return len(counted)

    with file.held:
        file.db.execute("BEGIN")
        # These are steps of SQLite's virtual machine. A scan would take 40 times as many.
        assert steps(20_000) < 2 * steps(500)
