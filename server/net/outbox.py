"""When output is written: the players' in the loop's next turn, the spectators' a few at a time."""

import asyncio
from collections import deque
from collections.abc import Callable

_SLICE = 16
"""Spectators written to in one turn of the loop. Players' moves get in between the slices."""


class Outbox:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._writes: list[tuple[asyncio.WriteTransport, bytes]] = []
        self._flushes: deque[Callable[[], None]] = deque()
        self._scheduled = False

    def write_soon(self, transport: asyncio.WriteTransport, data: bytes) -> None:
        """Write in the next turn. System calls cost less in a row than with Python between them."""
        if not self._writes:
            self._loop.call_soon(self.write_pending)
        self._writes.append((transport, data))

    def write_pending(self) -> None:
        writes, self._writes = self._writes, []
        for transport, data in writes:
            if not transport.is_closing():
                transport.write(data)

    @property
    def is_writing(self) -> bool:
        return bool(self._writes or self._flushes)

    def flush_later(self, flush: Callable[[], None]) -> None:
        """Give a spectator a place in the queue."""
        # Write the players' frames first: queueing thousands of spectators takes milliseconds.
        if self._writes:
            self.write_pending()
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
            self.write_pending()
        finally:
            self._schedule()
