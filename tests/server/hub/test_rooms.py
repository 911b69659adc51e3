import asyncio

import msgspec
import pytest

from belote_hub.server.net.framing import FramePacker
from belote_hub.server.timings import DAY, Timings
from support.waiting import eventually
from support.wire import make_moves, seat_table


def players_of(viewer):
    return [seat["player"] for seat in viewer.state["seats"]]


async def test_a_guest_comes_back_with_their_token_and_nobody_with_their_public_id(hub, connect):
    owner = await connect(hub, name="  Zoë  ")
    room = await seat_table([owner], start=False)

    again = await connect(hub, token=owner.token)
    assert (again.player, again.greeting["name"]) == (owner.player, "Zoë")
    assert again.greeting["rooms"] == [room]

    stranger = await connect(hub, hello=False)
    assert await stranger.error("hello", token=owner.player) == "bad_token"
    assert await stranger.error("join", room=room) == "hello_first"
    await owner.ok("start", bots="basic")


async def test_a_repeated_hello_is_the_same_player_and_can_rename(hub, connect):
    guest = await connect(hub, name="آرش")
    room = await seat_table([guest], start=False)
    assert (await guest.ok("hello", name="Çağla"))["player"] == guest.player
    await guest.ok("join", room=room)
    assert guest.state["seats"][0]["name"] == "Çağla"


async def test_a_code_works_however_it_is_typed(hub, connect):
    host, friend = await connect(hub), await connect(hub)
    room = await seat_table([host], start=False)
    spaced = f" {room[:3].lower()} - {room[3:]} "
    for typed in (room.lower(), spaced, f"https://belote.example/club/#room={room}"):
        assert (await friend.ok("join", room=typed))["room"] == room
    assert await friend.error("join", room="nonsense!") == "unknown_room"
    assert await friend.error("watch", room="222222") == "unknown_room"
    assert players_of(friend) == [host.player, friend.player, None, None]


async def test_friends_choose_seats_to_be_partners(hub, connect):
    host, friend, third = [await connect(hub) for _ in range(3)]
    room = await seat_table([host, friend], start=False)
    await host.until(lambda: host.events("seat"))
    assert host.events("seat")[0]["online"]
    assert (await friend.ok("join", room=room, seat=2))["seat"] == 2
    assert await third.error("join", room=room, seat=2) == "seat_taken"
    await host.until(lambda: players_of(host) == [host.player, None, friend.player, None])

    await host.ok("start", bots=["basic", "random", "basic", "beginner"])
    await friend.until(lambda: friend.state["deal"])
    assert [seat["level"] for seat in friend.state["seats"]] == [None, "random", None, "beginner"]
    assert await third.error("join", room=room) == "room_full"
    assert await friend.error("join", room=room, seat=1) == "seat_taken"


async def test_twenty_ask_for_the_last_seat_on_two_hubs(start_hub, redis_url, connect):
    hubs = [await start_hub(redis_url), await start_hub(redis_url)]
    room = await seat_table([await connect(hubs[n % 2]) for n in range(3)], start=False)
    crowd = [await connect(hubs[n % 2]) for n in range(20)]
    replies = await asyncio.gather(*(guest.ask("join", room=room) for guest in crowd))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok"] + ["room_full"] * 19
    rooms = [(await guest.ok("hello"))["rooms"] for guest in crowd]
    assert rooms.count([room]) == 1


async def test_only_the_host_sets_options_and_starts(hub, connect):
    host, friend = await connect(hub), await connect(hub)
    await seat_table([host, friend], start=False, options={"tie": "made"})
    assert await friend.error("start") == "not_host"
    assert await friend.error("configure", options={"target": 500}) == "not_host"
    assert await host.error("configure", options={"target": 0}) == "bad_message"

    await host.ok("configure", options={"declarations": False}, settings={"bots": "basic"})
    await host.ok("start")
    await friend.until(lambda: friend.state["deal"])
    wanted = {"target": 200, "declarations": False, "tie": "made", "undertrump": True}
    assert friend.state["options"] == wanted
    assert await host.error("configure", options={"target": 500}) == "already_started"


async def test_repeats_change_nothing(hub, connect):
    host = await connect(hub)
    made = await host.ok("create", key="k\n{1}")
    again = await connect(hub, token=host.token)
    assert (await again.ok("create", key="k\n{1}"))["room"] == made["room"]
    other = await connect(hub)
    others = (await other.ok("create", key="k\n{1}"))["room"]
    assert others != made["room"]
    assert (await other.ok("solo", key="k\n{1}", settings={"bots": "basic"}))["room"] != others

    await again.ok("start", bots="basic")
    await again.until(lambda: again.my_turn)
    seq, claim = again.state["seq"], again.state["claim"]
    await again.ok("start", bots="random")
    await again.ok("ready", deal=0)
    await again.ok("join", room=made["room"])
    assert (again.state["seq"], again.state["claim"]) == (seq, claim)


async def test_when_the_host_leaves_another_player_is_host(hub, connect):
    host, friend = await connect(hub), await connect(hub)
    await seat_table([host, friend], start=False)
    await host.ok("leave")
    await host.ok("leave")
    await friend.until(lambda: friend.state["host"] == friend.player)
    assert players_of(friend) == [None, friend.player, None, None]
    assert (await host.ok("hello"))["rooms"] == []
    await friend.ok("start", bots="basic")


async def test_entering_another_room_leaves_the_first_unless_it_fails(hub, connect):
    host, friend = await connect(hub), await connect(hub)
    first = await seat_table([host, friend], start=False)
    assert await friend.error("join", room="222222") == "unknown_room"
    assert (await friend.ok("hello"))["rooms"] == [first]
    second = (await friend.ok("create"))["room"]
    await host.until(lambda: players_of(host)[1] is None)
    assert (await friend.ok("hello"))["rooms"] == [second]


async def test_a_rematch_keeps_the_table_and_its_numbers_go_on(hub, connect):
    players = [await connect(hub), await connect(hub)]
    room = await seat_table(players, target=1)
    assert await players[0].error("record", room=room) == "unknown_game"
    await asyncio.gather(*(player.play() for player in players))
    host = players[0]
    first, seats, deal = host.state["game"], players_of(host), host.state["deal"]["number"]

    await host.ok("rematch", game=first)
    await players[1].until(lambda: players[1].state["rematch"] == [0])
    assert players[1].state["phase"] == "over"
    await players[1].ok("rematch", game=first)
    for player in players:
        await player.until(lambda p=player: p.state["game"] != first and p.state["deal"])
    await host.ok("rematch", game=first)

    assert players_of(host) == seats
    assert (host.state["totals"], host.state["sheet"], host.state["rematch"]) == ([0, 0], [], [])
    assert host.state["deal"]["number"] == deal + 1
    turns = [event["number"] for event in host.events("turn")]
    assert turns == list(range(1, len(turns) + 1))
    assert (await host.ok("record", room=room))["record"]["game"] == first

    await asyncio.gather(*(player.play() for player in players))
    assert (await host.ok("record", room=room))["record"]["game"] == host.state["game"]
    assert (await host.ok("record", room=room, game=first))["record"]["game"] == first
    other = await seat_table([await connect(hub)], start=False)
    assert await host.error("record", room=other, game=first) == "unknown_game"


async def test_solo_starts_at_once_with_a_bot_partner(hub, connect):
    player = await connect(hub)
    asked = {"options": {"target": 100}, "settings": {"bots": "basic"}, "key": "one"}
    room = (await player.ok("solo", **asked))["room"]
    await player.until(lambda: player.my_turn)
    assert [seat["bot"] for seat in player.state["seats"]] == [False, True, True, True]
    assert (player.state["solo"], player.state["coach"]) == (True, True)
    hand = player.state["hand"]
    assert (await player.ok("solo", **asked))["room"] == room
    assert player.state["hand"] == hand
    await player.play()


async def test_public_rooms_are_listed_while_somebody_is_in_them(hub, connect):
    visitor, playing, waiting = [await connect(hub) for _ in range(3)]
    await seat_table([await connect(hub)], start=False)
    full = await seat_table([playing], visibility="public")
    open_room = await seat_table([waiting], start=False, visibility="public")

    listed = (await visitor.ok("list"))["rooms"]
    seen = [(room["room"], room["phase"], room["free"]) for room in listed]
    assert seen == [(open_room, "waiting", 3), (full, "playing", 0)]
    assert (await visitor.ok("peek", room=full))["listing"] == listed[1]
    assert waiting.state["settings"]["clock"] == 30

    await waiting.ok("configure", settings={"visibility": "private"})
    await playing.close()

    async def nothing_listed():
        return (await visitor.ok("list"))["rooms"] == []

    await eventually(nothing_listed)


async def test_quick_play_seats_people_together_across_hubs(start_hub, redis_url, connect):
    hubs = [await start_hub(redis_url) for _ in range(2)]
    crowd = [await connect(hubs[n % 2]) for n in range(8)]
    await asyncio.gather(*(guest.ok("quick", id="q") for guest in crowd))
    for guest in crowd:
        assert [frame["type"] for frame in guest.frames[1:4]] == ["ok", "matched", "snapshot"]
        assert (await guest.frame("matched"))["id"] == "q"
        await guest.until(lambda guest=guest: guest.state["deal"])
        assert None not in players_of(guest)
    assert len({guest.room for guest in crowd}) == 2


async def test_quick_play_fills_with_bots_after_a_wait(clock, hub, connect):
    player = await connect(hub)
    await player.ok("quick")
    room = player.room
    await clock.advance(7)
    await player.ok("quick")
    assert player.state["phase"] == "waiting"
    await clock.advance(1)
    await player.until(lambda: player.state["deal"])
    assert player.room == room
    assert [seat["level"] for seat in player.state["seats"]] == [None] + ["expert"] * 3
    assert player.state["options"]["declarations"]
    assert (player.state["host"], player.state["settings"]["clock"]) == (None, 30)


async def test_a_spectator_joins_in_mid_trick_and_is_counted(clock, hub, connect):
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    await make_moves(players, 3)
    spectator = await connect(hub)
    await spectator.ok("watch", room=room)
    assert (spectator.state["seat"], spectator.state["hand"]) == (None, [])
    assert len(spectator.state["deal"]["trick"]) == 2
    await players[0].until(lambda: players[0].state["spectators"] == 1)
    await spectator.close()
    await clock.advance(1)
    await players[0].until(lambda: players[0].state["spectators"] == 0)


async def test_reactions_reach_other_hubs_and_are_limited(start_hub, redis_url, connect):
    players = [await connect(await start_hub(redis_url)) for _ in range(2)]
    await seat_table(players, start=False)
    await players[0].until(lambda: players[0].state["seats"][1]["online"])
    seq = players[0].state["seq"]
    replies = [await players[0].ask("react", phrase="clap") for _ in range(8)]
    assert [reply.get("code") for reply in replies] == [None] * 5 + ["rate_limited"] * 3
    for player in players:
        await player.until(lambda player=player: len(player.events("reaction")) == 5)
        assert player.state["seq"] == seq
    assert await players[1].error("react", phrase="I have the jack") == "bad_message"


async def test_a_qr_code_has_its_three_corners(start_hub, sqlite_url, connect):
    guest = await connect(await start_hub(sqlite_url))
    rows = (await guest.ok("qr", text="https://belote.example/#room=K7MQ2X"))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert rows[0][:7] == rows[0][-7:] == rows[-1][:7] == "1111111"
    assert (await guest.ok("qr", text="😀" * 300))["rows"]


async def test_a_private_room_is_kept_seven_days(start_hub, redis_url, shared_redis, connect):
    host = await connect(await start_hub(redis_url))
    room = await seat_table([host])
    with shared_redis.client() as redis:
        keys = redis.keys(f"*{{room:{room}}}*")
        for key in keys:
            redis.expire(key, 60)
        await host.close()
        await eventually(lambda: min(map(redis.ttl, keys)) == pytest.approx(7 * DAY, abs=600))


async def test_a_room_in_use_outlives_its_expiry_and_then_expires(
    clock, start_hub, store_url, connect
):
    hub = await start_hub(store_url, timings=Timings(private_life=200))
    host, visitor = await connect(hub), await connect(hub)
    room = await seat_table([host], start=False)
    await clock.advance(220)
    await visitor.ok("peek", room=room)

    await host.close()
    await eventually(lambda: len(hub.hub.rooms) == 0)
    assert (await visitor.ok("hello", token=host.token))["rooms"] == [room]
    await clock.skip(201)
    assert (await visitor.ok("hello", token=host.token))["rooms"] == []
    assert await visitor.error("join", room=room) == "unknown_room"


async def test_a_crowd_costs_one_encoding_for_each_codec(
    clock, start_hub, sqlite_url, connect, monkeypatch
):
    hub = await start_hub(sqlite_url)
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    await make_moves(players, 1)
    crowd = [await connect(hub, codec=("json", "msgpack")[n % 2]) for n in range(40)]
    for spectator in crowd:
        await spectator.ok("watch", room=room)
    await clock.advance(1)
    await players[0].until(lambda: players[0].state["spectators"] == 40)

    packed, pack = [], FramePacker.pack
    monkeypatch.setattr(
        FramePacker, "pack", lambda wire, frame: packed.append(frame) or pack(wire, frame)
    )
    await make_moves(players, 1)
    for spectator in crowd:
        await spectator.until(lambda spectator=spectator: spectator.events("card"))
    # For the seat whose turn is next, for everybody else in JSON, and in MessagePack.
    assert sorted(msgspec.to_builtins(frame)["type"] for frame in packed) == ["events"] * 3 + ["ok"]
