"""Takes a seat back and plays to the end. Usage: finish_a_game.py TOKEN ROOM ADDRESS..."""

import asyncio
import sys

from belote_hub.server.client import Client


async def main(token, room, *addresses):
    async with Client(addresses, token=token, timeout=60) as client:
        await client.join(room)
        print(*(await client.play(lambda view: view.legal[-1])).totals)


asyncio.run(main(*sys.argv[1:]))
