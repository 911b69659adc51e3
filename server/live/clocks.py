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

    __slots__ = ("_now", "_placed")

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._placed: dict[int, int] = {}

    def monotonic(self, stored: int) -> int:
        """When a past moment was. The first answer stands, whatever the wall clock does later.

        A moment that seems to lie ahead counts as now, so no wait is longer than its full length.
        """
        placed = self._placed
        if stored not in placed:
            if len(placed) == _REMEMBERED:
                del placed[next(iter(placed))]
            placed[stored] = monotonic() - max(0, self._now() - stored)
        return placed[stored]
