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

from belote_hub.server.store.interface import CannotOpen, Unavailable
from belote_hub.server.store.redis.link import PING, Link, describe, pack
from belote_hub.server.store.redis.target import Address, Target

LOOK_EVERY = 1.0
LOOK_AGAIN_AFTER = 0.1
"""The pause between two looks, however many calls are failing."""


class Topology:
    def __init__(self, target: Target) -> None:
        self.clustered = False
        self.listeners: list[Callable[[], None]] = []
        """Called when keys have changed hands."""
        self._target = target
        self._primary = target.seeds[0]
        self._ranges: list[tuple[int, int, Address]] = []
        self._slots: list[Address] = []
        self._informants = list(target.seeds)
        self._informant: Link | None = None
        self._doubt = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    @property
    def primaries(self) -> set[Address]:
        return {owner for *_, owner in self._ranges} if self.clustered else {self._primary}

    def owner(self, key: bytes) -> Address:
        return self._slots[key_slot(key)] if self.clustered else self._primary

    async def discover(self) -> None:
        target = self._target
        if not target.service:
            await self._ask(PING)
            assert self._informant is not None
            mode = self._informant.hello.get(b"mode")
            self.clustered = mode == b"cluster"
            if mode == b"sentinel":
                raise CannotOpen("that is a sentinel; use redis+sentinel://HOST:PORT/NAME")
            if not self.clustered:
                if target.cluster or len(target.seeds) > 1:
                    raise CannotOpen("that server is not in a cluster; use redis://HOST:PORT")
                self._informant.close()
                return
        await self.look()
        self._watcher = asyncio.create_task(self._watch())

    def doubt(self) -> None:
        """A server failed or turned a call away, so look again soon."""
        self._doubt.set()

    def redirect(self, error: AskError, source: Address) -> Address:
        """Where a MOVED or an ASK points. A MOVED is remembered."""
        address = Address(error.host or source.host, error.port)
        if isinstance(error, MovedError) and self.clustered:
            self._slots[error.slot_id] = address
            self._ranges.append((error.slot_id, error.slot_id, address))
            self.doubt()
        return address

    async def look(self) -> None:
        changed = await (self._ask_cluster() if self.clustered else self._ask_sentinel())
        if changed:
            for listener in self.listeners:
                listener()

    def close(self) -> None:
        if self._watcher is not None:
            self._watcher.cancel()
        if self._informant is not None:
            self._informant.close()

    async def _watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY):
                    await self._doubt.wait()
            if self._doubt.is_set():
                # The one we asked last may be the one that is cut off from the others.
                self._informants.append(self._informants.pop(0))
                self._doubt.clear()
            with suppress(Unavailable):
                await self.look()
            await asyncio.sleep(LOOK_AGAIN_AFTER)

    async def _ask_sentinel(self) -> bool:
        host, port = await self._ask(
            pack(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._target.service)),
            f"it watches no primary named {self._target.service!r}",
        )
        before, self._primary = self._primary, Address(host.decode(), int(port))
        return before != self._primary

    async def _ask_cluster(self) -> bool:
        rows = await self._ask(pack(("CLUSTER", "SLOTS")), "the cluster has no slots yet")
        source = self._informants[0]
        ranges, members = [], dict.fromkeys([source, *self._target.seeds])
        for (first, last), nodes in parse_cluster_slots(rows, current_host=source.host).items():
            addresses = [Address(*node) for node in (nodes["primary"], *nodes["replicas"])]
            ranges.append((first, last, addresses[0]))
            members |= dict.fromkeys(addresses)
        known = dict.fromkeys(address for address in self._informants if address in members)
        self._informants = list(known | members)
        if ranges == self._ranges:
            return False
        self._ranges = ranges
        self._slots = [source] * REDIS_CLUSTER_HASH_SLOTS
        for first, last, owner in ranges:
            self._slots[first : last + 1] = [owner] * (last + 1 - first)
        return True

    async def _ask(self, question: bytes, if_empty: str = "") -> Any:
        """The first informant's answer that is not empty. That informant is left at the front."""
        login = self._target.sentinel_login if self._target.service else self._target.login
        for address in list(self._informants):
            link = self._informant
            if link is None or link.broken or link.address != address:
                if link is not None:
                    link.close()
                link = self._informant = Link(address, login)
            try:
                reply = await link.ask(question)
                if reply and not isinstance(reply, ResponseError):
                    return reply
                why = describe(reply) if reply else if_empty
                failure = Unavailable(f"Redis at {address}: {why}")
            except Unavailable as error:
                failure = error
            self._informants.append(self._informants.pop(0))
        raise failure
