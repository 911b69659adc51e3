import asyncio

from belote_hub.server.client import Client


async def main():
    async with Client("localhost:8765") as client:
        await client.solo(bots="basic")
        table = await client.play(lambda view: view.legal[0])
        print("Final score:", table.totals)


asyncio.run(main())
