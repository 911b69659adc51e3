"""Organise a short mêlée and play all its seats: `python examples/run_a_contest.py localhost`."""

import asyncio
import sys
from contextlib import AsyncExitStack

from belote_hub.client import Client

ROUNDS = 2


async def organise(desk: Client) -> None:
    for round in range(1, ROUNDS + 1):
        await desk.draw_round(round)
        await desk.wait_for_contest(lambda state: state["phase"] != "playing")


async def main(address: str) -> None:
    async with AsyncExitStack() as stack:
        names = ["Desk", *(f"Player {number}" for number in range(1, 5))]
        clients = (Client(address, name=name, program=True) for name in names)
        desk, *players = [await stack.enter_async_context(client) for client in clients]
        await desk.create_contest("Practice", {"deals": 1}, entry="melee", rounds=ROUNDS)
        for player in players:
            await player.enter_contest(desk.contest_link)
        playing = (player.play_contest(lambda view: view.legal[-1]) for player in players)
        await asyncio.gather(organise(desk), *playing)
        for row in (await desk.contest())["standings"]:
            print(row["rank"], *row["names"], row["points"])


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "localhost"))
