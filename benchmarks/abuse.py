"""Other tables' latency, and the hub's memory, beside a client that floods or never reads."""

import argparse
import asyncio
import statistics
from urllib.parse import urlsplit

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.rules.options import MAX_TARGET
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS
from benchmarks.flood import floods
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures, checked, markdown, median_of, spread
from benchmarks.rig.hubs import RunningHub, new_hub
from benchmarks.rig.processes import Cores, python, spawn

_TABLES = 45
"""Nearly all the connections that one address may have by default."""
_BURST = 0.3
"""Seconds for the hub to finish with a flooder that has gone."""


async def stretch(hub: RunningHub, crowd: Crowd, seconds: float) -> dict[str, float]:
    cpu, memory = hub.process.cpu(), hub.process.memory()
    report = checked(await crowd.measure(seconds))
    return {
        "p99_ms": report.p99_ms,
        "cpu": (hub.process.cpu() - cpu) / seconds,
        "grown_mb": (hub.process.memory() - memory) / 1e6,
    }


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    kinds = options.only or list(floods(""))
    runs: dict[str, dict[str, list[dict[str, float]]]] = {
        kind: {"quiet": [], "flooded": []} for kind in kinds
    }
    limits = ("--max-per-address", DEFAULT_MAX_PER_ADDRESS)
    for _ in range(options.repeats):
        # A new hub, because a round uses up what the flooder's address is allowed.
        async with new_hub("redis", cores, *limits) as hub, Crowd(hub.url) as crowd:
            await crowd.seat(_TABLES, targets=[MAX_TARGET])
            crowd.pace(options.think)
            port, room = urlsplit(hub.url).port, crowd.tables[0].room
            for kind in sorted(kinds, key=lambda kind: kind == "reconnecting"):
                await asyncio.sleep(_BURST)
                runs[kind]["quiet"].append(await stretch(hub, crowd, options.seconds))
                command = python("benchmarks.flood", port, room, kind)
                async with spawn(command, cores.load) as flooder:
                    await flooder.expect("flooding")
                    runs[kind]["flooded"].append(await stretch(hub, crowd, options.seconds))

    rows = []
    for kind, run in runs.items():
        quiet, flooded = run["quiet"], run["flooded"]
        ratios = [b["p99_ms"] / a["p99_ms"] for a, b in zip(quiet, flooded, strict=True)]
        more_cpu = statistics.median(
            b["cpu"] - a["cpu"] for a, b in zip(quiet, flooded, strict=True)
        )
        rows.append(
            [
                kind,
                *(f"{median_of(side, 'p99_ms'):.1f}" for side in (quiet, flooded)),
                spread(ratios, ".1f", "×"),
                f"{more_cpu:+.0%}",
                f"{max(each['grown_mb'] for each in flooded):.1f}",
            ]
        )
    header = ["Client", "p99 before, ms", "p99 during, ms", "Ratio", "Hub CPU", "Growth, MB"]
    print(markdown(header, rows))
    return {"runs": runs}


if __name__ == "__main__":
    parser = figures.parser_for("abuse", __doc__)
    parser.add_argument("--only", action="append", choices=list(floods("")))
    parser.add_argument("--think", type=float, default=0.1, help="between a table's moves")
    parser.add_argument("--seconds", type=float, default=2.5, help="of each stretch")
    parser.add_argument("--repeats", type=int, default=3)
    figures.run("abuse", parser.parse_args(), measure)
