"""Sorted sets in SQL. Each function runs inside its group's transaction."""

import math
from collections.abc import Iterable
from sqlite3 import Connection

from belote_hub.server.store.contents import finite
from belote_hub.server.store.interface import Ranked
from belote_hub.server.store.sqlite.ranks import Ranks


def set_scores(
    db: Connection, now: float, name: str, members: Iterable[Ranked], ttl: float | None
) -> None:
    owner, count = _find(db, now, name)
    if not owner:
        owner = _create(db, name)
    ranks = Ranks(db, owner)
    for member, score in members:
        old = _score(db, owner, member)
        if old == score:
            continue
        if old is None:
            count += 1
        else:
            ranks.remove((old, member))
        ranks.insert((score, member))
    db.execute("UPDATE sets SET size = ? WHERE id = ?", (count, owner))
    if ttl is not None:
        db.execute("UPDATE sets SET expires = ? WHERE id = ?", (now + ttl, owner))


def add_once(
    db: Connection,
    now: float,
    name: str,
    first: Ranked,
    amount: float,
    once: str,
    remember: float,
    ttl: float | None,
) -> bool:
    """`first` is the member with the score that it starts from."""
    seen = "SELECT 1 FROM marks WHERE name = ? AND once = ? AND expires > ?"
    if db.execute(seen, (name, once, now)).fetchone():
        return False
    old = _score(db, _find(db, now, name)[0], first.member)
    score = finite((first.score if old is None else old) + amount)
    set_scores(db, now, name, [Ranked(first.member, score)], ttl)
    mark(db, name, once, now + remember)
    return True


def mark(db: Connection, name: str, once: str, expires: float) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?, ?)", (name, once, expires))


def remove(db: Connection, now: float, name: str, member: str) -> None:
    owner, count = _find(db, now, name)
    score = _score(db, owner, member)
    if score is None:
        return
    Ranks(db, owner).remove((score, member))
    if count > 1:
        db.execute("UPDATE sets SET size = size - 1 WHERE id = ?", (owner,))
    else:
        drop(db, owner)


def drop(db: Connection, owner: int) -> None:
    db.execute("DELETE FROM spans WHERE owner = ?", (owner,))
    db.execute("DELETE FROM sets WHERE id = ?", (owner,))


def page(db: Connection, now: float, name: str, start: int, count: int) -> list[Ranked]:
    owner, total = _find(db, now, name)
    if not 0 <= start < total or count <= 0:
        return []
    rows = db.execute(
        "SELECT member, score FROM members WHERE owner = ? AND (score, member) <= (?, ?)"
        " ORDER BY score DESC, member DESC LIMIT ?",
        (owner, *Ranks(db, owner).at(total - 1 - start), min(count, total)),
    )
    return [Ranked(*row) for row in rows]


def place(db: Connection, now: float, name: str, member: str) -> tuple[int, float] | None:
    owner, total = _find(db, now, name)
    score = _score(db, owner, member)
    if score is None:
        return None
    return total - 1 - Ranks(db, owner).rank((score, member)), score


def size(db: Connection, now: float, name: str) -> int:
    return _find(db, now, name)[1]


def _find(db: Connection, now: float, name: str) -> tuple[int, int]:
    """The set's row and size, or zeros."""
    query = "SELECT id, size FROM sets WHERE name = ? AND expires > ?"
    return db.execute(query, (name, now)).fetchone() or (0, 0)


def _create(db: Connection, name: str) -> int:
    # An expired set may be huge, so it only loses its name here, and the sweep takes it apart.
    db.execute("UPDATE sets SET name = NULL, expires = 0 WHERE name = ?", (name,))
    owner = db.execute("INSERT INTO sets VALUES (NULL, ?, 0, ?)", (name, math.inf)).lastrowid
    assert owner is not None
    Ranks(db, owner).begin()
    return owner


def _score(db: Connection, owner: int, member: str) -> float | None:
    query = "SELECT score FROM members WHERE owner = ? AND member = ?"
    found = db.execute(query, (owner, member)).fetchone()
    return float(found[0]) if found else None
