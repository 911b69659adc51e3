"""A club's evening: a Coinche contest, with chat at its tables and in its hall, through a storm."""

import asyncio
from itertools import count
from unittest.mock import patch

from belote_hub.rules import Options, replay
from belote_hub.server.community.chats import Chats
from belote_hub.server.live.clocks import wall_clock
from support.chaos.club import Results, check_standings
from support.simulation.people import Party, Person
from support.simulation.rules.chat import ASIDE, Chat
from support.simulation.rules.waiting import Progress

_LONGEST_CONTEST = 1200
_MOST_LINES = 90
"""A chat keeps a hundred."""
_LOST_RING = 15
"""Seconds in which a hub reads a quiet chat again."""


class Member(Person):
    """Goes wherever the contest says, chats, and now and then loses the connection."""

    def __init__(self, world, code, numbers):
        super().__init__(world, Party("contest", {}, {}), world.new_rng())
        self.rules, self.code, self._numbers = 2, code, numbers
        self._following = self._chatting_in = None

    async def sign_in(self):
        await self._connect()
        return self.socket

    async def live(self):
        self.socket.cut()
        await super().live()

    async def look(self, **fields):
        return await self.socket.insist("contest", contest=self.code, **fields)

    async def _step(self):
        socket, rng, state = self.socket, self.rng, self.socket.state
        if self._following is not socket:
            await socket.insist("chat", contest=self.code)
            self._following = socket
        if state and self._chatting_in != (socket, state["room"]):
            await socket.insist("chat")
            self._chatting_in = socket, state["room"]
        if not self._calm and rng.random() < self.world.weather.whims / 4:
            socket.cut(noticed_after=rng.choice([0, 25]))
            await asyncio.sleep(rng.choice([0, 0, 0, rng.uniform(5, 70)]))
        elif not self._calm and rng.random() < (0.4 if self.watching else 0.04):
            await self._say()
        elif state is None or state["phase"] == "over" or self.watching:
            await self._follow(await self.look())
            await asyncio.sleep(rng.uniform(1, 3))
        else:
            socket.stirred.clear()
            self.place = state["room"], state["claim"]
            await self._play_or_wait(state)

    async def _follow(self, contest):
        room, state = contest["you"]["room"], self.socket.state
        if room and not (state and state["room"] == room):
            await self.enter("join", room=room)

    async def _say(self):
        state, number = self.socket.state, next(self._numbers)
        if number < _MOST_LINES:
            at_table = state is not None and self.rng.random() < 0.6
            aside = at_table and state["seat"] is None and state["phase"] == "playing"
            text = f"{ASIDE if aside else 'line'} {number}"
            where = {} if at_table else {"contest": self.code}
            await self.socket.insist("say", text=text, key=str(number), **where)


class Organiser(Member):
    """Draws each round as soon as it can be, and watches the first table."""

    async def _follow(self, contest):
        self.watching, state = True, self.socket.state
        if contest["phase"] in ("entering", "between"):
            await self.socket.ask("contest_round", contest=self.code, round=contest["round"] + 1)
        elif (room := contest["tables"][0]["room"]) != (state and state["room"]):
            await self.enter("watch", room=room)


async def _in_this_thread(function, *arguments):
    return function(*arguments)


async def club(world, pairs=None):
    chat = Chat(world.oracle)
    # The other rules are about seats and games that people choose for themselves.
    world.oracle.rules = [chat, Progress(world.oracle)]
    world.people = []
    # A thread has no virtual clock.
    with patch.object(asyncio, "to_thread", _in_this_thread):
        await world.run_through(_evening(world, chat, pairs or world.rng.randint(2, 5)))


async def _evening(world, chat, pairs):
    weather, oracle = world.weather, world.oracle
    # In fair weather, because a lost tail could otherwise take back the guests themselves.
    trouble, weather.trouble = weather.trouble, 0
    code, people = await _open(world, pairs)
    weather.trouble = trouble
    for person in people:
        world.add_person(person)
    await world.storm()

    weather.calm, weather.trouble = True, 0
    await asyncio.sleep(_LOST_RING)
    over = await world.until(lambda: oracle.contest(world.memory, code).ended, _LONGEST_CONTEST)
    oracle.require("contest ends", over, f"{code} is stuck")
    if over:
        await asyncio.sleep(_LOST_RING)
        await _check_standings(world, Member(world, code, None))
        chats = Chats(next(node.line for node in world.nodes if node.up), wall_clock)
        chat.compare({log: await chats.lines(log) for log in chat.logs})


async def _open(world, pairs):
    rng, numbers = world.rng, count()
    boss = Organiser(world, None, numbers)
    options = Options.preset(rng.choice(["coinche", "contree"]), deals=rng.choice([1, 1, 2]))
    format = {"rounds": rng.randint(2, 3), "clock": 10}
    made = await (await boss.sign_in()).insist(
        "contest_create", name="Friday", options=options.to_dict(), format=format
    )
    code = boss.code = made["contest"]
    members = [Member(world, code, numbers) for _ in range(2 * pairs)]
    for one, other in zip(members[::2], members[1::2], strict=True):
        entry = await (await one.sign_in()).insist("contest_enter", contest=code)
        await (await other.sign_in()).insist("contest_enter", contest=code, invite=entry["invite"])
    return code, [boss, *members]


async def _check_standings(world, visitor):
    socket = await visitor.sign_in()
    last = (await visitor.look())["round"]
    rounds = [await visitor.look(round=number) for number in range(1, last + 1)]
    ids = [table["game"] for state in rounds for table in state["tables"]]
    games = {id: replay((await socket.insist("game", game=id))["record"]) for id in ids}
    socket.cut()
    wrong = check_standings(Results(rounds, games))
    world.oracle.require("standings", not wrong, wrong)
    rooms = [table.code for table, _ in world.tables()]
    world.oracle.require("one room", len(rooms) <= len(games), f"{rooms} for {len(games)} games")
