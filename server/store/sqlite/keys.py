"""Expiring keys in SQL. Each function runs inside its group's transaction."""

import math
from collections.abc import Sequence
from sqlite3 import Connection


def expiry(now: float, ttl: float | None) -> float:
    return math.inf if ttl is None else now + ttl


def get_many(db: Connection, now: float, keys: Sequence[str]) -> list[bytes | None]:
    query = "SELECT CAST(value AS BLOB) FROM keys WHERE name = ? AND expires > ?"
    rows = [db.execute(query, (key, now)).fetchone() for key in keys]
    return [row[0] if row else None for row in rows]


def put(db: Connection, now: float, key: str, value: bytes | None, ttl: float | None) -> None:
    if value is None:
        db.execute("DELETE FROM keys WHERE name = ?", (key,))
    else:
        db.execute("REPLACE INTO keys VALUES (?, ?, ?)", (key, value, expiry(now, ttl)))


def swap(
    db: Connection, now: float, key: str, old: bytes | None, new: bytes | None, ttl: float | None
) -> bool:
    if get_many(db, now, [key]) != [old]:
        return False
    put(db, now, key, new, ttl)
    return True
