"""Clocks, ready-made games and a dying store, for the tests of what outlasts a room."""

import asyncio
import random
import secrets
import time

from msgspec.structs import replace

from belote_hub.bots import make_bot
from belote_hub.rules import Options
from belote_hub.server.community import calendar
from belote_hub.server.community.days import Days
from belote_hub.server.store.contents import Key, Scores
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.opening import open_store
from belote_hub.server.table import dealing, playing, starting
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.result import Result
from belote_hub.server.table.setup import new_table
from belote_hub.server.table.state import Settings, Sitter
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.thinkers import Thinkers
from support.waiting import eventually


async def open_short_daily(store_url, target=100, now=lambda: int(1000 * time.time())):
    """Makes today's Daily a short game, for every hub on this store. Call it before any plays."""
    store = await open_store(store_url)
    try:
        await Days(store, now, target).open(calendar.day_at(now()))
    finally:
        await store.close()


def use_quick_experts(monkeypatch):
    """For tests about something else: `basic` plays for the expert, in this process."""

    async def choose(_, level, view, seed, **options):
        return jobs.choose("basic", view, seed)

    async def background(_, function, *arguments):
        await asyncio.sleep(0)
        if function is jobs.choose:
            return jobs.choose("basic", *arguments[1:])
        return function(*arguments)

    monkeypatch.setattr(Thinkers, "choose", choose)
    monkeypatch.setattr(Thinkers, "background", background)


def played_game(seed=1, target=1000, level="random", options=None):
    """A game among four people who play as that bot would, as the table hands it over."""
    rng, bot = random.Random(seed), make_bot(level)
    table = new_table("friends", "0", "", options or Options(target=target), Settings())
    table = replace(table, code="K7MQ2X", seats=tuple(Sitter("", str(n)) for n in range(4)))
    randomness = starting.Randomness("", f"{seed:064x}", "")
    presence = NOBODY._replace(online=frozenset("0123"))
    table = starting.start(table, table.settings, randomness, presence, 0).apply(table, 0)
    while table.phase != "over":
        if table.turn is None:
            table = dealing.next_deal(table.match).apply(table, 0)
        move = bot.choose(table.view(table.turn), rng)
        table = playing.move(table, str(table.turn), table.turn_number, move, False).apply(table, 0)
    return Result.of(table)


def recast(result, players, ended, **changes):
    """The same game under a new id, with these players; None is a bot."""
    seats = tuple(Sitter("Anybody", p) if p else Sitter("Bot", level="expert") for p in players)
    changes = {"id": secrets.token_hex(10), "players": seats, "ended": ended, **changes}
    return replace(result, match=replace(result.match, **changes))


def opening_of(result):
    return replace(result, match=replace(result.match, played=(), ended=None, winner=None))


class Mortal:
    """A hub's view of a store. The hub dies after `calls` calls; `rng` delays each at random."""

    def __init__(self, store, calls=None, rng=None):
        self.calls = []
        self._store, self._most, self._rng = store, calls, rng

    def __getattr__(self, name):
        async def call(*arguments, **options):
            if self._rng:
                await asyncio.sleep(self._rng.choice([0, 0, 0.001, 0.004]))
            if len(self.calls) == self._most:
                raise Unavailable("the hub is dead")
            self.calls.append(name)
            return await getattr(self._store, name)(*arguments, **options)

        return call


async def contents(store):
    """Each key's value and each set's members, by name."""
    found = {}
    async for items in store.dump():
        for item in items:
            if isinstance(item, Key):
                found[item.name] = item.value
            elif isinstance(item, Scores):
                found.setdefault(item.name, []).extend(member for member, _ in item.members)
    return found


async def expire(hub, code, clock):
    """Ends a room's life in the store now, once the hub has let go of it."""
    store, log = hub.hub.services.store, f"room:{code}"
    await eventually(lambda: all(room.code != code for room in hub.hub.rooms))
    [head] = await store.heads([log])
    await store.swap_note(log, head.note, head.note, ttl=0.001)
    await clock.skip(0.002)
    assert not (await store.heads([log]))[0].id
