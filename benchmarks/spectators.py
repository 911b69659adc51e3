"""A table's latency with 2,000 spectators and with none, and that of its neighbours, on Redis."""

import argparse
import asyncio
from dataclasses import asdict

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.rules.options import MAX_TARGET
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures, checked, latencies
from benchmarks.rig.hubs import new_hub
from benchmarks.rig.processes import Child, Cores, Failed, python, spawn

_SETTLE = 1.5
"""For the count of spectators to be announced, and for a crowd that left to be forgotten."""


async def frames_seen(watchers: Child) -> int:
    watchers.tell("count")
    _, frames, errors = (await watchers.expect(r"counted \d+ \d+\n")).split()
    if int(errors):
        raise Failed(f"the spectators met {errors} errors")
    return int(frames)


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    async with new_hub("redis", cores) as hub, Crowd(hub.url) as star, Crowd(hub.url) as others:
        await star.seat(1, targets=[MAX_TARGET])
        await others.seat(options.neighbours)

        async def stretch(label: str) -> Figures:
            star.pace(options.think)
            others.pace(0.5)
            cpu = hub.process.cpu()
            reports = await asyncio.gather(*(c.measure(options.seconds) for c in (star, others)))
            cpu = hub.process.cpu() - cpu
            star.pace(None)
            others.pace(None)
            table, neighbours = map(checked, reports)
            print(f"{label}: the table {latencies(table)}; its neighbours {latencies(neighbours)}")
            return {"table": asdict(table), "neighbours": asdict(neighbours), "hub_cpu": cpu}

        rounds, room = [], star.tables[0].room
        for _ in range(options.repeats):
            await asyncio.sleep(_SETTLE)
            alone = await stretch("Unwatched")
            command = python("benchmarks.rig.watchers", hub.url, room, options.spectators)
            async with spawn(command, cores.load) as watchers:
                await watchers.expect("watching")
                await asyncio.sleep(_SETTLE)
                before = await frames_seen(watchers)
                watched = await stretch(f"{options.spectators:,} watching")
                await asyncio.sleep(_SETTLE)
                frames = await frames_seen(watchers) - before
            if frames < options.spectators * watched["table"]["moves"]:
                raise Failed(f"the spectators fell behind: they saw only {frames:,} frames")
            each = 1e6 * (watched["hub_cpu"] - alone["hub_cpu"]) / frames
            print(f"  {frames:,} frames to spectators, at {each:.1f} µs of the hub's CPU each")
            rounds.append({"alone": alone, "watched": watched, "us_per_frame": each})
    return {"rounds": rounds}


if __name__ == "__main__":
    parser = figures.parser_for("spectators", __doc__)
    parser.add_argument("--spectators", type=int, default=2000)
    parser.add_argument("--neighbours", type=int, default=100, help="other tables on the hub")
    parser.add_argument("--think", type=float, default=0.1, help="at the watched table")
    parser.add_argument("--seconds", type=float, default=12)
    parser.add_argument("--repeats", type=int, default=2)
    figures.run("spectators", parser.parse_args(), measure)
