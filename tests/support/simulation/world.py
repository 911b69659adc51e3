"""One run: real `Hub`s on a virtual clock, a storm, a calm, and then everybody goes home."""

import asyncio
import logging
import math
import random
import secrets
from dataclasses import dataclass
from unittest.mock import patch

from belote_hub.server.hub.config import Config
from belote_hub.server.hub.hub import Hub
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.thinking import jobs
from support.clock import SimulatedClock
from support.simulation.oracle import Oracle
from support.simulation.people import Party, Person
from support.simulation.store import Line, Memory

_STORM = 70
_LONGEST_CALM = 900
_SILENCE = 30
"""Longer than a hub takes to notice a silent connection."""
_SETTLING = 12
"""Longer than a lease, or than a quiet room goes unchecked."""
_FOR_EVER = ("board:", "pending")
"""The boards, and the set of unfinished games, whose members leave one by one."""


@dataclass
class Weather:
    trouble: float
    """Roughly the share of messages that something happens to."""
    whims: float
    calm: bool = False


class Node:
    def __init__(self, world):
        rng = world.new_rng()
        self.line = Line(world.memory, rng, world.weather)
        self.up, self.sockets = False, []
        config = Config(store="", pace=0.5, max_per_address=0)
        self.hub = Hub(config, self.line)

        async def choose(level, view, seed, *, patient):
            # The real expert lives in another process, which has no virtual clock.
            await asyncio.sleep(rng.uniform(0, 2) if rng.random() < 0.1 else 0)
            return jobs.choose("random", view, seed)

        self.hub.services.thinkers.choose = choose

    async def start(self):
        while not self.up:
            try:
                await self.hub.start()
                self.up = True
            except Unavailable:
                await asyncio.sleep(1)

    async def stop(self, *, killed):
        self.up = False
        if killed:
            self.line.dead = True
            for socket in list(self.sockets):
                socket.close()
        await self.hub.close()
        await self.line.close()


class World(logging.Handler):
    def __init__(self, seed):
        super().__init__(logging.ERROR)
        self.rng = rng = random.Random(seed)
        self.weather = Weather(rng.choice([0, 0.01, 0.03, 0.1]), rng.choice([0.01, 0.05, 0.2]))
        self.oracle = Oracle()
        self.memory = Memory(self.oracle.appended)
        self.nodes = [Node(self) for _ in range(rng.randint(2, 4))]
        self.people = self._party() + (self._party() if rng.random() < 0.15 else [])
        self._faults = [self._restart_hub, self._cut_off_hub, self._outage]
        self._faults += [self._drop_tail] * (rng.random() < 0.5)

    def new_rng(self):
        return random.Random(self.rng.random())

    def emit(self, record):
        if not record.getMessage().startswith("The store is unavailable"):
            self.oracle.find("error", logging.Formatter().format(record))

    def _party(self):
        rng = self.rng
        kind = rng.choice(["create"] * 4 + ["solo", "quick"])
        visibility = "public" if kind == "create" and rng.random() < 0.3 else "private"
        clock = rng.choice([5, 10] if visibility == "public" else [0, 0, 5, 10])
        settings = {"visibility": visibility, "clock": clock, "bots": "basic"}
        party = Party(kind, {"target": rng.choice([1, 1, 200])}, settings)
        players = 1 if kind == "solo" else rng.randint(2, 5)
        count = players + rng.randint(0, 1)
        return [Person(self, party, self.new_rng(), watching=n >= players) for n in range(count)]

    async def _restart_hub(self):
        if nodes := [node for node in self.nodes if node.up]:
            old = self.rng.choice(nodes)
            await old.stop(killed=self.rng.random() < 0.7)
            self.nodes.remove(old)
            await asyncio.sleep(self.rng.uniform(0, 10))
            self.nodes.append(new := Node(self))
            await new.start()

    async def _cut_off_hub(self):
        if self.nodes:
            line = self.rng.choice(self.nodes).line
            line.cut_off = True
            await asyncio.sleep(self.rng.uniform(0.5, 15))
            line.cut_off = False
            line.resubscribe()

    async def _outage(self):
        if not self.memory.down:
            now, length = asyncio.get_running_loop().time(), self.rng.uniform(0.2, 20)
            self.oracle.outages.append((now, now + length))
            self.memory.down = True
            await asyncio.sleep(length)
            self.memory.down = False
            for line in self.memory.lines:
                line.resubscribe()

    async def _drop_tail(self):
        replica, drops = dict(self.memory.data), self.oracle.dropped_tails
        await asyncio.sleep(self.rng.uniform(0.1, 5))
        if drops == self.oracle.dropped_tails:
            self.memory.data = replica
            self.oracle.dropped_tails += 1
            for line in self.memory.lines:
                if self.rng.random() < 0.5:
                    line.resubscribe()

    async def _fault(self, after, fault):
        await asyncio.sleep(after)
        self.oracle.counts[fault.__name__.strip("_")] += 1
        await fault()

    def _tables(self):
        logs = (value[0] for (kind, _), value in self.memory.data.items() if kind == "log")
        return [self.oracle.tables[entries[-1].id] for entries, _ in logs]

    def _sockets(self):
        sockets = (s for node in self.nodes for s in node.sockets)
        return [socket for socket in sockets if socket.open and socket.state]

    def _unfinished(self):
        """The rooms where somebody sits and waits for a game to begin or end."""
        people = [person.socket for person in self.people if person.socket in self._sockets()]
        rooms = {socket.state["room"] for socket in people if socket.state["seat"] is not None}
        tables = (table for table in self._tables() if table.code in rooms)
        return [table for table in tables if not (table.match and table.match.settled)]

    async def run(self):
        rng, loop = self.rng, asyncio.get_running_loop()
        await asyncio.gather(*(node.start() for node in self.nodes))
        lives = [asyncio.create_task(person.live()) for person in self.people]
        plan = [
            (rng.uniform(0, _STORM), rng.choice(self._faults)) for _ in range(rng.randint(1, 8))
        ]
        await asyncio.gather(asyncio.sleep(_STORM), *(self._fault(*fault) for fault in plan))

        self.weather.calm, self.weather.trouble = True, 0
        for person in self.people:
            person.close_idle_tabs()
        await asyncio.sleep(_SILENCE - _SETTLING)
        give_up, restful = loop.time() + _LONGEST_CALM, 0
        while restful < _SETTLING and loop.time() < give_up:
            await asyncio.sleep(3)
            restful = 0 if self._unfinished() else restful + 3
        for table in self._unfinished():
            self.oracle.find("stuck", table)
        for life in lives:
            life.cancel()
        for error in await asyncio.gather(*lives, return_exceptions=True):
            if isinstance(error, Exception):
                raise error
        await asyncio.sleep(_SETTLING)
        self.oracle.compare_at_rest(self.memory, self._sockets())

        for person in self.people:
            person.go_home()
        await asyncio.sleep(_SETTLING)
        self._look_for_leftovers()
        await asyncio.gather(*(node.stop(killed=False) for node in self.nodes))
        await asyncio.sleep(5)
        timers = [timer for timer in loop._scheduled if not timer.cancelled()]
        if timers or len(asyncio.all_tasks()) > 1:
            self.oracle.find("leftover", (timers, asyncio.all_tasks()))

    def _look_for_leftovers(self):
        for node in self.nodes:
            if len(node.hub.rooms) or node.hub.sessions or node.line.followers:
                self.oracle.find("leftover", [room.code for room in node.hub.rooms])
        for (_, name), (_, expiry) in self.memory.data.items():
            if expiry == math.inf and not name.startswith(_FOR_EVER):
                self.oracle.find("leftover", f"{name} never expires")


def simulate(seed, script=World.run):
    """The run's `Oracle`. The same seed gives the same run, down to the cards and the ids."""
    loop, entropy = asyncio.SelectorEventLoop(), random.Random(f"secrets {seed}")
    logger = logging.getLogger("belote_hub")

    async def run():
        world = World(seed)
        loop.set_exception_handler(lambda _, context: world.oracle.find("error", context))
        with patch.multiple(logger, handlers=[world], propagate=False):
            await script(world)
        return world.oracle

    with (
        patch.multiple(secrets, token_bytes=entropy.randbytes, choice=entropy.choice),
        patch.object(random, "sample", entropy.sample),
        SimulatedClock(loop=loop),
        asyncio.Runner(loop_factory=lambda: loop) as runner,
    ):
        return runner.run(run())
