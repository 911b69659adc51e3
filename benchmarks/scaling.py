"""Latency at 2,500 tables against 250, with a move every 2 s at each, on Redis."""

import argparse
import asyncio
import statistics
from dataclasses import asdict

from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.rig import figures
from benchmarks.rig.costs import ANYWHERE_IN_A_DEAL
from benchmarks.rig.figures import Figures, checked, latencies, spread
from benchmarks.rig.hubs import new_hub
from benchmarks.rig.processes import Cores

REACH, GOAL = 3, 1.5


async def one_round(options: argparse.Namespace, cores: Cores) -> list[Figures]:
    runs = []
    async with new_hub("redis", cores) as hub, Crowd(hub.url) as crowd:
        for tables in (options.few, options.many):
            await crowd.seat(tables - len(crowd.tables), head_starts=ANYWHERE_IN_A_DEAL)
            crowd.pace(options.think)
            await asyncio.sleep(options.think)
            report = checked(await crowd.measure(options.seconds))
            print(
                f"{tables:>6,} tables: {report.moves_per_second:,.0f} moves/s,", latencies(report)
            )
            runs.append({**asdict(report), "bottleneck": report.bottleneck})
    return runs


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    rounds = [await one_round(options, cores) for _ in range(options.repeats)]
    ratios = [many["p99_ms"] / few["p99_ms"] for few, many in rounds]
    met = {True: "met", False: "missed"}
    middle = statistics.median(ratios)
    print(
        f"p99 at {options.many:,} tables ÷ at {options.few:,}: {spread(ratios, '.2f', '×')};"
        f" reach {REACH}× {met[middle <= REACH]}, goal {GOAL}× {met[middle <= GOAL]}"
    )
    return {"rounds": rounds, "ratios": ratios}


if __name__ == "__main__":
    parser = figures.parser_for("scaling", __doc__)
    parser.add_argument("--few", type=int, default=250)
    parser.add_argument("--many", type=int, default=2500)
    parser.add_argument("--think", type=float, default=2)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--repeats", type=int, default=2)
    figures.run("scaling", parser.parse_args(), measure)
