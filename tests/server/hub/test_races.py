"""What must hold when two things happen at a table at once."""

from belote_hub.client.fold import apply_events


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
