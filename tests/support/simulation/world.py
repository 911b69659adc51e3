"""One run: real `Hub`s on a virtual clock, a storm, a calm, and then everybody goes home."""

import asyncio
import logging
import math
import random
import secrets
from dataclasses import dataclass, field
from unittest.mock import patch

from belote_hub.server.hub.config import Config
from belote_hub.server.hub.hub import Hub
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.thinking import jobs
from belote_hub.server.timings import Timings
from support.clock import SimulatedClock
from support.records import random_options
from support.simulation import faults
from support.simulation.oracle import Oracle
from support.simulation.people import Party, Person
from support.simulation.socket import Lost, Socket
from support.simulation.store import Line, Memory
from support.simulation.tricks import usual_chances

_STORM = 70
_LONGEST_CALM = 900
_SILENCE = 30
"""Longer than a hub takes to notice a silent connection."""
_SETTLING = 12
"""Longer than a lease, or than a quiet room goes unchecked."""
TIMINGS = Timings(public_life=180)
"""So that the sweeper first looks at a game after half a minute, and not ten."""
_FOR_EVER = ("board:", "pending", "busy-contests")
"""The boards, and the sets of unfinished games and contests, whose members leave one by one."""


@dataclass
class Weather:
    trouble: float
    """Roughly the share of messages that something happens to."""
    whims: float
    tricks: dict = field(default_factory=lambda: usual_chances(times=0.3))
    """The chance of each, by name."""
    calm: bool = False


class Node:
    def __init__(self, world):
        rng = world.new_rng()
        self.line = Line(world.memory, rng, world.weather)
        self.up, self.sockets = False, []
        self.cuts = []
        """When it could not reach the store."""
        config = Config(store="", pace=0.5, max_per_address=0, timings=TIMINGS)
        self.hub = Hub(config, self.line)

        async def choose(level, view, seed, **options):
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
    def __init__(self, seed, clock):
        super().__init__(logging.ERROR)
        self.clock = clock
        self.rng = rng = random.Random(seed)
        self.weather = Weather(rng.choice([0, 0.01, 0.03, 0.1]), rng.choice([0.01, 0.05, 0.2]))
        self.oracle = Oracle()
        self.ledger = self.oracle.ledger
        self.memory = Memory(self.oracle.appended, self.ledger.disturb)
        self.open = asyncio.Event()
        """Set while some hub is up."""
        self.nodes = [Node(self) for _ in range(rng.randint(2, 4))]
        self.people = self._party() + (self._party() if rng.random() < 0.15 else [])
        self._lives = []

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
        options = random_options(rng, target=rng.choice([1, 1, 200]), deals=rng.choice([0, 0, 1]))
        party = Party(kind, options.to_dict(), settings)
        players = 1 if kind == "solo" else rng.randint(2, 5)
        count = players + rng.randint(0, 1)
        return [Person(self, party, self.new_rng(), watching=n >= players) for n in range(count)]

    def add_person(self, person):
        self.people.append(person)
        self.bring_to_life(person)

    def bring_to_life(self, person_or_phone):
        self._lives.append(asyncio.create_task(person_or_phone.live()))

    async def connect(self, person):
        """A new connection, to any hub that is up."""
        await self.open.wait()
        if not (nodes := [node for node in self.nodes if node.up]):
            raise Lost
        return Socket(person, person.rng.choice(nodes))

    async def start_hub(self):
        self.nodes.append(node := Node(self))
        await node.start()
        self.ledger.disturb()
        self.open.set()

    async def stop_hub(self, node, *, killed):
        self.ledger.disturb()
        if not any(other.up for other in self.nodes if other is not node):
            self.open.clear()
        await node.stop(killed=killed)
        self.nodes.remove(node)

    async def suffer(self, fault, after=0):
        await asyncio.sleep(after)
        self.oracle.counts[fault.__name__] += 1
        await fault(self)

    async def until(self, condition, seconds):
        """Whether it came true within that time."""
        for _ in range(seconds):
            met = condition()
            await asyncio.sleep(1)
            if met:
                return True
        return False

    def tables(self):
        """Each table that the store holds, with its past."""
        logs = [name for kind, name in self.memory.data if kind == "log"]
        logs = [name for name in logs if name.startswith("room:")]
        heads = (self.memory.read(log, math.inf)[1].id for log in logs)
        return [(self.oracle.tables[head], self.oracle.pasts[head]) for head in heads if head]

    async def _watch(self):
        while await self.open.wait():
            for table, past in self.tables():
                self.oracle.watch(table, past)
            await asyncio.sleep(1)

    def _sockets(self):
        sockets = (s for node in self.nodes for s in node.sockets)
        return [socket for socket in sockets if socket.open and socket.state]

    def _unfinished(self):
        """The rooms where somebody sits and waits for a game to begin or end."""
        people = [person.socket for person in self.people if person.socket in self._sockets()]
        seated = [socket.state for socket in people if socket.state["seat"] is not None]

        def waits(table):
            seats = {state["seat"] for state in seated if state["room"] == table.code}
            over = table.match and table.match.settled and not seats <= set(table.rematch)
            return seats and not over

        return [table for table, _ in self.tables() if waits(table)]

    async def run(self):
        await self.run_through(self.storm())

    async def storm(self):
        rng, kinds = self.rng, [faults.restart_hub, faults.cut_off_hub, faults.outage]
        kinds += [faults.drop_tail] * (rng.random() < 0.5)
        kinds += [faults.step_clock_back] * (rng.random() < 0.3)
        plan = [(rng.choice(kinds), rng.uniform(0, _STORM)) for _ in range(rng.randint(1, 8))]
        await asyncio.gather(asyncio.sleep(_STORM), *(self.suffer(*fault) for fault in plan))

    async def run_through(self, storm):
        loop, lives = asyncio.get_running_loop(), self._lives
        await asyncio.gather(*(node.start() for node in self.nodes))
        self.open.set()
        lives += [asyncio.create_task(person.live()) for person in self.people]
        lives.append(asyncio.create_task(self._watch()))
        await storm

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
        profiles = await asyncio.gather(*(person.profile() for person in self.people))
        self.oracle.audit([*filter(None, profiles)], [table for table, _ in self.tables()])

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
        world = World(seed, clock)
        loop.set_exception_handler(lambda _, context: world.oracle.find("error", context))
        with patch.multiple(logger, handlers=[world], propagate=False):
            await script(world)
        return world.oracle

    with (
        patch.multiple(secrets, token_bytes=entropy.randbytes, choice=entropy.choice),
        patch.object(random, "sample", entropy.sample),
        SimulatedClock(loop=loop) as clock,
        asyncio.Runner(loop_factory=lambda: loop) as runner,
    ):
        return runner.run(run())
