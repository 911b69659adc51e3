"""Turn clocks, stand-ins and hosts."""

import asyncio

import pytest

from support.waiting import eventually
from support.wire import make_moves, seat_table, whose_turn


@pytest.fixture
async def four(hub, connect):
    return [await connect(hub) for _ in range(4)]


def seat_of(player, viewer):
    return viewer.state["seats"][player.state["seat"]]


def auto_moves(viewer):
    return [event["seat"] for event in viewer.events() if event.get("auto")]


async def others_move_until_turn_of(player, players):
    while await whose_turn(players) is not player:
        await make_moves(players, 1)


async def test_illegal_moves_and_reconnecting_leave_the_deadline(clock, hub, connect, four):
    room = await seat_table(four, visibility="public")
    mover = await whose_turn(four)
    turn = mover.my_turn
    assert turn["deadline"] == (await mover.ok("ping"))["now"] + 30_000
    await clock.advance(5)
    assert await mover.error("move", turn=turn["number"], move="7S") == "illegal_move"
    await mover.cut()
    back = await connect(hub, token=mover.token)
    await back.ok("join", room=room, resume=mover.state["claim"])
    await back.ok("join", room=room)
    assert back.my_turn == turn
    assert await back.error("pause", paused=True) == "not_allowed"


async def test_a_bot_plays_a_late_turn_and_stands_in_after_two(clock, hub, four):
    room = await seat_table(four, visibility="public", target=5000)
    late = await whose_turn(four)
    for timeouts in (1, 2):
        await others_move_until_turn_of(late, four)
        assert not seat_of(late, late)["stand_in"]
        await clock.advance(29)
        assert len(auto_moves(late)) == timeouts - 1
        await clock.advance(1)
        await late.until(lambda timeouts=timeouts: len(auto_moves(late)) >= timeouts)
    assert seat_of(late, late)["stand_in"]

    others = [player for player in four if player is not late]
    await make_moves(others, 8)
    assert len(auto_moves(late)) > 2
    assert set(auto_moves(others[0])) == {late.state["seat"]}
    await late.ok("join", room=room)
    await others[0].until(lambda: not seat_of(late, others[0])["stand_in"])


async def test_a_move_of_ones_own_forgives_a_timeout(clock, hub, four):
    await seat_table(four, visibility="public", target=5000)
    late = await whose_turn(four)
    for timeouts in (1, 2):
        await clock.advance(31)
        await late.until(lambda timeouts=timeouts: len(auto_moves(late)) == timeouts)
        assert not seat_of(late, late)["stand_in"]
        await others_move_until_turn_of(late, four)
        await make_moves(four, 1)
        await others_move_until_turn_of(late, four)


@pytest.mark.parametrize("how", ["leaves", "goes offline"])
async def test_when_a_player_goes_for_good_the_other_three_finish(clock, hub, four, how):
    await seat_table(four, visibility="public", clock=600)
    gone, *others = four
    await (gone.ok("leave") if how == "leaves" else gone.cut())
    await others[0].until(lambda: not seat_of(gone, others[0])["online"])
    assert seat_of(gone, others[0])["stand_in"] == (how == "leaves")
    await clock.advance(44)
    assert seat_of(gone, others[0])["stand_in"] == (how == "leaves")
    await clock.advance(1)
    await asyncio.gather(*(player.play() for player in others))
    assert seat_of(gone, others[0])["player"] == gone.player
    assert set(auto_moves(others[0])) == {0}


async def test_people_who_return_to_an_empty_table_get_one_fresh_clock(clock, hub, connect):
    player = await connect(hub)
    room = await seat_table([player], visibility="public")
    number = (await player.until(lambda: player.my_turn))["number"]

    async def come_back_much_later(gone):
        await gone.close()
        await eventually(lambda: len(hub.hub.rooms) == 0)
        await clock.advance(60)
        back = await connect(hub, token=gone.token)
        await back.ok("join", room=room)
        return back

    player = await come_back_much_later(player)
    deadline = (await player.until(lambda: player.events("clock")))[0]["deadline"]
    assert deadline == clock.now() + 30_000
    assert player.my_turn["number"] == number

    player = await come_back_much_later(player)
    await player.until(lambda: auto_moves(player))
    assert not player.events("clock")


async def test_friends_have_no_clock_and_choose_between_waiting_and_a_stand_in(clock, hub, four):
    await seat_table(four, target=5000)
    idle = await whose_turn(four)
    friend, seat = next(player for player in four if player is not idle), idle.state["seat"]
    assert idle.my_turn["deadline"] is None
    assert await friend.error("stand_in", seat=seat) == "not_idle"
    await clock.skip(86_400)
    await clock.advance(30)
    await friend.ok("join", room=friend.room)
    assert friend.state["deal"]["bids"] == []

    await friend.ok("stand_in", seat=seat)
    await friend.until(lambda: auto_moves(friend))
    await friend.ok("stand_in", seat=seat, on=False)
    await idle.until(lambda: len(idle.events("seat")) >= 2 and not seat_of(idle, idle)["stand_in"])

    await idle.cut()
    await friend.until(lambda: not seat_of(idle, friend)["online"])
    await friend.ok("stand_in", seat=seat)


async def test_any_friend_may_pause_a_chosen_clock(clock, hub, four):
    await seat_table(four, clock=20)
    await four[3].ok("pause", paused=True)
    await four[0].until(lambda: four[0].state["paused"])
    assert four[0].state["turn"]["deadline"] is None
    await clock.skip(3600)
    await four[1].ok("pause", paused=False)
    deadline = await four[0].until(lambda: four[0].state["turn"]["deadline"])
    assert deadline == clock.now() + 20_000
    assert four[0].state["deal"]["bids"] == []


async def test_a_solo_game_waits_for_days_even_after_leaving(clock, hub, connect):
    player = await connect(hub)
    room = await seat_table([player])
    turn = await player.until(lambda: player.my_turn)
    await player.ok("leave")
    await clock.skip(3 * 86_400)
    assert (await player.ok("hello"))["rooms"] == [room]
    await player.ok("join", room=room)
    assert (player.my_turn, player.state["host"]) == (turn, player.player)


async def test_the_host_who_went_to_send_the_link_is_host_hours_later(clock, hub, connect):
    host, friend = await connect(hub), await connect(hub)
    room = await seat_table([host], start=False)
    await host.cut()
    await eventually(lambda: len(hub.hub.rooms) == 0)
    await clock.skip(3 * 3600)
    await friend.ok("join", room=room)
    await clock.advance(59)
    assert await friend.error("start") == "not_host"

    await clock.advance(1)
    await friend.until(lambda: friend.state["host"] == friend.player)
    back = await connect(hub, token=host.token)
    await back.ok("join", room=room, resume=host.state["claim"])
    assert back.state["host"] == host.player


async def test_a_stranger_who_vanishes_from_a_waiting_room_loses_the_seat(clock, hub, connect):
    host, stranger = await connect(hub), await connect(hub)
    await seat_table([host, stranger], start=False, visibility="public")
    await stranger.cut()
    await host.until(
        lambda: host.state["seats"][1]["name"] and not host.state["seats"][1]["online"]
    )
    await clock.advance(46)
    await host.until(lambda: host.state["seats"][1]["name"] is None)


async def test_a_public_table_always_has_a_clock(hub, connect):
    host = await connect(hub)
    await seat_table([host], start=False, visibility="public", clock=0)
    await host.ok("configure", settings={"clock": 0})
    assert host.state["settings"]["clock"] == 30


async def test_pausing_does_not_hide_that_a_player_is_idle(clock, hub, four):
    await seat_table(four, clock=20)
    idle = await whose_turn(four)
    for _ in range(2):
        await clock.advance(16)
        await idle.ok("pause", paused=True)
        await idle.ok("pause", paused=False)
    await next(p for p in four if p is not idle).ok("stand_in", seat=idle.state["seat"])


async def test_a_ranked_seat_is_not_given_away_the_moment_a_socket_drops(clock, hub, connect, four):
    host, accomplice = four[0], await connect(hub)
    room = await seat_table(four, target=1000)
    await four[1].cut()
    await host.until(lambda: not host.state["seats"][1]["online"])
    await host.ok("stand_in", seat=1)
    await accomplice.ok("knock", room=room, seat=1)
    assert await host.error("admit", player=accomplice.player) == "not_idle"
    await clock.advance(46)
    await host.ok("admit", player=accomplice.player)
    await host.ok("join", room=room)
    assert host.state["ranked"]


async def test_somebody_unseated_while_offline_resumes_into_a_free_seat(clock, hub, connect):
    host, away = await connect(hub), await connect(hub)
    room = await seat_table([host, away], start=False, visibility="public")
    await away.cut()
    await host.until(lambda: host.events("seat") and not host.state["seats"][1]["online"])
    await clock.advance(46)
    await host.until(lambda: host.state["seats"][1]["name"] is None)
    back = await connect(hub, token=away.token)
    assert (await back.ok("join", room=room, resume=away.state["claim"]))["seat"] == 1
