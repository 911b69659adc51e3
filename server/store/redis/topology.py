"""Which server holds which key: one server, the sentinels' primary, or a cluster's primaries.

Two of redis-py's own ways to learn it are not used. `Sentinel.discover_master` can name the old
primary until every replica has followed the new one, and the moves written meanwhile are lost.
`RedisCluster` rebuilds its whole map at each look, which holds the loop for milliseconds, and asks
a node at random, which may be one that is cut off from the others.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.cluster import parse_cluster_slots
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, MovedError, ResponseError

from belote_hub.server.store.interface import CannotOpen, Timeouts, Unavailable
from belote_hub.server.store.redis.sockets import PING, RedisSocket, describe, pack
from belote_hub.server.store.redis.url import Address, RedisUrl

LOOK_EVERY = 1.0
LOOK_AGAIN_AFTER = 0.1
"""The pause between two looks, however many calls are failing."""


class Topology:
    def __init__(self, url: RedisUrl, timeouts: Timeouts) -> None:
        self.timeouts = timeouts
        self.clustered = False
        self.listeners: list[Callable[[], None]] = []
        """Called when keys have moved to another server."""
        self._url = url
        self._primary = url.seeds[0]
        self._ranges: list[tuple[int, int, Address]] = []
        self._slots: list[Address] = []
        self._to_ask = list(url.seeds)
        self._socket: RedisSocket | None = None
        self._look_wanted = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    @property
    def primaries(self) -> set[Address]:
        return {owner for *_, owner in self._ranges} if self.clustered else {self._primary}

    def owner(self, key: bytes) -> Address:
        return self._slots[key_slot(key)] if self.clustered else self._primary

    async def discover(self) -> None:
        url = self._url
        if not url.service:
            await self._ask(PING)
            assert self._socket is not None
            mode = self._socket.hello.get(b"mode")
            self.clustered = mode == b"cluster"
            if mode == b"sentinel":
                raise CannotOpen("that is a sentinel; use redis+sentinel://HOST:PORT/NAME")
            if not self.clustered:
                if url.cluster or len(url.seeds) > 1:
                    raise CannotOpen("that server is not in a cluster; use redis://HOST:PORT")
                self._socket.close()
                return
        await self.look()
        self._watcher = asyncio.create_task(self._watch())

    def look_soon(self) -> None:
        """A server failed or turned a call away, so look again soon."""
        self._look_wanted.set()

    def redirect(self, error: AskError, source: Address) -> Address:
        """Where a MOVED or an ASK points. A MOVED is remembered."""
        address = Address(error.host or source.host, error.port)
        if isinstance(error, MovedError) and self.clustered:
            self._slots[error.slot_id] = address
            self._ranges.append((error.slot_id, error.slot_id, address))
            self.look_soon()
        return address

    async def look(self) -> None:
        changed = await (self._ask_cluster() if self.clustered else self._ask_sentinel())
        if changed:
            for listener in self.listeners:
                listener()

    def close(self) -> None:
        if self._watcher is not None:
            self._watcher.cancel()
        if self._socket is not None:
            self._socket.close()

    async def _watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY):
                    await self._look_wanted.wait()
            if self._look_wanted.is_set():
                # The one we asked last may be the one that is cut off from the others.
                self._to_ask.append(self._to_ask.pop(0))
                self._look_wanted.clear()
            with suppress(Unavailable):
                await self.look()
            await asyncio.sleep(LOOK_AGAIN_AFTER)

    async def _ask_sentinel(self) -> bool:
        host, port = await self._ask(
            pack(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.service)),
            f"it watches no primary named {self._url.service!r}",
        )
        before, self._primary = self._primary, Address(host.decode(), int(port))
        return before != self._primary

    async def _ask_cluster(self) -> bool:
        rows = await self._ask(pack(("CLUSTER", "SLOTS")), "the cluster has no slots yet")
        source = self._to_ask[0]
        ranges, members = [], dict.fromkeys([source, *self._url.seeds])
        for (first, last), nodes in parse_cluster_slots(rows, current_host=source.host).items():
            addresses = [Address(*node) for node in (nodes["primary"], *nodes["replicas"])]
            ranges.append((first, last, addresses[0]))
            members |= dict.fromkeys(addresses)
        known = dict.fromkeys(address for address in self._to_ask if address in members)
        self._to_ask = list(known | members)
        if ranges == self._ranges:
            return False
        self._ranges = ranges
        self._slots = [source] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, owner in ranges:
            self._slots[first : last + 1] = [owner] * (last + 1 - first)
        return True

    async def _ask(self, question: bytes, if_empty: str = "") -> Any:
        """Ask the servers in turn until one has an answer. That one is asked first next time."""
        login = self._url.sentinel_login if self._url.service else self._url.login
        for address in list(self._to_ask):
            socket = self._socket
            if socket is None or socket.broken or socket.address != address:
                if socket is not None:
                    socket.close()
                socket = self._socket = RedisSocket(address, login, self.timeouts)
            try:
                reply = await socket.ask(question)
                if reply and not isinstance(reply, ResponseError):
                    return reply
                why = describe(reply) if reply else if_empty
                failure = Unavailable(f"Redis at {address}: {why}")
            except Unavailable as error:
                failure = error
                if self._url.service and "needs a password" in str(error):
                    failure = Unavailable(f"The sentinel at {address} needs ?sentinel_password=…")
            self._to_ask.append(self._to_ask.pop(0))
        raise failure
