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

_SETTLING = 0.6
"""Seconds for the other hub's last moves to end, and for this one to find itself busy."""
_WARMING_UP = 1.0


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


async def one_round(
    kind: str, sources: list[Path | None], options: argparse.Namespace, cores: Cores
) -> dict[str, dict[Path | None, float]]:
    """Each hub's mean cost at each pace."""
    async with AsyncExitStack() as stack:
        hubs, found = {}, {}
        for source in sources:
            store = await stack.enter_async_context(new_store(kind, cores))
            hub = await stack.enter_async_context(hub_on(store, cores, source=source))
            load = CrowdLoad(await stack.enter_async_context(Crowd(hub.url)))
            hubs[source] = Contender(hub.process, store.redis, load)
            await hub.process.settle()
            await load.seat(options.tables, staggered=True)
            await one_turn(hubs[source], 0, _WARMING_UP)
        for pace, think in (("flat out", 0), ("steady", options.tables / options.rate)):
            costs: dict[Path | None, list[float]] = {source: [] for source in sources}
            for _ in range(options.turns):
                for source in sources:
                    costs[source].append(await one_turn(hubs[source], think, options.seconds))
            found[pace] = {source: statistics.geometric_mean(costs[source]) for source in sources}
        return found


async def on_store(kind: str, source: Path, options: argparse.Namespace, cores: Cores) -> Figures:
    # A process keeps the luck of its memory's layout, so each round starts both afresh.
    rounds = [
        await one_round(kind, [source, None] if number % 2 else [None, source], options, cores)
        for number in range(options.rounds)
    ]
    found = {}
    for pace in rounds[0]:
        ours, theirs = ([each[pace][hub] for each in rounds] for hub in (None, source))
        ratio = figures.spread([a / b for a, b in zip(ours, theirs, strict=True)], ".2f", "×")
        medians = f"{statistics.median(ours):.0f} µs against {statistics.median(theirs):.0f} µs"
        print(f"{kind}, {pace}: {medians}, {ratio}", flush=True)
        found[pace] = {"ours": ours, "theirs": theirs}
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
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--turns", type=int, default=3, help="of a hub in a round, at each pace")
    parser.add_argument("--seconds", type=float, default=1, help="of each turn")
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--rate", type=float, default=1000, help="steady moves a second")
    figures.run("against", parser.parse_args(), measure)
