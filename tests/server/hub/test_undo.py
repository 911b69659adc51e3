"""Taking a move back."""

import copy

import pytest

from belote_hub.client import Client
from belote_hub.rules import replay
from belote_hub.server.timings import Timings
from support.community import open_short_daily, use_quick_experts
from support.deals import TOP_TRUMPS, rig_hands
from support.wire import seat_table, whose_turn

NO_PAUSES = Timings(bot_pause=0, trick_pause=0, thrown_in_pause=0)


@pytest.fixture(autouse=True)
def quick_experts(monkeypatch):
    use_quick_experts(monkeypatch)


async def undo(player):
    undos = player.state["undos"]
    await player.ok("undo", undos=undos)
    await player.until(lambda: player.state["undos"] == undos + 1)


def position(state):
    return state["deal"], state["hand"], state["sheet"], state["totals"], state["turn"]["legal"]


async def test_undo_unranks_and_goes_back_while_seq_and_turn_rise(hub, connect, monkeypatch):
    rig_hands(monkeypatch, TOP_TRUMPS)
    player, watcher = await connect(hub), await connect(hub)
    await player.ok("solo")
    await player.until(lambda: player.my_turn)
    await watcher.ok("watch", room=player.room)
    assert await player.error("undo", undos=0) == "nothing_to_undo"
    assert player.state["ranked"]
    before = copy.deepcopy(player.state)
    await player.move()
    await player.move()
    stale = (await player.until(lambda: player.my_turn))["number"]

    await undo(player)
    assert (len(player.state["hand"]), player.state["deal"]["tricks"]) == (8, [])
    assert (player.state["ranked"], player.state["unranked"]) == (False, "undo")
    await player.ok("undo", undos=0)
    await player.ok("ping")
    assert player.state["deal"]["taker"] == 0, "a repeat does nothing"
    assert await player.error("move", turn=stale, move="JH") == "stale_turn"

    await undo(player)
    assert position(player.state) == position(before)
    assert player.my_turn["number"] > stale
    seqs = [frame["seq"] for frame in player.frames if "seq" in frame]
    assert seqs == sorted(seqs)
    await watcher.until(lambda: watcher.state["undos"] == 2)
    assert (watcher.state["deal"], watcher.state["hand"]) == (player.state["deal"], [])
    assert "legal" not in watcher.state["turn"]


async def test_a_scored_deal_is_taken_back_on_any_hub(start_hub, store_url, connect, monkeypatch):
    rig_hands(monkeypatch, TOP_TRUMPS)
    hub = await start_hub(store_url, pace=1, timings=NO_PAUSES)
    player = await connect(hub)
    await player.ok("solo")
    await player.play(stop=lambda state: state["awaiting"])
    await undo(player)
    assert (player.state["sheet"], player.state["totals"]) == ([], [0, 0])
    assert len(player.my_turn["legal"]) > 1, "it goes back past a forced last card"
    undone = position(player.state)
    await hub.stop()
    again = await connect(await start_hub(store_url), token=player.token)
    await again.ok("join", room=player.room)
    assert position(again.state) == undone


async def test_a_game_with_undos_is_verified_and_replays(start_hub, sqlite_url):
    hub, undone = await start_hub(sqlite_url), 0
    async with Client(hub.url) as client:
        table = await client.solo({"target": 200}, bots="basic")
        while undone < 3:
            await client.wait_for(lambda table: table.legal)
            await client.move(table.legal[-1])
            await client.undo()
            undone += 1
            await client.move(table.legal[0])
        await client.play(lambda view: view.legal[-1])
        assert await client.verify()
        assert replay(await client.record()).totals == table.totals


async def test_there_is_no_undo_in_the_daily_or_among_people(start_hub, sqlite_url, connect):
    await open_short_daily(sqlite_url)
    hub = await start_hub(sqlite_url)
    player = await connect(hub)
    await player.ok("daily")
    await player.frame("snapshot")
    await player.move()
    assert not {"undo", "concede"} & set(player.state["allows"])
    assert await player.error("undo", undos=0) == "not_allowed"
    assert await player.error("concede", game=player.state["game"]) == "not_allowed"
    friends = [await connect(hub) for _ in range(2)]
    await seat_table(friends)
    await (mover := await whose_turn(friends)).move()
    assert await mover.error("undo", undos=0) == "not_allowed"
