"""What must hold when one thing comes close behind another at a table."""

import pytest

from belote_hub.client.fold import apply_events
from belote_hub.server.timings import DAY, Timings


async def test_a_player_who_is_moved_is_never_shown_another_player_in_their_seat(company):
    ana, ben = await company.table(2, start=False)
    state = await ben.frame("snapshot")
    ben.frames.clear()

    await company.ok(ana, "place", player=ben.player, seat=0)

    for frame in ben.frames:
        if frame["type"] == "snapshot":
            state = frame
        else:
            apply_events(state, frame)
        assert state["seats"][state["seat"]]["player"] == ben.player
    assert state["seat"] == 0


@pytest.mark.parametrize("absence", ["left", "idle"])
async def test_somebody_who_came_back_just_before_a_long_outage_is_not_blamed(
    company, start_hub, sqlite_url, absence
):
    await company.hub.stop()
    company.hub = await start_hub(sqlite_url, timings=Timings(public_life=60))
    players = await company.table(4, visibility="public", clock=60, target=5000)
    first = next(player for player in players if player.my_turn)
    waiting = next(player for player in players if player is not first)
    await company.clock.advance(5)
    if absence == "left":
        await company.ok(waiting, "leave")
    await company.clock.advance(8)
    if absence == "left":
        await company.back(waiting, returning=False)
    else:
        await company.play_a_move([first])

    await company.hub.stop()
    await company.clock.skip(2 * DAY)
    company.hub = await start_hub(sqlite_url)
    await company.hub.hub.sweeper.sweep()

    assert (await (await company.guest(token=waiting.token)).ok("profile"))["played"] == 0
