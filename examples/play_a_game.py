"""Play one game against three bots: python examples/play_a_game.py localhost:8765 [coinche]"""

import asyncio
import random
import sys

from belote_hub.client import Client
from belote_hub.rules import Options, View


def choose(view: View) -> str:
    return random.choice(view.legal)


async def main(address: str = "localhost", game: str = "belote") -> None:
    async with Client(address, name="Dice", program=True) as client:
        await client.solo(Options.preset(game, target=500), bots="basic")
        table = await client.play(choose)
        print("Final score:", table.totals)
        print("Deals:", (await client.verify()).status)


asyncio.run(main(*sys.argv[1:3]))
