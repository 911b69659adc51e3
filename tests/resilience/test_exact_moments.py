"""Single faults at exact moments, with the default timings, on the simulation's clock."""

import asyncio

from support.simulation.scripts import (
    arrive,
    move,
    mover,
    now,
    play_until_turn_of,
    scripted,
    seat,
    until,
)


@scripted(*range(6))
async def test_a_killed_hubs_bot_moves_within_five_seconds_even_if_its_last_publish_was_lost(world):
    players = await seat(world, world.nodes[1::-1])
    await play_until_turn_of(players, players[1])
    await asyncio.sleep(world.rng.uniform(0, 4))
    line, seq = world.nodes[1].line, players[0].state["seq"]
    line.hear = lambda *message: None

    await move(players)
    await world.nodes[0].stop(killed=True)

    await until(lambda: players[0].state["seq"] > seq + 1, 5)


@scripted(0, 1)
async def test_a_killed_hubs_clock_runs_out_within_five_seconds_of_its_deadline(world):
    doomed, survivor = world.nodes[:2]
    players = await seat(world, [doomed] * 3 + [survivor], clock=10)
    await play_until_turn_of(players, players[1])
    began, spectator = now(), players[3]
    await asyncio.sleep(1)
    seq = spectator.state["seq"]

    await doomed.stop(killed=True)

    await until(lambda: spectator.state["seq"] > seq, 14)
    assert now() - began > 9.9


@scripted(0, 1)
async def test_a_killed_hubs_player_is_shown_offline_within_thirty_seconds(world):
    _, friend = await seat(world, world.nodes[:2])
    await asyncio.sleep(40)
    assert friend.state["seats"][0]["online"]
    killed_at = now()

    await world.nodes[0].stop(killed=True)

    await until(lambda: not friend.state["seats"][0]["online"], killed_at + 30 - now())


@scripted(0)
async def test_a_game_is_settled_though_its_last_player_goes_at_once(world):
    players = await seat(world, world.nodes[:1] * 4, target=1)
    while sum(len(player.state["hand"]) for player in players) > 1:
        await move(players)
        await asyncio.sleep(0.1)
    append = world.memory.append

    def append_as_they_go(*arguments):
        world.memory.append = append
        for player in players:
            asyncio.get_running_loop().call_later(0.005, player.close)
        return append(*arguments)

    world.memory.append = append_as_they_go
    last = mover(players)
    last.send({"type": "move", "turn": last.state["turn"]["number"], "move": last.state["hand"][0]})

    await until(lambda: world.oracle.counts["Settled"], 5)
    await until(lambda: not len(world.nodes[0].hub.rooms), 5)


async def pass_after_a_lost_tail(world, replaced_by):
    """The reply to a pass that follows a lost one. `replaced_by` picks the bid made instead."""
    ahead, behind = world.nodes[:2]
    players = await seat(world, [ahead] * 4)
    await asyncio.sleep(1)
    replica, first = dict(world.memory.data), players.index(mover(players))
    ahead.line.hear = lambda *message: None
    await move(players, choice=0)
    await until(lambda: mover(players), 1)
    second = mover(players)
    turn = second.state["turn"]["number"]
    world.memory.data, world.oracle.dropped_tails = replica, 1
    again = await arrive(world, behind, players[first].token)
    await again.ask("join", room=second.state["room"])
    await until(lambda: again.state, 1)
    await move([again], choice=replaced_by)
    return await second.ask("move", turn=turn, move="pass")


@scripted(0)
async def test_a_move_chosen_in_a_lost_tail_is_not_played_in_the_game_that_replaced_it(world):
    assert (await pass_after_a_lost_tail(world, replaced_by=0)).get("code") == "stale_turn"


@scripted(0)
async def test_a_move_that_was_legal_in_a_lost_tail_is_not_called_illegal(world):
    assert (await pass_after_a_lost_tail(world, replaced_by=-1)).get("code") == "stale_turn"


@scripted(0, 1, 2)
async def test_a_short_outage_that_one_hub_alone_met_costs_no_turn(world):
    players = await seat(world, world.nodes[:2] * 2, clock=10)
    await move(players, choice=0)
    began = now()
    await asyncio.sleep(8)
    late = mover(players)
    turn = late.state["turn"]["number"]
    late.node.line.cut_off = True
    asyncio.get_running_loop().call_later(0.1, setattr, late.node.line, "cut_off", False)

    assert (await move(players))["code"] == "unavailable"

    await asyncio.sleep(began + 13 - now())
    assert late.state["turn"]["number"] == turn


@scripted(0)
async def test_an_empty_table_stops_and_gives_one_fresh_clock_on_return(world):
    players = await seat(world, world.nodes[:2], clock=10)
    await until(lambda: mover(players), 30)
    last, state = mover(players), mover(players).state
    for player in players:
        player.cut()
    await asyncio.sleep(200)

    back = await arrive(world, world.nodes[0], last.token)
    await back.ask("join", room=state["room"], resume=state["claim"])
    await asyncio.sleep(9)

    assert back.state["turn"]["number"] == state["turn"]["number"]
    await until(lambda: back.state["deal"] != state["deal"], 4)


@scripted(0)
async def test_a_half_open_connection_from_a_lost_tail_does_not_take_the_seat_back(world):
    first, second = world.nodes[:2]
    (original,) = await seat(world, [first])
    room, claim = original.state["room"], original.state["claim"]
    replica = dict(world.memory.data)
    for _ in range(3):
        half_open = await arrive(world, first, original.token)
        await half_open.ask("join", room=room, resume=claim)
    first.line.cut_off = True
    world.memory.data, world.oracle.dropped_tails = replica, 1

    live = await arrive(world, second, original.token)
    await live.ask("join", room=room, resume=claim)
    first.line.cut_off = False
    await asyncio.sleep(20)

    assert (half_open.close_code, live.close_code) == (4001, None)


@scripted(0)
async def test_a_lost_tail_does_not_leave_a_player_online_on_a_hub_that_freed_the_room(world):
    gone, staying = await seat(world, world.nodes[:2])
    # A bot's move would put off the check of a quiet log.
    await until(lambda: mover([gone, staying]), 30)
    replica = dict(world.memory.data)
    gone.cut()
    await until(lambda: not (len(gone.node.hub.rooms) or staying.state["seats"][0]["online"]), 1)

    world.memory.data, world.oracle.dropped_tails = replica, 1

    await until(lambda: staying.state["seats"][0]["online"], 12)
    await until(lambda: not staying.state["seats"][0]["online"], 35)
    await until(lambda: not len(gone.node.hub.rooms), 1)


@scripted(0)
async def test_a_claim_that_is_lost_with_a_tail_is_not_taken_for_a_newer_connections(world):
    (first,) = await seat(world, world.nodes[:1])
    room, claim = first.state["room"], first.state["claim"]
    replica = dict(world.memory.data)
    await move([first])
    first.cut()
    await until(lambda: not len(first.node.hub.rooms), 5)
    back = await arrive(world, world.nodes[1], first.token)
    await back.ask("hello", name="A new name, so that sitting down is stored")
    swap_note = world.memory.swap_note

    def swap_and_lose_the_tail(*arguments):
        world.memory.swap_note, note = swap_note, swap_note(*arguments)
        world.memory.data, world.oracle.dropped_tails = replica, 1
        return note

    world.memory.swap_note = swap_and_lose_the_tail

    assert (await back.ask("join", room=room, resume=claim))["code"] == "unavailable"
    assert (await back.ask("join", room=room, resume=claim))["seat"] == 0
