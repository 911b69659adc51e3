"""The frames that a real hub sent to one table, recorded for the relay to send again."""

import asyncio
import random
from collections import defaultdict
from contextlib import AsyncExitStack
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from belote_hub.cli.loadtest.table import random_move
from belote_hub.protocol.codecs import Codec, JsonCodec, MsgpackCodec
from belote_hub.rules.options import MAX_TARGET

_DEALS = 12
"""Too few to end a game, so the tape can go round and round."""

Sending = tuple[bytes, list[int]]
"""A frame, and the seats that get it."""


class Tape(msgspec.Struct):
    codec: str
    opening: list[Sending]
    moves: list[list[Sending]]
    """After a deal's last move comes the next deal, and after the last deal the first."""


def codec_named(name: str) -> Codec:
    return MsgpackCodec() if name == "msgpack" else JsonCodec()


async def record(url: str, codec_name: str) -> Tape:
    codec, source = codec_named(codec_name), random.Random()
    changes: defaultdict[int, dict[bytes, list[int]]] = defaultdict(dict)
    deals: set[int] = set()

    async def receive(client: ClientConnection) -> tuple[bytes, Any]:
        data = await client.recv(decode=False)
        return data, codec.decode(data)

    async def send(client: ClientConnection, request: dict[str, object]) -> None:
        await client.send(codec.encode(request), text=not codec.binary)

    async def ask(client: ClientConnection, request: dict[str, object]) -> Any:
        await send(client, request)
        while (frame := (await receive(client))[1])["type"] not in ("ok", "error"):
            pass
        return frame

    async def play(seat: int, client: ClientConnection) -> None:
        dealt, reply = 0, None
        while True:
            data, frame = await receive(client)
            if frame["type"] != "events":
                reply = data if dealt else None
                continue
            first, last = frame["events"][0], frame["events"][-1]
            dealt += first["event"] == "deal"
            if dealt > _DEALS:
                return
            if first["event"] == "deal":
                deals.add(frame["seq"])
            if dealt:
                change = changes[frame["seq"]]
                if reply is not None:
                    changes[frame["seq"]], reply = {reply: [seat], **change}, None
                changes[frame["seq"]].setdefault(data, []).append(seat)
            if legal := last.get("legal"):
                move = random_move(legal, source)
                number = last["number"]
                await send(client, {"type": "move", "id": number, "turn": number, "move": move})

    async with asyncio.timeout(60), AsyncExitStack() as stack:
        offered, room = [Subprotocol(codec.subprotocol)], None
        clients = [
            await stack.enter_async_context(connect(url, subprotocols=offered, proxy=None))
            for _ in range(4)
        ]
        for client in clients:
            await ask(client, {"type": "hello"})
            create = {"type": "create", "options": {"target": MAX_TARGET}}
            room = (await ask(client, {"type": "join", "room": room} if room else {**create}))[
                "room"
            ]
        await ask(clients[0], {"type": "start"})
        await asyncio.gather(*(play(seat, client) for seat, client in enumerate(clients)))

    (_, opening), *rest = [(seq, list(changes[seq].items())) for seq in sorted(changes)]
    moves: list[list[Sending]] = []
    for seq, sendings in rest:
        if seq in deals:
            moves[-1] += sendings
        else:
            moves.append(sendings)
    moves[-1] += opening
    return Tape(codec_name, opening, moves)
