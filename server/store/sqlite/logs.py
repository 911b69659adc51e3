"""Logs in SQL. Each function runs inside its group's transaction."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from belote_hub.server.store.contents import UNREADABLE
from belote_hub.server.store.interface import Corrupt, Entry, Head


def append(
    db: Connection, now: float, log: str, fields: tuple[Any, ...], ttl: float | None, trim: bool
) -> bool:
    entry = Entry._make(fields)
    found = db.execute(
        "SELECT id, head FROM logs WHERE name = ? AND expires > ?", (log, now)
    ).fetchone()
    if found is None:
        if entry.after or ttl is None:
            return False
        replace(db, log, [entry], b"", now + ttl)
        return True
    row, head = found
    if not isinstance(head, bytes):
        raise Corrupt(f"The log {log!r} is damaged")
    if head != entry.after:
        return False
    if trim:
        db.execute("DELETE FROM entries WHERE log = ? AND seq < ?", (row, entry.seq))
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (row, *entry))
    if ttl is None:
        db.execute("UPDATE logs SET head = ? WHERE id = ?", (entry.id, row))
    else:
        db.execute("UPDATE logs SET head = ?, expires = ? WHERE id = ?", (entry.id, now + ttl, row))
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
        "SELECT seq, id, after, data FROM entries"
        " WHERE log = (SELECT id FROM logs WHERE name = ?) AND seq >= ? ORDER BY seq",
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
