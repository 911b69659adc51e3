"""The hub's CPU per move in this checkout, divided by the same at another commit.

Both hubs stay up and take short turns, so that a machine whose speed drifts slows both alike.
"""

import argparse
import asyncio
import statistics
import subprocess
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.compare import cpu_per_move
from benchmarks.rig import figures
from benchmarks.rig.contenders import Contender, CrowdLoad
from benchmarks.rig.figures import Figures
from benchmarks.rig.hubs import hub_on, new_store
from benchmarks.rig.processes import ROOT, Cores, Failed

_SETTLING = 0.3
"""Seconds for a change of pace to reach every table."""


def unpack(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Failed(archive.stderr.decode().strip())
    (source := folder / "belote_hub").mkdir()
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    # A regular package comes before the installed one, which is a namespace package.
    (source / "__init__.py").touch()
    return source


async def one_turn(hub: Contender, think: float, seconds: float) -> float:
    await hub.load.pace(think)
    await asyncio.sleep(_SETTLING)
    cost = (await cpu_per_move(hub, "turn", seconds))["turn_us"]
    await hub.load.pace(None)
    return cost


async def on_store(kind: str, source: Path, options: argparse.Namespace, cores: Cores) -> Figures:
    async with AsyncExitStack() as stack:
        hubs, found = [], {}
        for each in (None, source):
            store = await stack.enter_async_context(new_store(kind, cores))
            hub = await stack.enter_async_context(hub_on(store, cores, source=each))
            load = CrowdLoad(await stack.enter_async_context(Crowd(hub.url)))
            hubs.append(Contender(hub.process, store.redis, load))
            await hub.process.settle()
            await load.seat(options.tables)
            await one_turn(hubs[-1], 0, options.seconds)
        for pace, think in (("flat out", 0), ("steady", options.tables / options.rate)):
            costs: list[list[float]] = [[], []]
            for turn in range(options.turns):
                for index in (turn % 2, 1 - turn % 2):
                    costs[index].append(await one_turn(hubs[index], think, options.seconds))
            ratios = [ours / theirs for ours, theirs in zip(*costs, strict=True)]
            ours, theirs = map(statistics.median, costs)
            ratio = figures.spread(ratios, ".2f", "×")
            print(f"{kind}, {pace}: {ours:.0f} µs against {theirs:.0f} µs, {ratio}", flush=True)
            found[pace] = {"ours": costs[0], "theirs": costs[1]}
        return found


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        source = unpack(options.commit, Path(folder))
        return {kind: await on_store(kind, source, options, cores) for kind in options.stores}


if __name__ == "__main__":
    parser = figures.parser_for("against", __doc__)
    parser.add_argument("commit")
    stores = ["redis", "sqlite"]
    parser.add_argument("--stores", nargs="+", choices=stores, default=stores)
    parser.add_argument("--turns", type=int, default=30, help="for each hub, at each pace")
    parser.add_argument("--seconds", type=float, default=0.5, help="of each turn")
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--rate", type=float, default=1000, help="steady moves a second")
    figures.run("against", parser.parse_args(), measure)
