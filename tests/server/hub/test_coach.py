import pytest

from belote_hub.bots.advice import REASONS
from belote_hub.server.thinking.thinkers import Thinkers
from support.wire import seat_table, whose_turn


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


async def test_an_overloaded_hub_admits_no_ranked_game_with_bots(
    clock, start_hub, sqlite_url, connect, monkeypatch
):
    monkeypatch.setattr(Thinkers, "overloaded", True)
    hub = await start_hub(sqlite_url)
    player = await connect(hub)
    assert await player.error("solo") == "bots_busy"
    assert await player.error("daily") == "bots_busy"
    await player.ok("quick")
    await clock.advance(8)
    await player.until(lambda: player.state["deal"])
    assert not player.state["ranked"]
    await player.ok("create")
    assert await player.error("start") == "bots_busy"
    await player.ok("start", bots="basic")
    await seat_table([await connect(hub) for _ in range(4)], target=1000, bots="expert")
