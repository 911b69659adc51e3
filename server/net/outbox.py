"""Output to spectators, a few at a time, so that a crowd never delays a player."""

import asyncio
from collections import deque
from collections.abc import Callable

_SLICE = 16
"""Connections written to in one turn of the loop. Players' moves get in between the slices."""


class Outbox:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._flushes: deque[Callable[[], None]] = deque()
        self._scheduled = False

    def add(self, flush: Callable[[], None]) -> None:
        self._flushes.append(flush)
        self._schedule()

    def _schedule(self) -> None:
        if self._flushes and not self._scheduled:
            self._scheduled = True
            self._loop.call_soon(self._flush_some)

    def _flush_some(self) -> None:
        self._scheduled = False
        try:
            for _ in range(min(_SLICE, len(self._flushes))):
                self._flushes.popleft()()
        finally:
            self._schedule()
