"""Seat a bot at a live table: python examples/seat_a_bot.py INVITE_LINK [LEVEL or module:Class]"""

import asyncio
import random
import sys

from belote_hub.bots import Bot, make_bot
from belote_hub.rules import View, points
from belote_hub.server.client import Client, HubError


class Miser(Bot):
    """Takes only a turned jack, and always plays its cheapest card."""

    def choose(self, view: View, rng: random.Random) -> str:
        if view.trump is None:
            return view.legal[1] if view.upcard[0] == "J" and len(view.bids) < 4 else "pass"
        return min(view.legal, key=lambda card: points(card, view.trump))


async def main(invite: str, bot: Bot) -> None:
    rng = random.Random()
    async with Client(invite, name=type(bot).__name__) as client:
        table = await client.join()
        print(f"Sitting in seat {table.seat} of room {table.room}", flush=True)
        # In a thread, so that a slow thinker does not keep the client from answering pings.
        await client.play(lambda view: asyncio.to_thread(bot.choose, view, rng))
        print("Final score:", table.totals)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        asyncio.run(main(sys.argv[1], make_bot(sys.argv[2]) if sys.argv[2:] else Miser()))
    except (HubError, ValueError) as error:
        sys.exit(str(error))
