"""Claiming the rest, at a table of four people."""

import copy

import pytest

from belote_hub.rules import replay
from belote_hub.server.community import analysis
from support.deals import TOP_TRUMPS, rig_hands
from support.wire import make_moves, seat_table, whose_turn


@pytest.fixture
async def players(start_hub, sqlite_url, connect, monkeypatch):
    """South has taken, and is on lead with four trumps to draw."""
    rig_hands(monkeypatch, TOP_TRUMPS)
    hub = await start_hub(sqlite_url)
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players, target=1, clock=30)
    await make_moves(players, 1)
    return players


async def test_a_sure_claim_plays_the_deal_out_and_is_nobodys_timeout(players):
    south, east, *_ = players
    assert "claim" not in south.my_turn, "one opponent might hold all four trumps"
    assert await south.error("claim", turn=south.my_turn["number"]) == "not_allowed"
    await make_moves(players, 1, lambda legal: "JH")
    await make_moves(players, 3)
    turn = (await whose_turn(players)).my_turn
    assert turn["claim"] is True and all("claim" not in p.state["turn"] for p in players[1:])
    assert await east.error("claim", turn=turn["number"]) == "not_your_turn"
    await south.ok("join", room=south.room)
    assert south.my_turn == turn

    told = len(east.events())
    await south.ok("claim", turn=turn["number"])
    assert await south.error("claim", turn=turn["number"]) == "stale_turn"
    await east.until(lambda: east.state["phase"] == "over")
    events = east.events()[told:]
    assert events[0] == {"event": "claim", "seat": 0}
    assert sum(event["event"] == "card" for event in events) == 28
    assert not [event for event in events if event["event"] == "turn" or "auto" in event]

    record = (await east.ok("record", room=east.room))["record"]
    (deal,) = record["deals"]
    assert (deal["claimed"], "auto" in deal) == (5, False)
    game = replay(record)
    assert game.scores[0].capot == 0 and list(game.totals) == east.state["totals"]
    assert [d.index_in_deal for d in analysis.decisions(record, game, 1)] == [2]
    summary = (await east.ok("game", game=record["game"]))["summary"]
    assert not any(seat["gone"] for seat in summary["seats"])
    folded = copy.deepcopy(east.state)
    await east.ok("join", room=east.room)
    assert east.state == folded
