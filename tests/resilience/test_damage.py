"""One room's stored data is damaged, or is from a later release."""

import random
import zlib

import pytest

from support.wire import make_moves, seat_table

pytestmark = pytest.mark.usefixtures("clock")


def log_key(room):
    return f"belote:log:{{room:{room}}}"


def add_entry(client, room, data):
    ((number, last),) = client.xrevrange(log_key(room), count=1)
    fields = {"id": b"12345678", "after": last[b"id"], "data": data}
    client.xadd(log_key(room), fields, id=f"{int(number.split(b'-')[0]) + 1}-0")


def drop_the_checkpoint(client, room):
    client.xdel(log_key(room), "1-0")
    add_entry(client, room, b"")


DAMAGE = {
    "noise": lambda client, room: add_entry(client, room, b"\x01\xc1noise"),
    "a card that is not held": lambda client, room: add_entry(
        client, room, b"\x01\x92\x00\x92\xa1m\xa2XX"
    ),
    "a table of one seat": lambda client, room: add_entry(
        client, room, b"\x01\x92\x00\x95\xa5seats\x91\xc0\xc0\x90\x90"
    ),
    "no checkpoint": drop_the_checkpoint,
    "foreign fields": lambda client, room: client.xadd(log_key(room), {"a": "b"}),
    "another type": lambda client, room: client.set(log_key(room), "text"),
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_room_harms_no_other(damage, redis, start_hub, connect):
    hub = await start_hub(redis.url)
    unlucky, others = [[await connect(hub) for _ in range(4)] for _ in range(2)]
    room = await seat_table(unlucky, visibility="public")
    await seat_table(others, visibility="public")
    await make_moves(unlucky, 2)

    with redis.client() as client:
        DAMAGE[damage](client, room)
        before = client.dump(log_key(room))
        stranger = await connect(hub)
        assert await stranger.error("watch", room=room) == "room_damaged"
        for player in unlucky:
            assert (await player.frame("left"))["reason"] == "gone"
        assert await stranger.error("join", room=room) == "room_damaged"
        assert client.dump(log_key(room)) == before

    await make_moves(others, 4)
    await (await connect(hub, token=unlucky[0].token)).ok("create")
    assert others[0].room in [listed["room"] for listed in (await stranger.ok("list"))["rooms"]]


@pytest.mark.parametrize("checksum", ["as written", "made to fit"])
async def test_a_flipped_bit_is_noticed_and_is_never_an_internal_error(
    checksum, redis, start_hub, connect
):
    hub, rng = await start_hub(redis.url), random.Random(1)
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    await make_moves(players, 6)
    outcomes = set()

    with redis.client() as client:
        client.config_set("appendonly", "no")
        entries = client.xrange(log_key(room))
        for _ in range(100):
            copy = "".join(rng.choices("ABCDEFGH", k=6))
            victim = rng.choice(entries)[0]
            with client.pipeline() as pipeline:
                for number, fields in entries:
                    data = bytearray(fields[b"data"])
                    if number == victim:
                        data[rng.randrange(1, len(data))] ^= 1 << rng.randrange(8)
                    if checksum == "made to fit":
                        data[1:5] = zlib.crc32(data[5:]).to_bytes(4)
                    pipeline.xadd(log_key(copy), {**fields, b"data": bytes(data)}, id=number)
                pipeline.execute()
            visitor = await connect(hub)  # Data that looks newer closes the connection.
            outcomes.add((await visitor.ask("watch", room=copy)).get("code"))

    if checksum == "as written":
        assert outcomes == {"room_damaged"}
    else:
        assert {None, "room_damaged"} <= outcomes and "internal" not in outcomes
    await make_moves(players, 2)


async def test_a_damaged_listing_or_queue_hides_no_other_table(redis, start_hub, connect):
    hub = await start_hub(redis.url)
    first, second, third = [await connect(hub) for _ in range(3)]
    await first.ok("quick")
    await second.ok("create", settings={"visibility": "public"})

    with redis.client() as client:
        client.set(f"belote:key:listing:{first.room}", b"\xc1")
        add_entry(client, first.room, b"noise")

    assert [listed["room"] for listed in (await third.ok("list"))["rooms"]] == [second.room]
    await third.ok("quick")
    assert third.room != first.room


async def test_a_damaged_presence_note_is_written_again(redis, start_hub, connect):
    hub = await start_hub(redis.url)
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    with redis.client() as client:
        client.set(f"belote:note:{{room:{room}}}", b"\xc1noise")

    spectator = await connect(hub)
    await spectator.ok("watch", room=room)

    await spectator.until(lambda: all(seat["online"] for seat in spectator.state["seats"]))
    await make_moves(players, 2)


async def test_a_room_in_a_newer_format_is_left_untouched_for_a_newer_hub(
    redis, start_hub, connect
):
    hub = await start_hub(redis.url)
    players, others = [[await connect(hub) for _ in range(4)] for _ in range(2)]
    room = await seat_table(players)
    await seat_table(others)

    with redis.client() as client:
        add_entry(client, room, b"\x09whatever the future holds")
        keys = (log_key(room), f"belote:note:{{room:{room}}}")
        before = [client.dump(key) for key in keys]
        for _ in range(2):  # While the room is live on this hub, and once it is not.
            visitor = await connect(hub, token=players[0].token)
            assert await visitor.error("join", room=room) == "unavailable"
            assert await visitor.close_code() == 1012
        assert [await player.close_code() for player in players] == [1012] * 4
        await make_moves(others, 2)
        await hub.stop()
        assert [client.dump(key) for key in keys] == before
