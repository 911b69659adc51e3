import asyncio
import json
import random

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from belote_hub.protocol.codecs import MAX_FRAME
from support.wire import seat_table

BAD_VALUES = [
    [],
    "hello",
    None,
    {},
    {"type": 7},
    {"type": ["move"]},
    {"type": "dance"},
    {"type": "move"},
    {"type": "move", "turn": True, "move": "pass"},
    {"type": "move", "turn": 1.0, "move": "pass"},
    {"type": "move", "turn": "1", "move": "pass"},
    {"type": "move", "turn": 1, "move": ["pass"]},
    {"type": "move", "turn": 2**63, "move": "pass"},
    {"type": "join", "room": 5},
    {"type": "join", "room": "K7MQ2X", "seat": 4},
    {"type": "join", "room": "K7MQ2X", "seat": False},
    {"type": "create", "options": {"target": True}},
    {"type": "create", "options": {"tie": {"a": []}}},
    {"type": "create", "options": {"declaration": False}},
    {"type": "create", "settings": {"clok": 30}},
    {"type": "create", "settings": {"clock": -1}},
    {"type": "start", "bots": "os:system"},
    {"type": "ping", "id": {"a": 1}},
    {"type": "ping", "id": "x" * 257},
]
BAD_DATA = {
    "json": [
        "",
        "{",
        '{"type":"ping"} x',
        "[" * 10_000,
        '{"type":"ping","x":' + "[" * 10_000,
        b"{}",
    ],
    "msgpack": [
        b"",
        b"\xc1",
        b"\x91" * 10_000,
        b"\xdc\xff\xff" * 1300,
        b"\x81\xa4type\xa2\xff\xfe",
        b"\x81\x90\x01",
        msgpack.packb({"type": "ping"}) + b"x",
        msgpack.packb({b"type": "ping"}),
        msgpack.packb({"type": "ping", "x": msgpack.ExtType(1, b"")}),
        msgpack.packb({"type": "hello", "name": b"bytes"}),
        '{"type": "ping"}',
    ],
}


@pytest.fixture
async def hub(clock, start_hub, sqlite_url):
    return await start_hub(sqlite_url)


@pytest.mark.parametrize("codec", BAD_DATA)
async def test_bad_frames_get_an_error_and_change_nothing(hub, connect, codec):
    player = await connect(hub, codec=codec)
    room = await seat_table([player])
    await player.until(lambda: player.my_turn)
    before, encode = player.state, msgpack.packb if codec == "msgpack" else json.dumps
    for data in [*map(encode, BAD_VALUES), *BAD_DATA[codec]]:
        reply = await player.raw(data)
        assert reply.get("code") == "bad_message", data[:80]
        assert 0 < len(reply["message"]) <= 200
    await player.ok("join", room=room)
    assert player.state == before


@pytest.mark.parametrize("codec", BAD_DATA)
async def test_an_error_echoes_the_id_and_names_the_field(hub, connect, codec):
    player = await connect(hub, codec=codec)
    reply = await player.ask("move", id="m1", turn=True, move="pass")
    assert reply["id"] == "m1" and "turn" in reply["message"]
    assert (await player.ask("dance", id=0))["id"] == 0
    assert (await player.ok("ping", id=0.25))["id"] == 0.25
    assert (await player.ask("ping", id=0, unknown={"field": 1}))["id"] == 0


async def test_a_frame_may_come_in_fragments_up_to_the_limit(hub, connect):
    player = await connect(hub)
    text = json.dumps({"type": "ping", "id": "é", "pad": ""}, ensure_ascii=False).encode()
    text = text[:-2] + b"x" * (MAX_FRAME - len(text)) + text[-2:]
    middle = text.index("é".encode()) + 1
    reply = player.raw([text[:5].decode(), text[5:].decode()])
    assert (await reply)["id"] == "é"

    player.socket.transport.write(Frame(Opcode.TEXT, text[:middle], False).serialize(mask=True))
    player.socket.transport.write(Frame(Opcode.PING, b"").serialize(mask=True))
    player.expect_reply()
    player.socket.transport.write(Frame(Opcode.CONT, text[middle:]).serialize(mask=True))
    await player.until(lambda: sum(frame.get("id") == "é" for frame in player.frames) == 2)


async def test_frames_are_read_however_the_bytes_are_cut(hub, connect):
    player, rng = await connect(hub), random.Random(1)
    (session,) = hub.hub.sessions
    frames = []
    for number in range(120):
        pad = rng.choice(["", "x" * 90, "x" * 300, "\x81\x82" * 5])
        text = json.dumps({"type": "ping", "id": number, "pad": pad}, ensure_ascii=False)
        frames.append(Frame(Opcode.TEXT, text.encode()).serialize(mask=True))
        frames += [Frame(Opcode.PONG, b"").serialize(mask=True)] * rng.randrange(2)
    replies = [player.expect_reply() for _ in range(120)]
    for frame in frames:
        cut = rng.choice([0, 1, 2, 6, rng.randrange(len(frame))])
        for piece in filter(None, (frame[:cut], frame[cut:])):
            session.link.data_received(piece)
            await asyncio.sleep(0)
    assert [reply["id"] for reply in await asyncio.gather(*replies)] == list(range(120))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.TEXT, b"x" * (MAX_FRAME + 1)).serialize(mask=True), 1009),
        (Frame(Opcode.BINARY, b"x" * 3_000_000).serialize(mask=True), 1009),
        (Frame(Opcode.TEXT, b'{"type": "\xff"}').serialize(mask=True), 1007),
        (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
        (b"\xff" * 20, 1002),
    ],
    ids=["just too big", "huge", "not UTF-8", "unmasked", "junk"],
)
async def test_what_is_no_frame_closes_the_socket_and_keeps_the_seat(hub, connect, data, code):
    player = await connect(hub)
    room = await seat_table([player])
    player.socket.transport.write(data)
    assert await player.close_code() == code
    assert (await connect(hub, token=player.token)).greeting["rooms"] == [room]


async def test_a_client_that_never_says_hello_is_closed(clock, hub, connect):
    greeted, mute = await connect(hub), await connect(hub, hello=False)
    await clock.advance(9)
    assert not mute.closed
    await clock.advance(3)
    assert await mute.close_code() == 1008
    await greeted.ok("ping")
