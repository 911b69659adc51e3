"""A cluster's slots and redirects, on redis-py's `RedisCluster`.

Calls go in a pipeline for each primary, and not in its `ClusterPipeline`, which fails as a whole
when one primary does.
"""

import asyncio
import random
from contextlib import suppress
from typing import Any

from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.cluster import PRIMARY
from redis.exceptions import ClusterError, ResponseError, SlotNotCoveredError

from belote_hub.server.store.interface import Timeouts, Unavailable
from belote_hub.server.store.redis.clients import connection_options, tls_options
from belote_hub.server.store.redis.errors import FAILURES, describe
from belote_hub.server.store.redis.topology import ChangingTopology, Command
from belote_hub.server.store.redis.url import Address, RedisUrl

_REDIRECTS_AT_ONCE = 8
"""Each takes a connection."""
_TRIES_A_SECOND = 40
"""redis-py rests 50 ms after each of the second half of its tries."""


class _Cluster(RedisCluster):
    def get_node(
        self, host: str | None = None, port: int | None = None, node_name: str | None = None
    ) -> ClusterNode | None:
        """redis-py cannot follow an ASK to a new node, which has no slot of its own yet."""
        node = super().get_node(host, port, node_name)
        if node is None and host and port:
            node = ClusterNode(host, port, PRIMARY, **self.connection_kwargs)
            self.nodes_manager.set_nodes(self.nodes_manager.nodes_cache, {node.name: node})
        return node


class ClusterTopology(ChangingTopology):
    def __init__(self, url: RedisUrl, timeouts: Timeouts, node: Address) -> None:
        """`node` has just answered."""
        super().__init__(url, timeouts)
        options = connection_options(url.login, timeouts)
        self._cluster = cluster = _Cluster(
            *node, require_full_coverage=False, reinitialize_steps=0, **options
        )
        cluster.RedisClusterRequestTTL = round(_TRIES_A_SECOND * timeouts.redis_retries)
        # It has no argument for a kind of connection.
        cluster.connection_kwargs.update(tls_options(url.login))
        self._nodes = cluster.nodes_manager
        first = ClusterNode(*node, **cluster.connection_kwargs)
        self._nodes.startup_nodes[first.name] = first
        self._redirecting = asyncio.Semaphore(_REDIRECTS_AT_ONCE)
        self._ranges: list[Any] | None = None

    @property
    def sharded(self) -> bool:
        return True

    @property
    def primaries(self) -> set[Address]:
        return {_address(node) for node in self._cluster.get_primaries()}

    def owner(self, key: bytes) -> Address:
        return _address(self._node_of(key))

    async def redirect(self, key: bytes, command: Command, refusal: ResponseError) -> Any:
        try:
            async with asyncio.timeout(self.timeouts.redis_backlog), self._redirecting:
                node = self._node_of(key)
                return await self._cluster.execute_command(*command, target_nodes=node)
        except (*FAILURES, Unavailable) as error:
            return refusal if type(error) is ClusterError else error
        except TimeoutError:
            return refusal

    async def start(self) -> None:
        # Else the first redirect would do this, and might wait for another shard's paused node.
        with suppress(*FAILURES, IndexError):
            await self._cluster.initialize()
        await super().start()

    async def close(self) -> None:
        await super().close()
        for nodes in ("nodes_cache", "startup_nodes"):
            with suppress(*FAILURES):
                await self._nodes.aclose(nodes)

    def _node_of(self, key: bytes) -> ClusterNode:
        try:
            return self._nodes.get_node_from_slot(self._cluster.keyslot(key))
        except SlotNotCoveredError:
            self.look_soon()
            raise Unavailable("Redis: no server of the cluster holds this key's slot") from None

    async def _look(self, after_error: bool) -> bool:
        try:
            # Building the map holds the loop for milliseconds, so first see if it has changed.
            ranges = self._ranges if after_error else await self._ask_for_ranges()
            if ranges and not after_error and ranges == self._ranges:
                return False
            suspect, self._suspect = self._suspect, None
            failed = suspect and f"{suspect.host}:{suspect.port}"
            await self._nodes.initialize(list(self.url.seeds), failed)
        except FAILURES as error:
            raise Unavailable(f"Redis: {describe(error, greeted=False)}") from None
        except IndexError:
            raise Unavailable("Redis: the cluster has no slots yet") from None
        self._ranges = ranges
        return True

    async def _ask_for_ranges(self) -> list[Any] | None:
        node = random.choice(list(self._nodes.startup_nodes.values()))
        try:
            rows = await node.execute_command("CLUSTER SLOTS")
        except FAILURES:
            return self._ranges
        return [(first, last, primary[:2]) for first, last, primary, *_ in rows]


def _address(node: ClusterNode) -> Address:
    return Address(node.host, int(node.port))
