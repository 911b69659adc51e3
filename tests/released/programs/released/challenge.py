import asyncio
import random
import sys

from belote_hub.rules import Options
from belote_hub.server.client import Client
from mybot import Jacques


async def main():
    bot, rng = Jacques(), random.Random()
    async with Client(sys.argv[1], name="Jacques") as client:
        await client.solo(Options(target=300), bots="basic")
        table = await client.play(lambda view: bot.choose(view, rng))
        print("Final score:", table.totals)


asyncio.run(main())
