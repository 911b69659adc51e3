"""What must hold when two things happen at a table at once."""

from belote_hub.client.fold import apply_events
from belote_hub.server.timings import Timings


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


async def test_the_queue_and_not_a_bot_gets_the_seat_of_somebody_long_gone(company):
    *players, dan = await company.table(4, visibility="public", clock=60)
    zoe = await company.guest(name="Zoé")
    await company.ok(zoe, "reserve", room=dan.room)
    await company.drop(dan)
    await company.clock.advance(Timings().offline_grace)

    await company.finish(players)
    for player in players:
        await company.ok(player, "rematch", game=player.state["game"])

    assert (players[0].state["phase"], players[0].state["seats"][3]["name"]) == ("over", "Zoé")
