import os

import pytest

from belote_hub.bots import preparing
from belote_hub.bots.advice import REASONS
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.capacity import Capacity
from belote_hub.server.thinking.thinkers import Thinkers
from support.community import use_quick_experts
from support.deals import TOP_TRUMPS, rig_hands
from support.waiting import eventually
from support.wire import seat_table, whose_turn
from support.worker_jobs import load_when_told


async def test_a_hint_advises_and_unranks_a_solo_game_first(start_hub, sqlite_url, connect):
    player = await connect(await start_hub(sqlite_url))
    await player.ok("solo")
    turn = await player.until(lambda: player.my_turn)
    assert player.state["ranked"]
    assert await player.error("hint", turn=turn["number"] + 1) == "stale_turn"
    await player.ok("join", room=player.room)
    assert player.state["ranked"]

    await player.ok("hint", id="h", turn=turn["number"])
    hint = await player.frame("hint")
    assert not player.state["ranked"]
    assert (hint["id"], hint["turn"]) == ("h", turn["number"])
    assert hint["move"] in turn["legal"] and sorted(hint["values"]) == sorted(turn["legal"])
    assert hint["reasons"] and all(reason["code"] in REASONS for reason in hint["reasons"])
    assert set(hint["against"]) == set(turn["legal"]) & set(player.state["hand"]) - {hint["move"]}

    replies = [await player.ask("hint", id="again", turn=turn["number"]) for _ in range(20)]
    assert "rate_limited" in [reply.get("code") for reply in replies]
    await player.until(lambda: {**hint, "id": "again"} in player.frames)
    await player.move()


@pytest.mark.parametrize("coach", [False, True])
async def test_among_friends_the_coach_is_the_hosts_choice(start_hub, sqlite_url, connect, coach):
    hub = await start_hub(sqlite_url)
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players, target=1000, coach=coach)
    mover = await whose_turn(players)
    assert (mover.state["coach"], mover.state["ranked"]) == (coach, not coach)
    other = next(player for player in players if player is not mover)
    wanted = "not_your_turn" if coach else "coach_off"
    assert await other.error("hint", turn=mover.my_turn["number"]) == wanted


async def test_an_overloaded_hub_begins_no_ranked_game_with_bots(
    clock, start_hub, sqlite_url, connect, monkeypatch
):
    monkeypatch.setattr(Thinkers, "overloaded", True)
    hub = await start_hub(sqlite_url)
    player = await connect(hub)
    await player.ok("solo")
    assert (player.state["ranked"], player.state["unranked"]) == (False, "busy")
    assert await player.error("daily") == "bots_busy"
    await player.ok("quick")
    await clock.advance(8)
    await player.until(lambda: player.state["deal"])
    assert not player.state["ranked"]
    await seat_table([player, await connect(hub)], start=False, target=1000)
    assert await player.error("start") == "bots_busy"
    await player.ok("start", bots="basic")
    await seat_table([await connect(hub) for _ in range(4)], target=1000, bots="expert")


async def test_a_full_hub_unranks_new_solo_games_and_still_begins_the_daily(
    start_hub, sqlite_url, connect, monkeypatch
):
    use_quick_experts(monkeypatch)
    monkeypatch.setattr(Capacity, "has_room_for", lambda *_: False)
    hub = await start_hub(sqlite_url)
    player, friend = await connect(hub), await connect(hub)
    await player.ok("solo")
    assert player.state["unranked"] == "busy"
    await player.ok("daily")
    await player.until(lambda: player.state["day"] and player.state["ranked"])
    await seat_table([friend, await connect(hub)], target=1000, bots="expert")
    assert friend.state["ranked"]


async def test_the_first_compile_is_explained_on_the_console_and_at_the_table(
    start_hub, sqlite_url, connect, monkeypatch, tmp_path, caplog
):
    caplog.set_level("INFO")
    rig_hands(monkeypatch, TOP_TRUMPS)
    monkeypatch.setenv("COMPILE_GATE", str(tmp_path / "gate"))
    monkeypatch.setattr(preparing, "must_compile", os.getpid)
    monkeypatch.setattr(preparing, "load", load_when_told)
    monkeypatch.setattr(jobs, "warm_up", os.getpid)
    hub = await start_hub(sqlite_url)
    thinkers, percent = hub.hub.services.thinkers, preparing.PARTS["search"]
    thinkers.warm_up()
    await eventually(lambda: thinkers.compiling == percent)
    assert f"Compiling the experts: {percent}%" in caplog.text and hub.hub.healthy

    ranked, casual = await connect(hub), await connect(hub)
    await ranked.ok("solo")
    await casual.ok("solo", options={"target": 1})
    await casual.play()
    await ranked.move()
    await ranked.move()
    (told, *_) = await ranked.until(lambda: ranked.events("thinking"))
    assert told == {"event": "thinking", "seat": 1, "compiling": percent}
    assert len(ranked.events("card")) == 1, "a ranked game waits, where the other had `basic`"
