"""Seat a bot at a live table: python examples/seat_a_bot.py INVITE_LINK [LEVEL or module:Class]"""

import asyncio
import random
import sys
from contextlib import suppress

from belote_hub.bots import Bot, make_bot
from belote_hub.client import Client, HubError, Table
from belote_hub.rules import View, points


class Miser(Bot):
    """Takes only a turned jack, and always plays its cheapest card."""

    rules = 2  # It copes with Coinche and house rules. Without this it is kept from such tables.

    def choose(self, view: View, rng: random.Random) -> str:
        if view.trump is None:
            keen = view.upcard.startswith("J") and len(view.bids) < 4 and view.terms is None
            return view.legal[1] if keen else view.legal[0]  # A pass comes first, if it is legal.
        return min(view.legal, key=lambda card: points(card, view.trump))


def has_company(table: Table) -> bool:
    return any(s["player"] and not s["left"] for s in table.seats if s["seat"] != table.seat)


async def is_wanted(client: Client) -> bool:
    """After a game, wait until somebody asks for a rematch and accept, or until all have left."""
    table = await client.wait_for(
        lambda t: t.phase != "over" or t.snapshot["rematch"] or not has_company(t)
    )
    if table.phase == "over" and has_company(table):
        await client.rematch()
        return True
    return table.phase != "over"


async def main(invite: str, bot: Bot) -> None:
    rng = random.Random()
    name, rules = type(bot).__name__, getattr(bot, "rules", 1)
    async with Client(invite, name=name, rules=rules, program=True) as client:
        try:
            table = await client.join()
        except HubError as error:
            if error.code != "unsupported":
                raise
            sys.exit(f"This table plays Coinche or house rules, and {name} lacks `rules = 2`")
        print(f"Sitting in seat {table.seat} of room {table.room}", flush=True)
        try:
            while await is_wanted(client):
                # In a thread, so that a slow thinker does not keep the client from answering pings.
                await client.play(lambda view: asyncio.to_thread(bot.choose, view, rng))
                print("Final score:", table.totals, flush=True)
        finally:
            with suppress(HubError):
                await client.leave()  # Or the others would wait for it.


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        asyncio.run(main(sys.argv[1], make_bot(sys.argv[2]) if sys.argv[2:] else Miser()))
    except (HubError, ValueError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
