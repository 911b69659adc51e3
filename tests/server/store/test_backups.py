import asyncio
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest

from belote_hub.server.store.checkup import examine
from belote_hub.server.store.contents import Key
from belote_hub.server.store.copying import copy_store
from belote_hub.server.store.sqlite import backup_schedule, backups
from belote_hub.server.store.sqlite.backup_schedule import backing_up, is_due
from belote_hub.server.store.sqlite.backups import CannotBackUp, back_up, days_kept
from support.hub_process import HubProcess
from support.sqlite_jobs import on_its_connection
from support.waiting import eventually, wait_until

DAY = date(2030, 5, 15)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "it's #1?.db"


@pytest.fixture
async def store(path, connect):
    store = await connect(f"sqlite:///{path}", exclusive=True)
    await store.load([Key(str(n), bytes(10_000), None) for n in range(100)])
    return store


def names(path):
    return sorted(each.name for each in backups.folder_of(path).iterdir())


def evening(days_later):
    return datetime(2030, 5, 15 + days_later, 20).timestamp()


async def test_commits_reach_the_disk_on_macos(store):
    assert await on_its_connection(store, "PRAGMA fullfsync") == [(1,)]


async def test_a_backup_is_private_holds_nothing_deleted_and_restores(store, path, connect):
    await on_its_connection(store, "PRAGMA secure_delete = OFF")
    await store.put("gone", b"a deleted name" * 1000)
    await store.delete("gone")
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("DELETE FROM keys")  # A commit in progress does not hold the backup up.
        made = back_up(path, DAY)
    assert (made.stat().st_mode & 0o777, made.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert b"a deleted name" not in (copied := made.read_bytes())
    restored = f"sqlite:///{path.with_name('restored.db')}"
    await copy_store(f"sqlite:///{made}", restored)
    assert await (await connect(restored)).get("99") == bytes(10_000)
    assert made.read_bytes() == copied


async def test_one_a_day_for_a_week_however_often_the_hub_starts(store, path):
    assert not is_due(path, time.time())
    assert is_due(path, time.time() + backup_schedule.NEW_FOR)
    back_up(path, DAY)
    (backups.folder_of(path) / "2020-01-01.db.mine").touch()
    for later in range(1, 9):
        assert is_due(path, evening(later))
        back_up(path, DAY + timedelta(later))
        assert not is_due(path, evening(later) + 3600)
    assert names(path) == ["2020-01-01.db.mine", *(f"2030-05-{day}.db" for day in range(17, 24))]


async def test_a_full_disk_or_a_crash_costs_no_good_backup(store, path, monkeypatch):
    back_up(path, DAY - timedelta(1))
    good, later = back_up(path, DAY).read_bytes(), DAY + timedelta(30)
    with monkeypatch.context() as patch:
        tight = shutil.disk_usage(path)._replace(free=backups.SPARE_ROOM)
        patch.setattr(shutil, "disk_usage", lambda _: tight)
        with pytest.raises(CannotBackUp, match=r"needs \d MB more"):
            back_up(path, later)
        assert (await examine(f"sqlite:///{path}"))[-1][:2] == ("backups", "change")
    assert names(path) == [f"{DAY}.db"]

    def back_up_until_a_write_fails(then):
        """Past the limit a write fails, or with the signal's default action kills the process."""
        code = (
            f"import datetime, pathlib, resource, signal, sys, {backups.__name__} as backups;"
            f" signal.signal(signal.SIGXFSZ, signal.{then});"
            f" resource.setrlimit({resource.RLIMIT_CORE}, (0, 0));"
            f" resource.setrlimit({resource.RLIMIT_FSIZE}, (500_000, 500_000));"
            f" backups.back_up(pathlib.Path(sys.argv[1]), {later!r})"
        )
        return subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)

    assert "CannotBackUp" in back_up_until_a_write_fails("SIG_IGN").stderr
    assert names(path) == [f"{DAY}.db"]
    assert back_up_until_a_write_fails("SIG_DFL").returncode < 0
    assert days_kept(path) == [DAY] and len(names(path)) > 1
    assert backups.path_for(path, DAY).read_bytes() == good
    back_up(path, later)
    assert names(path) == [f"{later}.db"]


async def test_a_damaged_store_replaces_no_backup_and_is_told_how_to_restore(store, path):
    back_up(path, DAY)
    await store.close()
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 60_000)
    [finding] = await examine(f"sqlite:///{path}")
    assert finding.verdict == "change" and f"{DAY}.db" in finding.fix
    with pytest.raises(CannotBackUp, match="malformed"):
        back_up(path, DAY + timedelta(30))
    assert names(path) == [f"{DAY}.db"]


async def test_a_store_that_replaces_a_lost_one_deletes_none_of_its_backups(store, path):
    await store.put("store-secret", b"the lost store's")
    back_up(path, DAY)
    await store.put("store-secret", b"the new store's")
    for later in 10, 20:
        back_up(path, DAY + timedelta(later))
    assert days_kept(path) == [DAY, DAY + timedelta(20)]
    assert f"{DAY}.db" in (await examine(f"sqlite:///{path}"))[-1].fix
    await store.close()
    path.unlink()
    assert "belote store copy" in (await examine(f"sqlite:///{path}"))[0].fix


async def test_a_failure_is_logged_and_tried_again(store, path, monkeypatch, caplog):
    monkeypatch.setattr(backup_schedule, "TRY_AGAIN_AFTER", 0.01)
    os.utime(f"{path}-hub", (0, 0))
    backups.folder_of(path).touch()
    before = asyncio.all_tasks()
    async with backing_up(f"sqlite:///{path}?synchronous=normal&backups=off"):
        assert asyncio.all_tasks() == before
    async with backing_up(f"sqlite:///{path}"):
        await eventually(lambda: "No backup was made" in caplog.text)
        backups.folder_of(path).unlink()
        await eventually(lambda: days_kept(path))


async def test_only_belote_serve_backs_up_and_it_does_so_as_it_starts(path, start_hub):
    url = f"sqlite:///{path}"
    path.with_name(f"{path.name}-hub").touch()
    os.utime(f"{path}-hub", (0, 0))
    await (await start_hub(url)).stop()
    assert not backups.folder_of(path).exists()
    with HubProcess(url) as hub:
        wait_until(lambda: "Backed up the store" in hub.output, "a backup")
    assert len(days_kept(path)) == 1
