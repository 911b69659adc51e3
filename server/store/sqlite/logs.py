"""Logs in SQL. Each function runs inside its group's transaction."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from belote_hub.server.store.contents import UNREADABLE
from belote_hub.server.store.interface import Corrupt, Entry, Head

_LOG_ID = "(SELECT id FROM logs WHERE name = ?)"
_INSERT = f"INSERT INTO entries VALUES ({_LOG_ID}, ?, ?, ?, ?)"


def append(
    db: Connection, now: float, log: str, fields: tuple[Any, ...], ttl: float | None, trim: bool
) -> bool:
    seq, entry_id, after, _ = fields
    moved = db.execute(
        "UPDATE logs SET head = ? WHERE name = ? AND head = ? AND expires > ?",
        (entry_id, log, after, now),
    )
    if not moved.rowcount:
        return _begin(db, now, log, Entry._make(fields), ttl)
    if trim:
        db.execute(f"DELETE FROM entries WHERE log = {_LOG_ID} AND seq < ?", (log, seq))
    db.execute(_INSERT, (log, *fields))
    if ttl is not None:
        db.execute("UPDATE logs SET expires = ? WHERE name = ?", (now + ttl, log))
    return True


def _begin(db: Connection, now: float, log: str, entry: Entry, ttl: float | None) -> bool:
    """An entry that does not follow the log's head is stored only if it begins a new log."""
    found = db.execute(
        "SELECT head FROM logs WHERE name = ? AND expires > ?", (log, now)
    ).fetchone()
    if found is not None and not isinstance(found[0], bytes):
        raise Corrupt(f"The log {log!r} is damaged")
    if found is not None or entry.after or ttl is None:
        return False
    replace(db, log, [entry], b"", now + ttl)
    return True


def replace(db: Connection, log: str, entries: list[Entry], note: bytes, expires: float) -> None:
    db.execute("DELETE FROM logs WHERE name = ?", (log,))
    row = db.execute(
        "INSERT INTO logs VALUES (NULL, ?, ?, ?, ?)", (log, entries[-1].id, note, expires)
    ).lastrowid
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", [(row, *e) for e in entries])


def read(db: Connection, now: float, log: str, first: int) -> tuple[list[Entry], Head]:
    head = _head(db, now, log)
    if not head.id:
        return [], head
    rows = db.execute(
        f"SELECT seq, id, after, data FROM entries WHERE log = {_LOG_ID} AND seq >= ? ORDER BY seq",
        (log, first),
    ).fetchall()
    if head.id == UNREADABLE or any(
        tuple(map(type, r)) != (int, bytes, bytes, bytes) for r in rows
    ):
        raise Corrupt(f"The log {log!r} is damaged")
    return [Entry(*row) for row in rows], head


def heads(db: Connection, now: float, logs: Sequence[str]) -> list[Head]:
    return [_head(db, now, log) for log in logs]


def swap_note(
    db: Connection, now: float, log: str, old: bytes, new: bytes, ttl: float
) -> bytes | None:
    head = _head(db, now, log)
    if head.id == UNREADABLE:
        raise Corrupt(f"The log {log!r} is damaged")
    if not head.id:
        return None
    if head.note != old:
        return head.note
    db.execute("UPDATE logs SET note = ?, expires = ? WHERE name = ?", (new, now + ttl, log))
    return new


def _head(db: Connection, now: float, log: str) -> Head:
    found = db.execute(
        "SELECT head, note FROM logs WHERE name = ? AND expires > ?", (log, now)
    ).fetchone()
    if found is None:
        return Head(b"", b"")
    return Head(*found) if tuple(map(type, found)) == (bytes, bytes) else Head(UNREADABLE, b"")
