import pytest

from support.wire import make_moves, seat_table


@pytest.fixture(params=["one hub", "two hubs"])
async def hubs(request, start_hub, redis_url):
    first = await start_hub(redis_url)
    return first, first if request.param == "one hub" else await start_hub(redis_url)


async def test_a_returning_player_gets_their_seat_and_the_true_table(hub, connect):
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    await make_moves(players, 6)
    before = players[2].state
    await players[2].cut()
    await players[0].until(lambda: not players[0].state["seats"][2]["online"])

    back = await connect(hub, token=players[2].token, codec="msgpack")
    reply = await back.ok("join", room=room, resume=before["claim"])
    assert (reply["seat"], reply["claim"]) == (2, before["claim"])
    assert back.state == before
    await players[0].until(lambda: players[0].state["seats"][2]["online"])


async def test_a_half_open_connection_neither_delays_nor_unseats_the_new_one(hubs, connect):
    old, friend = await connect(hubs[0]), await connect(hubs[0])
    room = await seat_table([old, friend])
    old.socket.transport.pause_reading()

    new = await connect(hubs[1], token=old.token)
    await new.ok("join", room=room, resume=old.state["claim"])
    old.socket.transport.resume_reading()
    assert await old.close_code() == 4001

    await make_moves([new, friend], 2)
    await friend.ok("join", room=room)
    assert friend.state["seats"][0]["online"]
    assert all(event["online"] for event in new.events("seat"))


async def test_two_tabs_do_not_fight_even_if_the_first_was_asleep(hubs, connect):
    first = await connect(hubs[0])
    room = await seat_table([first])
    await first.until(lambda: first.my_turn)
    second = await connect(hubs[1], token=first.token)
    assert (await second.ok("join", room=room))["claim"] > first.state["claim"]
    assert await first.close_code() == 4001

    woken = await connect(hubs[0], token=first.token)
    assert await woken.error("join", room=room, resume=first.state["claim"]) == "replaced"
    await second.move()
    await second.close()
    assert await woken.error("join", room=room, resume=first.state["claim"]) == "replaced"
    await woken.ok("join", room=room)


async def test_a_silent_connection_is_noticed_within_thirty_seconds_and_a_quiet_one_kept(
    clock, hub, connect
):
    quiet, dead = await connect(hub), await connect(hub)
    await seat_table([quiet, dead], start=False)
    dead.socket.transport.pause_reading()

    await clock.advance(20)
    assert quiet.state["seats"][1]["online"]
    await clock.advance(10)
    assert not quiet.state["seats"][1]["online"]

    await clock.advance(60)
    await quiet.ok("ping")
    dead.socket.transport.resume_reading()


async def test_a_stopping_hub_sends_its_players_to_another(clock, start_hub, redis_url, connect):
    going, staying = await start_hub(redis_url), await start_hub(redis_url)
    player, friend = await connect(going), await connect(staying)
    room = await seat_table([player, friend], target=1)
    await going.stop()
    assert await player.close_code() == 1012

    back = await connect(staying, token=player.token)
    await back.ok("join", room=room, resume=player.state["claim"])
    await clock.advance(3)  # A bot's turn is first left to the hub that wrote last.
    await make_moves([back, friend], 4)
    assert [seat["online"] for seat in friend.state["seats"]] == [True] * 4


async def test_a_made_up_claim_does_not_use_up_the_rooms_numbers(hub, connect):
    room = await seat_table([await connect(hub)], start=False)
    assert (await (await connect(hub)).ok("join", room=room, resume=2**40))["claim"] == 2
    assert (await (await connect(hub)).ok("join", room=room))["claim"] == 3


async def test_quick_sent_again_on_a_new_connection_finds_the_same_table(hub, connect):
    players = [await connect(hub) for _ in range(5)]
    for player in players:
        await player.ok("quick")
    await players[3].cut()
    back = await connect(hub, token=players[3].token)
    await back.ok("quick")
    assert back.room == players[3].room
