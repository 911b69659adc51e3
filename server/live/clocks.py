"""The hub's two clocks, in milliseconds.

What is stored or sent is wall-clock time. Waits are counted on the monotonic clock, so that setting
the wall clock back delays nothing.
"""

import time
from collections.abc import Callable

_REMEMBERED = 4
"""A log's state has only a few times that its waits are counted from."""


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def monotonic() -> int:
    return round(1000 * time.monotonic())


class StoredTimes:
    """Places one log's stored times on the monotonic clock."""

    __slots__ = ("_now", "_placed", "_stored")

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._stored: tuple[int, ...] = ()
        self._placed: tuple[int, ...] = ()
        """For each of `_stored`, the latest first. A dict would take three times the memory."""

    def monotonic(self, stored: int) -> int:
        """When a past moment was. The first answer stands, whatever the wall clock does later.

        A moment that seems to lie ahead counts as now, so no wait is longer than its full length.
        """
        if stored in self._stored:
            return self._placed[self._stored.index(stored)]
        placed = monotonic() - max(0, self._now() - stored)
        self._stored = (stored, *self._stored)[:_REMEMBERED]
        self._placed = (placed, *self._placed)[:_REMEMBERED]
        return placed
