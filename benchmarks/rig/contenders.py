"""Each server that is compared, with a load that plays on it."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple, Protocol

import msgspec

from belote_hub.cli.loadtest.counts import Histogram
from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.rig.costs import ANYWHERE_IN_A_DEAL
from benchmarks.rig.hubs import ADDRESS, hub_on, new_store
from benchmarks.rig.peers import INSTALLED, node
from benchmarks.rig.processes import Child, Cores, Failed, python, spawn
from benchmarks.rig.tape import Tape

HUBS = {
    f"hub-{kind}": kind
    for kind in ("redis", "sqlite", "redis-volatile", "redis-replica", "redis-replica-wait")
}
PEERS = {
    "colyseus": ("colyseus", "none"),
    "colyseus-rest": ("colyseus", "rest"),
    "colyseus-patches": ("colyseus", "patches"),
    "colyseus-patch-rate": ("colyseus", "patch-rate"),
    "boardgame.io": ("boardgame", "none"),
    "boardgame.io-rest": ("boardgame", "rest"),
}
"""Each one's script, and how it gathers its work."""
RELAY = "relay"

_COLLECTED_WAIT = 0.3
"""V8 gives pages back on another thread."""


class Load(Protocol):
    def cpu(self) -> float: ...

    async def seat(self, tables: int, *, staggered: bool = False) -> None:
        """Staggered tables end their deals at different times. A peer's deal ends with no score."""

    async def pace(self, think: float | None) -> None: ...

    async def moves(self) -> int:
        """So far, seen by all four seats. Raises `Failed` after any error."""

    async def latency(self) -> tuple[float, float]:
        """The p50 and p99 of the moves since `moves` or `latency` was last called, in ms."""


class Contender(NamedTuple):
    server: Child
    redis: Child | None
    load: Load
    collects: bool = False

    async def collect_garbage(self) -> None:
        """For the peers only: V8 lets garbage pile up, and that is not what a player costs."""
        if self.collects:
            self.server.tell("collect")
            await self.server.expect("collected")
            await asyncio.sleep(_COLLECTED_WAIT)


class CrowdLoad:
    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd

    def cpu(self) -> float:
        return process_time()

    async def seat(self, tables: int, *, staggered: bool = False) -> None:
        await self._crowd.seat(tables, head_starts=ANYWHERE_IN_A_DEAL if staggered else (0,))

    async def pace(self, think: float | None) -> None:
        self._crowd.pace(think)

    async def moves(self) -> int:
        counts = self._crowd.counts
        if counts.errors:
            raise Failed(f"the load met errors: {dict(counts.errors)}")
        counts.latency = Histogram()
        return counts.moves

    async def latency(self) -> tuple[float, float]:
        latency = self._crowd.counts.latency
        return 1000 * latency.percentile(50), 1000 * latency.percentile(99)


class NodeLoad:
    def __init__(self, driver: Child) -> None:
        self._driver = driver

    def cpu(self) -> float:
        return self._driver.cpu()

    async def seat(self, tables: int, *, staggered: bool = False) -> None:
        await self._ask(f"seat {tables}")

    async def pace(self, think: float | None) -> None:
        await self._ask(f"pace {'hold' if think is None else think}")

    async def moves(self) -> int:
        return int((await self._ask("count"))["moves"])

    async def latency(self) -> tuple[float, float]:
        totals = await self._ask("count")
        return totals["p50"], totals["p99"]

    async def _ask(self, command: str) -> Any:
        self._driver.tell(command)
        totals = json.loads(await self._driver.expect(r'\{"moves".*\n', seconds=180))
        if totals["errors"]:
            raise Failed(f"the load met errors: {totals['errors']}")
        return totals


def start(
    name: str, cores: Cores, codec: str, tape: Tape | None
) -> AbstractAsyncContextManager[Contender]:
    if name in HUBS:
        return _hub(HUBS[name], cores, codec)
    if name in PEERS:
        return _peer(*PEERS[name], cores)
    assert tape is not None
    return _relay(tape, cores)


@asynccontextmanager
async def _hub(kind: str, cores: Cores, codec: str) -> AsyncIterator[Contender]:
    async with (
        new_store(kind, cores) as store,
        hub_on(store, cores) as hub,
        Crowd(hub.url, codec=codec) as crowd,
    ):
        yield Contender(hub.process, hub.store.redis, CrowdLoad(crowd))


@asynccontextmanager
async def _relay(tape: Tape, cores: Cores) -> AsyncIterator[Contender]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(msgspec.msgpack.encode(tape))
        file.flush()
        async with (
            spawn(python("benchmarks.rig.relay", Path(file.name)), cores.server) as server,
            Crowd(await server.expect(ADDRESS), codec=tape.codec) as crowd,
        ):
            yield Contender(server, None, CrowdLoad(crowd))


@asynccontextmanager
async def _peer(script: str, batching: str, cores: Cores) -> AsyncIterator[Contender]:
    env = {"NODE_ENV": "production"}
    command = [node(), "--expose-gc", INSTALLED / f"{script}-server.js", batching]
    async with spawn(command, cores.server, env) as server:
        port = (await server.expect(ADDRESS)).rpartition(":")[2].removesuffix("/ws")
        async with spawn([node(), INSTALLED / f"{script}-load.js", port], cores.load, env) as load:
            yield Contender(server, None, NodeLoad(load), collects=True)
