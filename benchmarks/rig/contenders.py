"""Each server that is compared, with a load that plays on it."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from time import process_time
from typing import NamedTuple, Protocol

import msgspec

from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.rig.hubs import ADDRESS, hub_on, new_store
from benchmarks.rig.peers import INSTALLED, node
from benchmarks.rig.processes import Child, Cores, Failed, python, spawn
from benchmarks.rig.tape import Tape

HUBS = {"hub-redis": "redis", "hub-sqlite": "sqlite", "hub-redis-volatile": "redis-volatile"}
PEERS = {"colyseus": "colyseus", "boardgame.io": "boardgame"}
RELAY = "relay"

_COLLECTED_WAIT = 0.3
"""V8 gives pages back on another thread."""


class Load(Protocol):
    def cpu(self) -> float: ...

    async def seat(self, tables: int) -> None: ...

    async def pace(self, think: float | None) -> None: ...

    async def moves(self) -> int:
        """So far, seen by all four seats. Raises `Failed` after any error."""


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

    async def seat(self, tables: int) -> None:
        await self._crowd.seat(tables)

    async def pace(self, think: float | None) -> None:
        self._crowd.pace(think)

    async def moves(self) -> int:
        counts = self._crowd.counts
        if counts.errors:
            raise Failed(f"the load met errors: {dict(counts.errors)}")
        return counts.moves


class NodeLoad:
    def __init__(self, driver: Child) -> None:
        self._driver = driver

    def cpu(self) -> float:
        return self._driver.cpu()

    async def seat(self, tables: int) -> None:
        await self._ask(f"seat {tables}")

    async def pace(self, think: float | None) -> None:
        await self._ask(f"pace {'hold' if think is None else think}")

    async def moves(self) -> int:
        return await self._ask("count")

    async def _ask(self, command: str) -> int:
        self._driver.tell(command)
        totals = json.loads(await self._driver.expect(r'\{"moves".*\n', seconds=180))
        if totals["errors"]:
            raise Failed(f"the load met errors: {totals['errors']}")
        return int(totals["moves"])


def start(
    name: str, cores: Cores, codec: str, tape: Tape | None
) -> AbstractAsyncContextManager[Contender]:
    if name in HUBS:
        return _hub(HUBS[name], cores, codec)
    if name in PEERS:
        return _peer(PEERS[name], cores)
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
async def _peer(script: str, cores: Cores) -> AsyncIterator[Contender]:
    env = {"NODE_ENV": "production"}
    command = [node(), "--expose-gc", INSTALLED / f"{script}-server.js"]
    async with spawn(command, cores.server, env) as server:
        port = (await server.expect(ADDRESS)).rpartition(":")[2].removesuffix("/ws")
        async with spawn([node(), INSTALLED / f"{script}-load.js", port], cores.load, env) as load:
            yield Contender(server, None, NodeLoad(load), collects=True)
