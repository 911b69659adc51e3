import asyncio

from support.wire import seat_table


async def test_the_host_removes_somebody_who_then_stays_out(hub, connect):
    host, friend, pest = [await connect(hub) for _ in range(3)]
    room = await seat_table([host, friend, pest], start=False)
    assert await friend.error("remove", player=pest.player) == "not_host"
    await host.ok("remove", player=pest.player)
    await host.ok("remove", player=pest.player)
    assert (await pest.frame("left"))["reason"] == "removed"
    assert await pest.error("join", room=room) == "removed"
    assert await pest.error("watch", room=room) == "removed"
    await host.ok("start", bots="basic")
    assert await host.error("remove", player=friend.player) == "already_started"


async def test_a_room_is_closed_to_spectators_even_in_mid_game(hub, connect):
    host, spectator = await connect(hub), await connect(hub)
    room = await seat_table([host])
    await spectator.ok("watch", room=room)
    await host.ok("configure", settings={"spectators": False})
    assert (await spectator.frame("left"))["reason"] == "closed"
    assert await spectator.error("watch", room=room) == "no_spectators"
    await host.move()
    await spectator.ok("ping")
    assert [frame["type"] for frame in spectator.frames[-3:]] == ["left", "error", "ok"]


async def test_a_host_need_not_sit(hub, connect):
    host, player = await connect(hub), await connect(hub)
    made = await host.ok("create", sit=False, settings={"spectators": False}, options={"target": 1})
    assert (made["seat"], host.state["host"]) == (None, host.player)
    assert await host.error("start") == "no_players"
    await player.ok("join", room=made["room"])

    await host.ok("join", room=made["room"], seat=2)
    await host.ok("watch", room=made["room"])
    assert (host.state["seats"][2]["name"], host.state["host"]) == (None, host.player)
    await host.ok("start", bots="basic")
    await asyncio.gather(player.play(), host.play())
    assert host.state["hand"] == []


async def test_a_latecomer_takes_a_bots_seat_when_the_host_agrees(hub, connect):
    host, late, unwanted = [await connect(hub) for _ in range(3)]
    room = await seat_table([host], target=1, spectators=False)
    assert await late.error("knock", room=room, seat=0) == "seat_taken"
    await late.ok("knock", room=room, seat=2)
    await unwanted.ok("knock", room=room, seat=1)
    await host.until(lambda: len(host.state["knocks"]) == 2)
    assert await late.error("admit", player=late.player) == "not_host"

    await host.ok("admit", player=unwanted.player, accept=False)
    await host.ok("admit", player=late.player)
    await host.ok("admit", player=late.player)
    assert not (await unwanted.frame("verdict"))["accepted"]
    assert (await late.frame("verdict"))["accepted"]
    assert late.state is None and unwanted.state is None

    assert (await late.ok("join", room=room))["seat"] == 2
    assert late.state["hand"] and not late.state["solo"]
    await asyncio.gather(host.play(), late.play())


async def test_a_player_on_a_new_device_takes_over_their_own_old_seat(hub, connect):
    host, old, new = [await connect(hub) for _ in range(3)]
    room = await seat_table([host, old])
    await host.until(lambda: host.my_turn or old.my_turn or host.state["turn"]["seat"] == 1)
    await old.cut()
    await host.until(lambda: not host.state["seats"][1]["online"])
    await new.ok("knock", room=room, seat=1)
    await host.ok("admit", player=new.player)
    await new.ok("join", room=room)
    assert set(old.state["hand"]) <= set(new.state["hand"])

    found = await connect(hub, token=old.token)
    assert found.greeting["rooms"] == []
    assert await found.error("join", room=room, resume=old.state["claim"]) == "replaced"


async def test_nobody_knocks_at_a_public_table(hub, connect):
    room = await seat_table([await connect(hub)], visibility="public")
    assert await (await connect(hub)).error("knock", room=room, seat=1) == "not_allowed"


async def test_a_newcomer_in_a_bots_seat_unranks_the_game(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    host, accomplice = await connect(hub), await connect(hub)
    room = await seat_table([host], target=1000, bots="expert")
    assert host.state["ranked"]
    await accomplice.ok("knock", room=room, seat=1)
    await host.ok("admit", player=accomplice.player)
    await accomplice.ok("join", room=room)
    assert not accomplice.state["ranked"]
