"""How hubs tell each other to read a stored value again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import Entry


async def ring_other_hubs(runtime: Runtime, channel: str) -> None:
    await runtime.store.announce(channel, b"")


class Bell:
    """A ring carries nothing and can be lost, so its owner also reads again when it is `stale`."""

    def __init__(self, runtime: Runtime, channel: str, read: Callable[[], Awaitable[None]]) -> None:
        self._runtime, self._channel, self._read = runtime, channel, read
        self._lock = asyncio.Lock()
        self._following = self._rung = self._closed = False
        self._read_at = monotonic()
        self.failed = False
        """The last reading did not finish."""

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def is_stale(self, seconds: float) -> bool:
        return self.failed or monotonic() - self._read_at >= 1000 * seconds

    async def read_now(self) -> None:
        """Readings run one at a time, so a later one never shows an earlier state."""
        async with self._lock:
            self._rung, self.failed = False, True
            if not (self._following or self._closed):
                await self._runtime.store.follow(self._channel, self)
                self._following = True
            await self._read()
            self._read_at, self.failed = monotonic(), False

    def ring(self) -> None:
        """Read again soon, once for any number of rings."""
        if not (self._rung or self._closed or self._runtime.stopping):
            self._rung = True
            self._runtime.tasks.spawn(self._answer())

    async def _answer(self) -> None:
        with suppress(*CANNOT_SERVE):
            if not self._closed:
                await self.read_now()

    def close(self) -> None:
        self._closed = True
        self._runtime.store.unfollow(self._channel)

    # What the store hears. No log has this channel.

    def on_news(self, news: bytes) -> None:
        self.ring()

    def on_gap(self) -> None:
        self.ring()

    def on_entry(self, entry: Entry) -> None:
        pass

    def on_note(self, note: bytes) -> None:
        pass
