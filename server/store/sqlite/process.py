"""What SQLite's own process runs: each group of calls in one transaction."""

import signal
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any, TypeAlias

from belote_hub.server.child import Parent
from belote_hub.server.store.interface import CannotOpen, Corrupt, Unavailable
from belote_hub.server.store.sqlite.file import open_file

Call: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...], bool]
"""A function, its arguments after `db` and `now`, and whether it writes."""


def main(parent: Parent) -> None:
    """Opens the file and answers with its path; then answers each group with its results."""
    # A service manager signals every process at once, and a hub needs its store while it drains.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        path, db = open_file(**parent.receive())
    except CannotOpen as error:
        parent.answer(error)
        return
    with closing(db):
        parent.answer(str(path))
        wait_in_force = None
        while True:
            calls, now, lock_wait = parent.receive()
            if lock_wait != wait_in_force:
                wait_in_force = lock_wait
                db.execute(f"PRAGMA busy_timeout = {round(lock_wait * 1000)}")
            parent.answer(_results(db, now, calls))


def _results(db: sqlite3.Connection, now: float, calls: Sequence[Call]) -> list[Any]:
    """Each call's result, or its error."""
    try:
        db.execute("BEGIN IMMEDIATE" if any(writes for _, _, writes in calls) else "BEGIN")
        results = [work(db, now, *args) for work, args, _ in calls]
        db.execute("COMMIT")
    except Exception as error:
        with suppress(sqlite3.Error):
            db.rollback()
        failure = explain(error)
        if len(calls) == 1:
            return [failure]
        # Nothing was committed. A full or locked file fails every write and no read; any other
        # error is one call's own. So those that may still succeed go again, alone.
        writes_fail = isinstance(failure, Unavailable)
        return [
            explain(error)
            if writes and writes_fail
            else _results(db, now, [(work, args, writes)])[0]
            for work, args, writes in calls
        ]
    return results


def explain(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.Error) or isinstance(error, sqlite3.ProgrammingError):
        return error
    # Full, locked and I/O errors come from SQLite with a code. Undecodable text has none.
    if isinstance(error, sqlite3.OperationalError) and hasattr(error, "sqlite_errorcode"):
        return Unavailable(f"SQLite: {error}")
    return Corrupt("SQLite: a stored row is damaged or out of order")
