"""The wall clock is set back an hour, and every wait lasts as long as it would have."""

import pytest

from support.waiting import eventually
from support.wire import make_moves, seat_table, whose_turn

AN_HOUR_AGO = "2030-05-15 11:00"


@pytest.fixture
async def four(clock, hub, connect):
    return [await connect(hub) for _ in range(4)]


def auto_moves(viewer):
    return [event for event in viewer.events() if event.get("auto")]


async def happens_after(clock, seconds, viewer, condition):
    await clock.advance(seconds - 0.5)
    assert not condition()
    await clock.advance(0.5)
    await viewer.until(condition)


async def test_a_running_clock_keeps_its_length_and_so_does_the_next(clock, hub, connect, four):
    room, viewer = await seat_table(four, visibility="public", target=5000), four[0]
    await clock.advance(10)
    clock.set(AN_HOUR_AGO)
    await (await connect(hub)).ok("watch", room=room)  # Now the hub plans again.
    await happens_after(clock, 20, viewer, lambda: len(auto_moves(viewer)) == 1)
    await happens_after(clock, 30, viewer, lambda: len(auto_moves(viewer)) == 2)
    assert not viewer.events("clock")


async def test_a_bot_moves_after_a_restart(clock, start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, pace=10)
    player = await connect(hub)
    room = await seat_table([player], target=5000)
    opens = player.my_turn
    if opens:
        await player.move(lambda legal: "pass")
    await hub.stop()
    clock.set(AN_HOUR_AGO)

    back = await connect(await start_hub(sqlite_url, pace=10), token=player.token)
    await back.ok("join", room=room)
    pause = 9 if opens else 19  # A bot waits longer before a deal's first bid.
    await happens_after(clock, pause, back, lambda: back.events("bid"))


async def test_somebody_who_is_offline_gets_a_stand_in_on_time(clock, hub, four):
    await seat_table(four, visibility="public", clock=600)
    gone, viewer, *_ = four
    clock.set(AN_HOUR_AGO)
    await gone.cut()
    await viewer.until(lambda: not viewer.state["seats"][0]["online"])
    await happens_after(clock, 45, viewer, lambda: viewer.state["seats"][0]["stand_in"])


async def test_friends_can_call_a_stand_in_for_a_turn_that_began_before(clock, hub, four):
    await seat_table(four, target=5000)
    await make_moves(four, 1)
    idle = await whose_turn(four)
    friend, seat = next(player for player in four if player is not idle), idle.state["seat"]
    clock.set(AN_HOUR_AGO)
    assert await friend.error("stand_in", seat=seat) == "not_idle"
    await clock.advance(30)
    await friend.ok("stand_in", seat=seat)


async def test_quick_play_waits_no_longer_than_its_full_wait(clock, hub, connect):
    first = await connect(hub)
    await first.ok("quick", options={"target": 200})
    await first.close()
    await eventually(lambda: len(hub.hub.rooms) == 0)
    clock.set(AN_HOUR_AGO)
    back = await connect(hub, token=first.token)
    await back.ok("join", room=first.room)
    await happens_after(clock, 8, back, lambda: back.state["phase"] == "playing")


async def test_a_machine_that_slept_costs_nobody_a_turn(clock, hub, four):
    """To a hub, sleep is a wall clock that leaps while the monotonic one stands still."""
    await seat_table(four, visibility="public", target=5000)
    viewer = four[0]
    await clock.advance(25)
    clock.set("2030-05-15 12:10")
    await clock.advance(20)
    assert viewer.events("clock") and not auto_moves(viewer)
