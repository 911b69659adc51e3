import asyncio
import os
import random
import signal
import sqlite3
import sys
import threading
import time
from contextlib import closing
from subprocess import PIPE

import psutil
import pytest

from belote_hub.server.store.contents import Key, Scores
from belote_hub.server.store.interface import CannotOpen, Corrupt, Ranked, Timeouts, Unavailable
from belote_hub.server.store.opening import open_store
from belote_hub.server.store.sqlite import sets
from belote_hub.server.store.sqlite.file import open_file
from support import sqlite_jobs
from support.sqlite_jobs import in_its_process, on_its_connection
from support.store_logs import entry_after, write_log
from support.waiting import eventually, real_timeout

pytestmark = pytest.mark.real_children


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


async def occupy(store, gate):
    """Keep SQLite inside a transaction until the gate is opened."""
    held = in_its_process(store, sqlite_jobs.hold, gate)
    await eventually(gate.with_suffix(".entered").exists)
    return held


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


async def test_a_locked_file_fails_writes_serves_reads_and_recovers(path, connect, outsider):
    store = await connect(f"sqlite:///{path}", timeouts=Timeouts(sqlite_lock=0.1, sqlite_stall=60))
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
    assert await on_its_connection(store, "PRAGMA busy_timeout") == [(100,)]


async def test_a_full_disk_loses_nothing_and_recovers(store):
    [first] = await write_log(store, "room")
    await on_its_connection(store, "PRAGMA max_page_count = 1")
    second = entry_after(first, bytes(100_000))
    with pytest.raises(Unavailable, match="full"):
        await store.append("room", second, trim=True)
    assert (await store.read("room"))[0] == [first]
    await on_its_connection(store, "PRAGMA max_page_count = 100000")
    assert await store.append("room", second)


async def test_a_stalled_disk_is_unavailable_and_what_queued_is_dropped(store, tmp_path):
    held = await occupy(store, tmp_path / "gate")
    patient, store._calls._timeouts = store._calls._timeouts, Timeouts(sqlite_stall=0.2)
    for call in (store.put("k", b"v"), held):
        with pytest.raises(Unavailable, match="does not answer"):
            await call
    store._calls._timeouts = patient
    (tmp_path / "gate").touch()
    assert await store.get("k") is None


async def test_the_loop_never_sleeps_or_waits_for_a_lock_however_slow_sqlite_is(store, tmp_path):
    called = []

    def watch(frame, event, function):
        if event == "c_call" and "store" in frame.f_globals["__name__"].split("."):
            called.append(function)

    sys.setprofile(watch)
    try:
        held = await occupy(store, tmp_path / "gate")
        appended = store.append("room", entry_after(), ttl=60)
        await eventually(lambda: store._calls._quiet_ticks >= 2)
        (tmp_path / "gate").touch()
        await asyncio.gather(held, appended)
    finally:
        sys.setprofile(None)
    locks = type(threading.Lock()), type(threading.RLock())
    assert time.time in called, "the store's calls were being watched"
    assert not [f for f in called if f is time.sleep or isinstance(f.__self__, locks)]


async def test_its_process_outlives_signals_and_is_replaced_if_killed(store, path, tmp_path):
    [first] = await write_log(store, "room")
    process = psutil.Process(await in_its_process(store, sqlite_jobs.pid))
    for number in (signal.SIGINT, signal.SIGTERM):
        process.send_signal(number)
    held = await occupy(store, tmp_path / "gate")
    queued = store.append("room", second := entry_after(first))
    assert process.pid == int((tmp_path / "gate.entered").read_text())
    process.kill()
    with pytest.raises(Unavailable, match="process ended"):
        await held
    assert await queued
    assert (await store.read("room"))[0] == [first, second]
    with pytest.raises(CannotOpen, match="another hub"):
        await open_store(f"sqlite:///{path}", exclusive=True)


async def test_a_process_killed_while_idle_fails_no_call_and_lets_no_other_hub_in(store, path):
    pid = await in_its_process(store, sqlite_jobs.pid)
    os.kill(pid, signal.SIGKILL)
    await eventually(lambda: store._calls._supervisor._process.returncode is not None)

    with pytest.raises(CannotOpen, match="another hub"):
        await open_store(f"sqlite:///{path}", exclusive=True)
    await store.put("k", b"v")
    assert await in_its_process(store, sqlite_jobs.pid) != pid


@pytest.mark.real_children
async def test_closing_finishes_what_was_asked_and_leaves_no_process(store, path, connect):
    process = psutil.Process(await in_its_process(store, sqlite_jobs.pid))
    appended = [store.append(str(n), entry_after(), ttl=60) for n in range(1200)]
    await store.close()
    assert all(call.result() for call in appended)
    assert not process.is_running()
    assert not path.with_name(f"{path.name}-wal").exists(), "the file was closed, not abandoned"


async def test_a_turns_writes_share_one_commit(store):
    await in_its_process(store, sqlite_jobs.trace)
    await asyncio.gather(*(store.append(str(n), entry_after(), ttl=60) for n in range(200)))
    statements = await in_its_process(store, sqlite_jobs.trace)
    assert statements.count("BEGIN IMMEDIATE") == 1


async def test_overlapping_calls_are_gathered_and_lone_ones_never_wait(clock, store, monkeypatch):
    monkeypatch.setattr("belote_hub.server.store.sqlite.calls.COMMIT_GAP", 3600)
    for key in "ab":
        await store.put(key, b"v")
    await asyncio.gather(store.get("a"), store.get("b"))
    await clock.skip(3599)
    late = in_its_process(store, sqlite_jobs.pid)
    await clock.rest()
    assert store._calls._queue
    await clock.skip(1)
    assert await late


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
    _, db = open_file(str(path), synchronous="", create=True, wait=0)

    def steps(size):
        name, counted = str(size), []
        sets.set_scores(db, 0, name, [Ranked(f"{n:06}", 0) for n in range(size)], None)
        db.set_progress_handler(lambda: counted.append(1), 1)
        for place in range(0, size, size // 50):
            [(member, _)] = sets.page(db, 0, name, place, 1)
            assert member == f"{size - 1 - place:06}"
            assert sets.place(db, 0, name, member) == (place, 0)
        db.set_progress_handler(None, 1)
        return len(counted)

    with closing(db):
        db.execute("BEGIN")
        # These are steps of SQLite's virtual machine. A scan would take 40 times as many.
        assert steps(20_000) < 2 * steps(500)


HUB = """
import asyncio, os, sys
from belote_hub.server.store.opening import open_store
from support.sqlite_jobs import in_its_process, pid

async def main():
    store = await open_store(sys.argv[1], exclusive=True)
    await store.put("k", b"v")
    print(await in_its_process(store, pid), flush=True)
    os._exit(1)

asyncio.run(main())
"""


async def test_a_hub_that_crashes_leaves_its_writes_and_no_process(path, connect):
    url, environment = f"sqlite:///{path}", {"PYTHONPATH": os.pathsep.join(sys.path)}
    hub = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HUB, url, env=environment, stdout=PIPE, stderr=PIPE
    )
    # SQLite's process shares the hub's standard error, which closes only when both have ended.
    async with real_timeout():
        pid, errors = await hub.communicate()
    assert (int(pid) != hub.pid, errors) == (True, b"")
    assert await (await connect(url, exclusive=True)).get("k") == b"v"
