"""A contest's organiser and entrants. One line of input draws a round, and the next plays it."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from time import perf_counter

from websockets.asyncio.client import ClientConnection, connect

from belote_hub.client import Client
from belote_hub.protocol.base import Frame


async def ask(socket: ClientConnection, kind: str, **fields: object) -> Frame:
    await socket.send(json.dumps({"type": kind, **fields}))
    while not (text := await socket.recv(decode=False)).startswith(b'{"type":"ok"'):
        assert not text.startswith(b'{"type":"error"'), text
    reply: Frame = json.loads(text)
    return reply


async def discard(socket: ClientConnection) -> None:
    while True:
        await socket.recv(decode=False)


async def run(url: str, entry: str, people: int, rounds: int) -> None:
    async with AsyncExitStack() as stack:
        boss = await stack.enter_async_context(Client(url, timeout=60))
        code = await boss.create_contest("Large", {"deals": 1}, entry=entry, rounds=rounds + 1)
        sockets, readers, invitation = {}, {}, {}
        for number in range(people):
            socket = await stack.enter_async_context(connect(url, compression=None, proxy=None))
            player = (await ask(socket, "hello", name=f"Player {number}", rules=2))["player"]
            entered = await ask(socket, "contest_enter", contest=code, **invitation)
            invitation = {"invite": entered["invite"]} if "invite" in entered else {}
            sockets[player], readers[player] = socket, asyncio.create_task(discard(socket))
        for round in range(1, rounds + 1):
            print(
                f"ready {len(json.dumps(await boss.contest(), separators=(',', ':')))}", flush=True
            )
            await asyncio.to_thread(sys.stdin.readline)
            began = perf_counter()
            await boss.draw_round(round)
            print(f"drawn {1000 * (perf_counter() - began):.0f}", flush=True)
            await asyncio.to_thread(sys.stdin.readline)
            # Everybody comes and leaves again, so that stand-ins play and nobody forfeits.
            for table in (await boss.contest())["tables"]:
                for player in table["seats"]:
                    readers[player].cancel()
                    await asyncio.wait([readers[player]])
                    await ask(sockets[player], "join", room=table["room"])
                    await ask(sockets[player], "leave")
                    readers[player] = asyncio.create_task(discard(sockets[player]))
                await boss.order_table(round, table["table"], "start")
            await boss.wait_for_contest(lambda state: state["phase"] == "between")


if __name__ == "__main__":
    asyncio.run(run(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])))
