"""What a store holds, in a form that either kind can give and take. Lives are seconds left."""

import math
from abc import abstractmethod
from collections.abc import AsyncGenerator, Sequence
from typing import NamedTuple

from belote_hub.server.store.interface import Entry, Ranked, Store

UNREADABLE = b"unreadable log"
"""The head id of a corrupt log. It is not eight bytes long, so it matches no entry."""


class Log(NamedTuple):
    name: str
    entries: list[Entry]
    note: bytes
    ttl: float | None


class Key(NamedTuple):
    name: str
    value: bytes
    ttl: float | None


class Scores(NamedTuple):
    """Some members of a set. A large set comes in many parts."""

    name: str
    members: list[Ranked]
    ttl: float | None


class OnceMark(NamedTuple):
    name: str
    once: str
    ttl: float | None


class Damaged(NamedTuple):
    """Something in the store that this program did not write, and cannot carry over."""

    name: str


Item = Log | Key | Scores | OnceMark | Damaged


class Copyable(Store):
    @abstractmethod
    def dump(self) -> AsyncGenerator[Sequence[Item], None]:
        """Everything that has not expired, a little at a time. An item may come twice."""

    @abstractmethod
    async def load(self, items: Sequence[Item]) -> None:
        """Write dumped items. Loading one twice does no harm."""


def finite(score: float) -> float:
    if not math.isfinite(score):
        raise ValueError(f"A score must be a finite number, not {score}")
    return float(score)
