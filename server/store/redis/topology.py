"""Which server holds which key. Here one holds them all; Sentinel and Cluster build on it."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from belote_hub.server.store.interface import Timeouts, Unavailable
from belote_hub.server.store.redis.clients import client_of
from belote_hub.server.store.redis.url import Address, RedisUrl

Arg = bytes | str | int | float
Command = tuple[Arg, ...]
"""Each word is an item of its own, even in a name such as CONFIG GET."""

LOOK_EVERY = 1.0
LOOK_AGAIN_AFTER = 0.25
"""The pause between two looks, however many calls are failing."""


class Topology:
    def __init__(self, url: RedisUrl, timeouts: Timeouts) -> None:
        self.url, self.timeouts = url, timeouts
        self.hides_shards = False
        """The one server has turned out to be a proxy, with several shards behind it."""
        self.listeners: list[Callable[[], None]] = []
        """Called when keys may have moved to another server."""
        self._primary = url.seeds[0]

    @property
    def sharded(self) -> bool:
        """Whether the keys of one call must share a slot."""
        return self.hides_shards

    @property
    def primaries(self) -> set[Address]:
        return {self._primary}

    def owner(self, key: bytes) -> Address:
        """Raises `Unavailable` if no server holds the key."""
        return self._primary

    def client(self, address: Address, **options: Any) -> Redis:
        return client_of(address, self.url.login, self.timeouts, **options)

    async def redirect(self, key: bytes, command: Command, refusal: ResponseError) -> Any:
        """The reply to a command that a server has sent elsewhere, or else an error."""
        return refusal

    def look_soon(self, suspect: Address | None = None) -> None:
        """A server failed or turned a call away, so keys may have moved."""

    async def start(self) -> None:
        """Raises `Unavailable` if the primaries cannot be found."""

    async def close(self) -> None:
        pass


class ChangingTopology(Topology):
    """redis-py looks only after an error, and a demoted primary can serve on without one."""

    def __init__(self, url: RedisUrl, timeouts: Timeouts) -> None:
        super().__init__(url, timeouts)
        self._look_wanted = asyncio.Event()
        self._suspect: Address | None = None
        self._watcher: asyncio.Task[None] | None = None

    @abstractmethod
    async def _look(self, after_error: bool) -> bool:
        """Returns whether keys may have moved."""

    def look_soon(self, suspect: Address | None = None) -> None:
        self._suspect = suspect or self._suspect
        self._look_wanted.set()

    async def start(self) -> None:
        await self._look(after_error=False)
        self._watcher = asyncio.create_task(self._watch())

    async def close(self) -> None:
        if self._watcher is not None:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])

    async def _watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY):
                    await self._look_wanted.wait()
            after_error = self._look_wanted.is_set()
            self._look_wanted.clear()
            with suppress(Unavailable):
                if await self._look(after_error):
                    for listener in self.listeners:
                        listener()
            await asyncio.sleep(LOOK_AGAIN_AFTER)
