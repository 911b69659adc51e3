"""Looks for, and then names, a Coinche table. Usage: beside_coinche.py ADDRESS ROOM"""

import asyncio
import sys

from belote_hub.rules import Options
from belote_hub.server.client import Client, HubError


async def main(address, room):
    async with Client(address, timeout=60) as client:
        print("listed:", *(listing["room"] for listing in await client.list_rooms()))
        for request in client.peek, client.join, client.watch:
            try:
                await request(room)
            except HubError as error:
                print(request.__name__, error.code, "upgrade" in str(error))
        table = await client.quick(Options(target=2000, undertrump=False))
        print("quick:", *table.snapshot["options"])


asyncio.run(main(*sys.argv[1:]))
