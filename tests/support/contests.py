"""Contests with no hub, and with bare clients."""

import asyncio
import random
from itertools import count

from msgspec import convert

from belote_hub.protocol import contests as requests
from belote_hub.server.contest import entering, log, setup
from belote_hub.server.contest.changes import Called, Created, Drawn, Reported
from belote_hub.server.contest.draw import draw_round
from belote_hub.server.contest.standings import standings
from belote_hub.server.contest.state import Outcome
from belote_hub.server.timings import Timings
from support.waiting import eventually

SELDOM = Timings(heartbeat=20, lease=160, check=10, ping_after=600, silent_after=900)
"""Players wait as long as ever, but a hub's own chores are rare, so that minutes pass quickly."""


class Paper:
    """A contest whose results are written in by hand. Its organiser is `boss`."""

    def __init__(self, entrants=0, seed=0, **format):
        request = {"name": "Friday", "format": {"rounds": 10, **format}}
        self.contest = setup.new_contest("boss", "Boss", convert(request, requests.ContestCreate))
        self.rng, self.entries, self._people = random.Random(seed), [], count(1)
        self.commit(Created())
        for _ in range(entrants):
            self.add()

    def commit(self, change):
        if change is not None:
            body = log.body_for(len(self.entries) + 1, self.contest, change, len(self.entries))
            self.entries.append(body)
            self.contest = log.apply(self.contest, body)
        return change

    def ticket(self):
        return entering.Ticket(self.rng.getrandbits(48), f"{self.rng.getrandbits(64):016x}")

    def enter(self, player, **fields):
        request = requests.ContestEnter("", **fields)
        self.commit(entering.enter(self.contest, player, player.title(), request, self.ticket()))
        return self.contest.entrant_of(player)

    def add(self):
        """A complete entrant."""
        entrant = self.enter(f"p{next(self._people)}")
        if not self.contest.is_melee:
            entrant = self.enter(f"p{next(self._people)}", invite=entrant.invite)
        return entrant

    def withdraw(self, entrant):
        self.commit(entering.withdraw(self.contest, "boss", entrant))

    def draw(self):
        round = draw_round(self.contest, self.rng, lambda: f"R{self.rng.getrandbits(32)}")
        self.begin(round)
        return round

    def begin(self, round):
        self.commit(Drawn(round))
        self.commit(Called())

    def report(self, table, totals=None, **outcome):
        totals = totals or (self.rng.randrange(2000), self.rng.randrange(2000))
        self.commit(Reported(table, Outcome("game", totals, **outcome)))

    def finish_round(self):
        for number, table in enumerate(self.contest.rounds[-1].tables, 1):
            if table.outcome is None:
                self.report(number)

    def rows(self):
        return {r.entrant.id: (r.points, r.wins, r.conceded) for r in standings(self.contest)}

    def order(self):
        return [row.entrant.id for row in standings(self.contest)]


class Concours:
    """A contest on a hub, with a bare client for its organiser and for each player."""

    def __init__(self, guest):
        self.guest, self.people = guest, {}

    async def open(self, entrants, options=None, **format):
        self.boss = await self.guest(name="Boss")
        options = options or {"deals": 1}
        made = await self.boss.ok("contest_create", name="Friday", options=options, format=format)
        self.code, self.melee = made["contest"], format.get("entry") == "melee"
        for _ in range(entrants):
            await self.add()
        return self

    async def person(self):
        wire = await self.guest(name=f"P{len(self.people) + 1}")
        self.people[wire.player] = wire
        return wire

    async def add(self):
        """The id of a new, complete entrant."""
        entry = await self.ok(await self.person(), "contest_enter")
        if not self.melee:
            fields = {"entrant": entry["entrant"], "invite": entry["invite"]}
            await self.ok(await self.person(), "contest_enter", **fields)
        return entry["entrant"]

    async def helper(self):
        await self.ok(wire := await self.person(), "contest_help")
        return wire

    async def ok(self, wire, kind, **fields):
        return await wire.ok(kind, contest=self.code, **fields)

    async def error(self, wire, kind, **fields):
        return await wire.error(kind, contest=self.code, **fields)

    async def state(self, wire=None, **fields):
        return await self.ok(wire or self.boss, "contest", **fields)

    async def draw(self, round=1):
        await self.ok(self.boss, "contest_round", round=round)
        return (await self.state())["tables"]

    async def order(self, action, table=1, round=1):
        await self.ok(self.boss, "contest_table", round=round, table=table, action=action)

    async def table(self, number=1):
        return (await self.state())["tables"][number - 1]

    async def until_over(self, number=1):
        async def over():
            table = await self.table(number)
            return table["over"] and table

        return await eventually(over)

    async def rows(self):
        return {row["entrant"]: row for row in (await self.state())["standings"]}

    async def seat(self, table, seats=range(4)):
        """The players of these seats come to the table."""
        wires = [self.people[table["seats"][seat]] for seat in seats if table["seats"][seat]]
        for wire in wires:
            await wire.ok("join", room=table["room"])
        return wires

    async def play(self, wires):
        await asyncio.gather(*(wire.play() for wire in wires))
        await wires[0].until(lambda: wires[0].state["fairness"]["secret"])

    async def play_round(self, round=1):
        for table in await self.draw(round):
            await self.play(await self.seat(table))
        return await self.state()
