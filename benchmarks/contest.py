"""Whether the draws of the largest contest stall other tables on its hub, on Redis."""

import argparse
import asyncio
from dataclasses import asdict

from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures, checked, latencies
from benchmarks.rig.hubs import new_hub
from benchmarks.rig.processes import Cores, python, spawn

_WINDOW = 3.0
"""Seconds from a draw's request: its rooms are made, and every entrant is sent the new state."""


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    async with new_hub("redis", cores) as hub, Crowd(hub.url) as others:
        await others.seat(options.neighbours)
        sizes = options.entry, options.people, options.rounds
        command = ["nice", *python("benchmarks.rig.hall", hub.url, *sizes)]

        async def window() -> Figures:
            others.pace(0.5)
            report = checked(await others.measure(_WINDOW))
            others.pace(None)
            return {"text": latencies(report), **asdict(report)}

        rounds = []
        async with spawn(command, cores.load) as contest:
            for round in range(1, options.rounds + 1):
                size = int((await contest.expect(r"ready \d+\n", 300)).split()[1])
                await asyncio.sleep(_WINDOW)
                quiet, measuring = await window(), asyncio.create_task(window())
                await asyncio.sleep(0.1)
                contest.tell("draw")
                drawing, took = await measuring, (await contest.expect(r"drawn \d+\n")).split()[1]
                contest.tell("play")
                print(f"Round {round}: drawn in {took} ms, from a state of {size / 1000:.0f} KB")
                print(f"  other tables before: {quiet['text']}; meanwhile: {drawing['text']}")
                rounds.append({"bytes": size, "ms": int(took), "quiet": quiet, "drawing": drawing})
    return {"rounds": rounds}


if __name__ == "__main__":
    parser = figures.parser_for("contest", __doc__)
    parser.add_argument("--entry", choices=["pairs", "melee"], default="pairs")
    parser.add_argument("--people", type=int, default=512, help="a multiple of four")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--neighbours", type=int, default=100, help="other tables on the hub")
    figures.run("contest", parser.parse_args(), measure)
