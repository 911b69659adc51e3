"""The baseline: `websockets` on uvloop, answering each move with a hub's recorded frames.

It decodes no move, judges nothing, encodes nothing and stores nothing.
"""

import gc
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.typing import Subprotocol

from belote_hub.cli.hosting.running import raise_file_limit
from benchmarks.rig.tape import Sending, Tape, codec_named

Step = list[tuple[bytes | str, list[int]]]


class RelayRoom(msgspec.Struct):
    seats: dict[int, ServerConnection]
    position: int = -1
    """On the tape. The first request is `start`, and all the others are moves."""


async def run(tape: Tape) -> None:
    codec = codec_named(tape.codec)

    def step(sendings: list[Sending]) -> Step:
        return [(data if codec.binary else data.decode(), seats) for data, seats in sendings]

    steps = [step(sendings) for sendings in tape.moves]
    opening = step(tape.opening)
    tables: list[RelayRoom] = []

    async def answer(client: ServerConnection, request: object, **fields: object) -> None:
        await client.send(
            codec.encode({"type": "ok", "id": request, **fields}), text=not codec.binary
        )

    async def relay(client: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            await client.recv()
            await answer(client, "hello")
            request = codec.decode(await client.recv(decode=False))
            if request["type"] == "create":
                tables.append(RelayRoom({}))
            room, seat = int(str(request.get("room", len(tables) - 1))), request.get("seat", 0)
            table = tables[room]
            seats = table.seats
            seats[int(str(seat))] = client
            await answer(client, "enter", room=str(room))
            while True:
                await client.recv(decode=False)
                position, table.position = table.position, (table.position + 1) % len(steps)
                for frame, audience in opening if position < 0 else steps[position]:
                    broadcast([seats[seat] for seat in audience], frame)

    offered = [Subprotocol(codec.subprotocol)]
    async with serve(
        relay,
        "127.0.0.1",
        0,
        subprotocols=offered,
        compression=None,
        ping_interval=None,
        backlog=4096,
    ) as server:
        # As the hub does.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        port = next(iter(server.sockets)).getsockname()[1]
        print(f"ws://127.0.0.1:{port}/ws", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    raise_file_limit()
    uvloop.run(run(msgspec.msgpack.decode(Path(sys.argv[1]).read_bytes(), type=Tape)))
