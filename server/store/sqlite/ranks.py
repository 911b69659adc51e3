"""A counted skip list over a set's members, so that no rank is found by counting them all.

Members rise by (score, member). Each level cuts that order into spans, and stores where each
begins and how many members it holds. One member in 16 begins a span of level 1, one in 16 of
those a span of level 2, and so on. A rank is then a sum of about 16 spans a level, whatever the
set's size and however many scores are equal. Chance picks them, so nothing is ever rebalanced.
"""

import math
import random
from sqlite3 import Connection

Position = tuple[float, str]

FANOUT = 16
LEVELS = (4, 3, 2, 1)
BOTTOM: Position = (-math.inf, "")
"""Where each level's first span begins."""

_LEVEL = "owner = ? AND level = ?"
_BEFORE = (
    "SELECT score, member FROM spans WHERE owner = ?1 AND level = ?2"
    " AND (score, member) < (?3, ?4) ORDER BY score DESC, member DESC LIMIT 1"
)
_GROW_BEFORE = (
    "UPDATE spans SET size = size + ?5 WHERE owner = ?1 AND level = ?2"
    f" AND (score, member) = ({_BEFORE})"
)
_BETWEEN = "(score, member) >= (?, ?) AND (score, member) < (?, ?)"
_THE_SPAN = f"{_LEVEL} AND score = ? AND member = ?"


class Ranks:
    def __init__(self, db: Connection, owner: int) -> None:
        self._db = db
        self._owner = owner

    def begin(self) -> None:
        for level in LEVELS:
            self._add_span(level, BOTTOM, 0)

    def insert(self, position: Position) -> None:
        db, owner = self._db, self._owner
        height = int(-math.log(1 - random.random(), FANOUT))
        below = self._below(position) if height else {}
        for level in LEVELS:
            change = 1
            if level <= height:
                start = db.execute(_BEFORE, (owner, level, *position)).fetchone()
                taken = self._span_size(level, start) - (below[0] - below[level])
                self._add_span(level, position, taken + 1)
                change = -taken
            db.execute(_GROW_BEFORE, (owner, level, *position, change))
        db.execute(
            "INSERT INTO members (owner, score, member) VALUES (?, ?, ?)", (owner, *position)
        )

    def remove(self, position: Position) -> None:
        db, owner = self._db, self._owner
        for level in LEVELS:
            orphans = self._span_size(level, position)
            if orphans:
                db.execute(f"DELETE FROM spans WHERE {_THE_SPAN}", (owner, level, *position))
            db.execute(_GROW_BEFORE, (owner, level, *position, orphans - 1))
        db.execute("DELETE FROM members WHERE owner = ? AND member = ?", (owner, position[1]))

    def rank(self, position: Position) -> int:
        """How many members are lower."""
        return self._below(position)[0]

    def at(self, rank: int) -> Position:
        """The member with that many lower ones."""
        start = BOTTOM
        onward = "(score, member) >= (?, ?) ORDER BY score, member"
        for level in LEVELS:
            spans = self._db.execute(
                f"SELECT score, member, size FROM spans WHERE {_LEVEL} AND {onward}",
                (self._owner, level, *start),
            )
            for score, member, size in spans:
                if rank < size:
                    start = (score, member)
                    break
                rank -= size
            spans.close()
        found: Position = self._db.execute(
            f"SELECT score, member FROM members WHERE owner = ? AND {onward} LIMIT 1 OFFSET ?",
            (self._owner, *start, rank),  # The offset stays inside one span of level 1.
        ).fetchone()
        return found

    def _below(self, position: Position) -> dict[int, int]:
        """By level, the members below the last span to begin before `position`; at 0, below it."""
        db, owner = self._db, self._owner
        below, total, low = {}, 0, BOTTOM
        for level in LEVELS:
            start = db.execute(_BEFORE, (owner, level, *position)).fetchone()
            total += db.execute(
                f"SELECT coalesce(sum(size), 0) FROM spans WHERE {_LEVEL} AND {_BETWEEN}",
                (owner, level, *low, *start),
            ).fetchone()[0]
            below[level], low = total, start
        query = f"SELECT count(*) FROM members WHERE owner = ? AND {_BETWEEN}"
        below[0] = total + db.execute(query, (owner, *low, *position)).fetchone()[0]
        return below

    def _span_size(self, level: int, start: Position) -> int:
        query = f"SELECT size FROM spans WHERE {_THE_SPAN}"
        found = self._db.execute(query, (self._owner, level, *start)).fetchone()
        return int(found[0]) if found else 0

    def _add_span(self, level: int, start: Position, size: int) -> None:
        query = "INSERT INTO spans VALUES (?, ?, ?, ?, ?)"
        self._db.execute(query, (self._owner, level, *start, size))
