"""Output, gathered so that each connection gets one write for each turn of the event loop."""

import asyncio
from collections import deque
from typing import Protocol

_CROWD_SLICE = 16
"""Spectators written to in one turn of the loop. Players' moves get in between the slices."""


class Flushable(Protocol):
    def flush(self) -> None: ...


class Outbox:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._urgent: list[Flushable] = []
        self._crowd: deque[Flushable] = deque()
        self._scheduled = False

    def add(self, connection: Flushable, urgent: bool) -> None:
        (self._urgent if urgent else self._crowd).append(connection)
        if not self._scheduled:
            self._scheduled = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        urgent, self._urgent = self._urgent, []
        self._scheduled = False
        for connection in urgent:
            connection.flush()
        for _ in range(min(_CROWD_SLICE, len(self._crowd))):
            self._crowd.popleft().flush()
        if self._crowd and not self._scheduled:
            self._scheduled = True
            self._loop.call_soon(self._flush)
