from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from belote_hub.protocol.errors import Refusal
from belote_hub.protocol.requests import Move
from belote_hub.server.community import chats
from belote_hub.server.contest import tables
from belote_hub.server.hub import hub
from belote_hub.server.hub.handlers import playing
from belote_hub.server.hub.rooms import room
from belote_hub.server.live.heartbeat import Heartbeat
from belote_hub.server.live.registry import Registry
from belote_hub.server.live.scheduler import Scheduler
from belote_hub.server.table import chatting
from belote_hub.server.table.events import tell
from belote_hub.server.table.state import TableState
from support.simulation.club import club
from support.simulation.evening import evening
from support.simulation.store import Memory
from support.simulation.tricks import TRICKS
from support.simulation.world import simulate


def test_no_seed_breaks_an_invariant():
    counts = Counter()
    for seed in range(12):
        oracle = simulate(seed)
        assert oracle.findings == [], f"scripts/chaos simulate --first {seed} --seeds 1"
        counts += oracle.counts
    met = {"restart_hub", "drop_tail", "outage", "unavailable", "timeouts", "Voted", "Settled"}
    assert met <= set(counts)


def test_no_evening_breaks_a_promise():
    counts = Counter()
    for seed in range(6):
        oracle = simulate(seed, evening)
        assert oracle.findings == [], f"scripts/chaos simulate --first {seed} --seeds 1"
        counts += oracle.counts
    assert counts["ranked games of several"]
    assert sum(name.startswith("trick ") for name in counts) > len(TRICKS) / 2


def test_a_clubs_evening_ends_with_true_standings_and_every_line():
    oracle = simulate(0, partial(club, pairs=2))
    assert oracle.findings == []
    checks = {"standings", "one room", "aside", "line kept", "line heard", "other cards"}
    assert {f"check {name}" for name in checks} <= set(oracle.counts)


def test_a_pair_whose_arrival_a_failover_took_back_does_not_forfeit():
    oracle = simulate(52, club)
    assert oracle.counts["drop_tail"] and oracle.findings == []


def test_a_hub_that_spoils_a_clubs_evening_is_found_out(monkeypatch):
    monkeypatch.setattr(chatting, "aside_during", lambda *_: None)
    monkeypatch.setattr(chats, "KEPT_LINES", 1)
    report = tables.Outcome
    monkeypatch.setattr(tables, "Outcome", lambda game, _, *rest: report(game, (1, 2), *rest))

    found = dict(simulate(0, partial(club, pairs=2)).findings)

    assert {"aside", "line kept", "standings"} <= set(found)


def tell_with(change):
    return lambda *arguments: change(tell(*arguments), arguments[1])


def without_tricks(broadcast, table):
    public, private = broadcast
    return [event for event in public if event["event"] != "trick"], private


def with_the_deck(broadcast, table):
    deck = {"event": "thinking", "deck": table.deal and table.deal.deck}
    public, private = broadcast
    return [*public, deck], private


async def say_ok_to_any_move(*arguments, move=playing.move):
    with suppress(Refusal):
        await move(*arguments)


SABOTAGE = {
    "lost": (hub, "ROUTES", {**hub.ROUTES, Move: say_ok_to_any_move}),
    "clock": (TableState, "deadline", property(lambda table: table.since + 100)),
    "stuck": (Scheduler, "_begin", lambda *_: None),
    "fork": (Memory, "accepts", lambda *_: True),
    "view": (room, "tell", tell_with(without_tricks)),
    "leak": (room, "tell", tell_with(with_the_deck)),
    "leftover": (Registry, "free", lambda *_: None),
    "presence": (Heartbeat, "is_alive", lambda self, hub: hub == self.hub_id),
}


@pytest.mark.parametrize("kind", SABOTAGE)
def test_a_sabotaged_hub_is_found_out(kind, monkeypatch):
    monkeypatch.setattr(*SABOTAGE[kind])

    assert any(kind in dict(simulate(seed).findings) for seed in range(10))
