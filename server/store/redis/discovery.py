"""Finds out what a URL leads to: one server, sentinels or a cluster."""

from typing import Any

from belote_hub.server.store.interface import CannotOpen, Timeouts, Unavailable
from belote_hub.server.store.redis.cluster import ClusterTopology
from belote_hub.server.store.redis.pipelines import Pipelines
from belote_hub.server.store.redis.sentinel import SentinelTopology
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import Address, RedisUrl


async def discover(url: RedisUrl, timeouts: Timeouts) -> Topology:
    """The topology is not yet started. Raises `Unavailable` or `CannotOpen`."""
    if url.service:
        return SentinelTopology(url, timeouts)
    single = Topology(url, timeouts)
    for address in url.seeds:
        try:
            mode = (await _ask_stranger(address, single)).get(b"mode")
        except Unavailable as error:
            failure = error
            continue
        if mode == b"cluster":
            return ClusterTopology(url, timeouts, address)
        if mode == b"sentinel":
            raise CannotOpen("that is a sentinel; use redis+sentinel://HOST:PORT/NAME")
        if url.cluster or len(url.seeds) > 1:
            raise CannotOpen("that server is not in a cluster; use redis://HOST:PORT")
        return single
    raise failure


class _Unprepared(Pipelines):
    _PREPARATION = ()
    """A sentinel has no scripts."""


async def _ask_stranger(address: Address, topology: Topology) -> dict[bytes, Any]:
    line = _Unprepared(address, topology, lambda _: None)
    try:
        return await hello(line)
    finally:
        await line.aclose()


async def hello(line: Pipelines) -> dict[bytes, Any]:
    """What a server says of itself."""
    told = await line.ask("HELLO", 2)
    return dict(zip(told[::2], told[1::2], strict=False))
