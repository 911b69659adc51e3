"""Work on the whole file: sweeping what has expired, dumping and loading."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from sqlite3 import Connection

from belote_hub.server.store.contents import Damaged, Item, Key, Log, OnceMark, Scores
from belote_hub.server.store.interface import Corrupt, Ranked
from belote_hub.server.store.sqlite import keys, logs, sets
from belote_hub.server.store.sqlite.file import connect

SLICE = 200


def sweep(db: Connection, now: float) -> bool:
    """Delete a slice of what has expired, so that no move waits long. True if there was any."""
    before = db.total_changes
    for table in ("logs", "keys", "marks"):
        expired = f"SELECT rowid FROM {table} WHERE expires <= ? LIMIT {SLICE}"
        db.execute(f"DELETE FROM {table} WHERE rowid IN ({expired})", (now,))
    for (owner,) in db.execute(
        "SELECT id FROM sets WHERE expires <= ? LIMIT 20", (now,)
    ).fetchall():
        # Half a set must not come back to life if the clock is put back.
        db.execute("UPDATE sets SET name = NULL, expires = 0 WHERE id = ?", (owner,))
        some = f"SELECT member FROM members WHERE owner = ?1 LIMIT {SLICE}"
        gone = db.execute(f"DELETE FROM members WHERE owner = ?1 AND member IN ({some})", (owner,))
        if gone.rowcount < SLICE:
            sets.drop(db, owner)
    return db.total_changes > before


def dump(path: str, wait: float) -> Generator[list[Item], None, None]:
    """The file at one instant, through a connection that holds up no writer."""
    with closing(connect(path, wait)) as db:
        db.execute("BEGIN")
        items = _items(db, time.time())
        while batch := list(islice(items, 20)):
            yield batch


def _items(db: Connection, now: float) -> Iterator[Item]:
    def living(columns: str, table: str) -> Iterator[tuple]:  # type: ignore[type-arg]
        query = f"SELECT {columns}, expires FROM {table} WHERE expires > ?"
        for *row, expires in db.execute(query, (now,)):
            # A long dump must not lengthen lives, so they are counted from the present.
            yield (*row, None if expires == math.inf else max(expires - time.time(), 0.001))

    for name, ttl in living("name", "logs"):
        try:
            entries, head = logs.read(db, now, name, 1)
        except Corrupt:
            entries = []
        yield Log(name, entries, head.note, ttl) if entries else Damaged(name)
    for row in living("name, CAST(value AS BLOB)", "keys"):
        yield Key(*row)
    for owner, name, ttl in living("id, name", "sets"):
        began = time.time()
        members = db.execute("SELECT member, score FROM members WHERE owner = ?", (owner,))
        while rows := members.fetchmany(SLICE):
            left = ttl and max(ttl - (time.time() - began), 0.001)
            yield Scores(name, [Ranked(*row) for row in rows], left)
    for row in living("name, once", "marks"):
        yield OnceMark(*row)


def load(db: Connection, now: float, items: Sequence[Item]) -> None:
    for item in items:
        match item:
            case Log(name, entries, note, ttl):
                logs.replace(db, name, entries, note, keys.expiry(now, ttl))
            case Key(name, value, ttl):
                keys.put(db, now, name, value, ttl)
            case Scores(name, members, ttl):
                sets.set_scores(db, now, name, members, ttl)
            case OnceMark(name, once, ttl):
                sets.mark(db, name, once, keys.expiry(now, ttl))
