"""A room's whole life as table changes, with no hub."""

import random
from types import SimpleNamespace

from msgspec.structs import replace

from belote_hub.protocol.requests import Configure
from belote_hub.rules import Options, shuffle
from belote_hub.server.table import absence, dealing, playing, seating, setup, starting
from belote_hub.server.table.changes import Dealt, Opened
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.result import settled
from belote_hub.server.table.state import Settings
from support.records import random_move

PRESENCE = NOBODY._replace(online=frozenset({"a", "b"}), offering=frozenset({"a"}))
SAME_CLOCK = SimpleNamespace(monotonic=int)
"""For `next_due`: a hub whose monotonic clock agrees with the wall clock."""
RANDOMNESS = starting.Randomness("game", "ab" * 32, "key")


def online(players):
    return NOBODY._replace(online=frozenset(players))


def seated(players, kind="friends", options=None, **settings):
    """A waiting table. Each letter of `players` is a person, from South on; the first made it."""
    first, *others = players
    table = setup.new_table(kind, first, first, options or Options(), Settings(**settings))
    for player in others:
        table = seating.sit(table, player, player, seating.Arrival()).apply(table, 0)
    return table


def started(table, here="abcd"):
    """The host starts a game, with the players who are `here` online, or with that presence."""
    presence = online(here) if isinstance(here, str) else here
    start = starting.start(table, table.settings, RANDOMNESS, presence, 0, starter=table.host)
    return start.apply(table, 0)


def dealt(table, first_turn):
    table = started(table)
    return Dealt((first_turn - 1) % 4, dealing.next_deal(table.match).deck).apply(table, 0)


def opened(**options):
    table = setup.new_table("friends", "a", "Ana", Options(**options), Settings(clock=30))
    return replace(table, code="K7MQ2X")


def evening(table, seed, games=2):
    """Yields (table before, change, time), with every kind of change but `Unranked`, `Renamed`."""
    rng, at = random.Random(seed), 1_800_000_000_000

    def steps():
        yield Opened()
        yield seating.sit(table, "b", "Bé", seating.Arrival(2))
        yield setup.configure(table, "a", Configure(options={"undertrump": seed % 2 == 0}))
        for game in range(games):
            yield starting.agree(table, "b", table.terms)
            randomness = starting.Randomness(f"game{game}", f"{rng.getrandbits(256):064x}", "key")
            yield starting.start(table, table.settings, randomness, PRESENCE, at)
            yield dealing.promise(table, "a", randomness.game, shuffle.promise("a" * 32))
            yield dealing.reveal(table, "a", randomness.game, "a" * 32)
            while table.phase == "playing":
                yield from play()
            yield settled(table)
            yield starting.vote_rematch(table, "a", randomness.game, None)

    def play():
        if table.awaiting and rng.random() < 0.7:
            yield playing.ready(table, table.player_at(table.awaiting[0]), table.deal_number)
        elif table.turn is None:
            yield dealing.next_deal(table.match)
        elif rng.random() < 0.02:
            yield absence.pause(table, "a", not table.paused, None, 0)
        else:
            player, legal = table.player_at(table.turn), table.deal.legal
            move = random_move(rng, legal)
            if player and table.match.coach:
                yield playing.hint(table, player, table.turn_number)
            if player and rng.random() < 0.8:
                yield playing.move(table, player, table.turn_number, move, True)
            else:
                yield playing.bot_move(table, move, timed_out=bool(player), paced=True)

    for change in steps():
        if change is not None:
            at += 1000
            yield table, change, at
            table = change.apply(table, at)
