"""Nobody can hold a table up for long."""

from belote_hub.server.timings import Timings


def moves(viewer):
    return len(viewer.events("bid") + viewer.events("card"))


async def toggle_pause(company, player, seconds):
    for step in range(round(seconds / 0.4)):
        await player.ok("pause", paused=step % 2 == 0)
        await company.clock.advance(0.4)


async def test_pausing_again_and_again_gives_one_fresh_clock(company):
    ana, _ = players = await company.table(2, clock=10)
    await company.play_until_turn_of(ana, players)
    before = moves(ana)
    await company.clock.advance(9)
    # The clock runs for half of this time.
    await toggle_pause(company, ana, 19.2)
    assert moves(ana) == before
    await toggle_pause(company, ana, 1.6)
    assert moves(ana) > before
    assert [event["seat"] for event in ana.events() if event.get("auto")] == [0]


async def test_a_pause_holds_up_no_bot_no_stand_in_and_no_deal(company, start_hub, tmp_path):
    company.hub = await start_hub(f"sqlite:///{tmp_path / 'paced.db'}", pace=1)
    [ana] = await company.table(1, clock=10, target=5000)
    await company.ok(ana, "stand_in", seat=0)
    await toggle_pause(company, ana, 70)
    assert ana.state["deal"]["number"] > 1


async def test_after_two_timeouts_a_seat_has_five_seconds_until_its_owner_moves(company):
    staller, *others = players = await company.table(4, visibility="public", target=5000)

    async def seconds_given():
        await company.play_until_turn_of(staller, others)
        return (staller.my_turn["deadline"] - company.clock.now()) / 1000

    for seconds in (30, 30, 5, 5):
        assert await seconds_given() == seconds
        await company.clock.advance(seconds)
        await company.ok(staller, "join", room=staller.room)
    assert await seconds_given() == 5
    await company.play_a_move(players)
    assert await seconds_given() == 30


async def test_somebody_back_from_a_tunnel_has_the_whole_clock(company):
    ana, ben = await company.table(2, clock=60, target=5000)
    await company.drop(ben)
    await company.clock.advance(Timings().offline_grace)
    for _ in range(4):
        await company.play_a_move([ana])
    ben = await company.back(ben)
    await company.play_until_turn_of(ben, [ana])
    assert ben.my_turn["deadline"] - company.clock.now() == 60_000


async def test_waiting_for_a_friend_ends_when_they_are_back(company):
    ana, ben = await company.table(2, clock=600, target=5000)
    await company.drop(ben)
    await company.clock.advance(Timings().offline_grace)
    assert ana.state["seats"][1]["stand_in"]
    await company.ok(ana, "pause", paused=True, until_back=1)
    await company.clock.advance(100)
    assert (ana.state["paused"], ana.state["waiting_for"]) == (True, 1)
    assert not ana.state["seats"][1]["stand_in"]
    await company.back(ben)
    assert (ana.state["paused"], ana.state["waiting_for"]) == (False, None)
    assert ana.state["turn"]["deadline"] == company.clock.now() + 600_000


async def test_a_reconnect_leaves_a_chosen_stand_in_and_ends_one_that_came_by_itself(company):
    ana, ben = await company.table(2, target=5000)
    await company.ok(ben, "stand_in", seat=1)
    ben = await company.back(ben)
    ben = await company.back(ben, returning=False, resume=ben.state["claim"])
    assert (ana.state["seats"][1]["stand_in"], ana.state["seats"][1]["chosen"]) == (True, True)
    ben = await company.back(ben, returning=False)
    assert not ana.state["seats"][1]["stand_in"]

    await company.drop(ben)
    await company.ok(ana, "stand_in", seat=1)
    await company.back(ben)
    assert not ana.state["seats"][1]["stand_in"]


async def test_a_friends_idle_time_is_counted_across_a_step_of_the_wall_clock(company):
    ana, ben = players = await company.table(2)
    await company.play_until_turn_of(ben, players)
    await company.clock.advance(20)
    company.clock.set("2030-05-15 11:00")
    await company.clock.advance(9)
    assert await ana.error("stand_in", seat=1) == "not_idle"
    await company.clock.advance(1)
    await ana.ok("stand_in", seat=1)
