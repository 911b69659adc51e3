"""A store's backups: a folder beside it, with one whole copy for each of the last seven days.

Everything here waits for the disk, so a hub runs it in a thread or a process.
"""

import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path

from belote_hub.server.child import Parent

KEPT_DAYS = 7
SPARE_ROOM = 64 << 20
"""Bytes that a backup leaves free, so that it is never what fills the disk under the hub."""

_DATED = re.compile(r"(\d{4}-\d\d-\d\d)\.db")
_UNFINISHED = "unfinished-"
_SYNC_EVERY = 4 << 20
"""Bytes. A move's commit can wait behind a sync of the copy, so each of those is kept short."""
_NICENESS = 10


class CannotBackUp(Exception):
    """The message is one line."""


def folder_of(store: Path) -> Path:
    return store.with_name(f"{store.name}-backups")


def path_for(store: Path, day: date) -> Path:
    return folder_of(store) / f"{day}.db"


def open_to_read(path: Path) -> sqlite3.Connection:
    # Even a reader would make SQLite's side files, unless told that nobody is writing.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)


def days_kept(store: Path) -> list[date]:
    """The days that have a backup, the oldest first."""
    days = []
    for path in folder_of(store).glob("*.db"):
        if dated := _DATED.fullmatch(path.name):
            with suppress(ValueError):
                days.append(date.fromisoformat(dated[1]))
    return sorted(days)


def days_of_another_store(store: Path) -> list[date]:
    """The backups of a file that has been lost or replaced. They may be all that is left of it."""
    own = (None, _secret_of(store))
    return [day for day in days_kept(store) if _secret_of(path_for(store, day)) not in own]


def _secret_of(path: Path) -> bytes | None:
    """What tells one store from another. A restored store has its backup's."""
    with suppress(sqlite3.Error), closing(open_to_read(path)) as db:
        for [secret] in db.execute("SELECT value FROM keys WHERE name = 'store-secret'"):
            return bytes(secret)
    return None


def missing_room(store: Path, db: sqlite3.Connection) -> int:
    """How many more bytes must be free before a backup can be made."""
    [size] = db.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()
    folder = folder_of(store)
    free = shutil.disk_usage(folder if folder.exists() else store.parent).free
    return max(0, int(size) + SPARE_ROOM - free)


def main(parent: Parent) -> None:
    """What the backup's own process runs."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    parent.when_gone(lambda: os._exit(0))
    parent.answer_calls()


def back_up(store: Path, today: date) -> Path:
    """Make today's backup and delete those that are a week old, or raise `CannotBackUp`."""
    try:
        folder_of(store).mkdir(mode=0o700, exist_ok=True)
        _delete_unfinished(store)
        # The latest stays, however old, until there is a new one.
        _delete_old(store, today, days_kept(store)[:-1])
        try:
            _copy(store, path_for(store, today))
        finally:
            _delete_unfinished(store)
        _delete_old(store, today, days_kept(store))
    except OSError as error:
        raise CannotBackUp(f"{folder_of(store)}: {error.strerror or error}") from None
    except sqlite3.Error as error:
        raise CannotBackUp(str(error)) from None
    return path_for(store, today)


def _copy(store: Path, target: Path) -> None:
    """The copy gets its name only once it is whole, checked and on the disk."""
    # Like the store, this file can be read by its owner alone.
    handle, unfinished = tempfile.mkstemp(prefix=_UNFINISHED, dir=target.parent)
    synced = 0

    def sync_some() -> None:
        nonlocal synced
        if (size := os.fstat(handle).st_size) > synced + _SYNC_EVERY:
            synced = size
            os.fsync(handle)

    try:
        with closing(sqlite3.connect(f"{store.as_uri()}?mode=ro", uri=True)) as db:
            if missing := missing_room(store, db):
                raise CannotBackUp(f"the disk needs {missing // 2**20 + 1:,} MB more free space")
            db.set_progress_handler(sync_some, 1000)
            # This reads one instant and holds up no writer. A copy page by page would also carry
            # over the free pages, and with them what deleted players left.
            db.execute("VACUUM INTO ?", (unfinished,))
        os.fsync(handle)
    finally:
        os.close(handle)
    with closing(sqlite3.connect(unfinished)) as copy:
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise CannotBackUp("the copy is damaged, and so the store may be")
    os.replace(unfinished, target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _delete_unfinished(store: Path) -> None:
    for path in folder_of(store).glob(f"{_UNFINISHED}*"):
        path.unlink(missing_ok=True)


def _delete_old(store: Path, today: date, days: list[date]) -> None:
    spared = days_of_another_store(store)
    for day in days:
        if today - day >= timedelta(KEPT_DAYS) and day not in spared:
            # Whoever opened the backup may have left SQLite's side files.
            for side in ("-wal", "-shm", "-hub", ""):
                Path(f"{path_for(store, day)}{side}").unlink(missing_ok=True)
