"""The hub's CPU per move and memory per player, beside a bare relay, Colyseus and boardgame.io."""

import argparse
import asyncio
import shutil
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter

from benchmarks.rig import contenders, figures, peers, targets
from benchmarks.rig.contenders import HUBS, PEERS, RELAY, Contender
from benchmarks.rig.figures import Figures
from benchmarks.rig.hubs import hub_on, new_store
from benchmarks.rig.processes import Child, Cores, Failed
from benchmarks.rig.tape import record
from benchmarks.rig.targets import Run

EVERYONE = [
    *("colyseus", "colyseus-patches", "colyseus-rest", "hub-redis"),
    *("boardgame.io-rest", "boardgame.io", "hub-sqlite", RELAY),
]
PHASES = ["flat", "steady", "memory"]
_SATURATED = 0.9
_PATIENCE = 120


def processes(contender: Contender) -> dict[str, Child]:
    return {"server": contender.server} | ({"redis": contender.redis} if contender.redis else {})


async def cpu_per_move(contender: Contender, phase: str, seconds: float) -> Run:
    parts = processes(contender)
    moves, began = await contender.load.moves(), perf_counter()
    before, kernel = {n: child.cpu() for n, child in parts.items()}, contender.server.kernel_cpu()
    load = contender.load.cpu()
    await asyncio.sleep(seconds)
    p50, p99 = await contender.load.latency()
    moves, elapsed = await contender.load.moves() - moves, perf_counter() - began
    used = {name: child.cpu() - before[name] for name, child in parts.items()}
    if not moves:
        raise Failed("no move was made")
    return {
        **{f"{phase}_{name}_us": 1e6 * cpu / moves for name, cpu in used.items()},
        f"{phase}_us": 1e6 * sum(used.values()) / moves,
        f"{phase}_server_kernel_us": 1e6 * (contender.server.kernel_cpu() - kernel) / moves,
        f"{phase}_load_us": 1e6 * (contender.load.cpu() - load) / moves,
        f"{phase}_p50_ms": p50,
        f"{phase}_p99_ms": p99,
        f"{phase}_rate": moves / elapsed,
        f"{phase}_busy": sum(used.values()) / elapsed,
    }


def memory(contender: Contender) -> dict[str, int]:
    return {name: child.memory() for name, child in processes(contender).items()}


async def memory_per_player(contender: Contender, options: argparse.Namespace) -> Run:
    """What one more player adds."""

    async def resident() -> dict[str, int]:
        await contender.load.pace(None)
        await contender.collect_garbage()
        return memory(contender)

    before, more = await resident(), options.more_tables
    await contender.load.seat(more)
    await contender.load.pace((options.tables + more) / options.rate)
    await asyncio.sleep(options.seconds * 0.6)
    await contender.load.moves()
    after = await resident()
    each = {f"{name}_kb": (after[name] - before[name]) / 1024 / (4 * more) for name in after}
    return {**each, "kb": sum(each.values())}


@asynccontextmanager
async def profiled(server: Child, name: str, options: argparse.Namespace) -> AsyncIterator[None]:
    if not options.profile or name.startswith(tuple(PEERS)):
        yield
        return
    spy = shutil.which("py-spy", path=Path(sys.executable).parent) or shutil.which("py-spy")
    if spy is None:
        raise Failed("--profile needs py-spy: pip install py-spy")
    figures.RESULTS.mkdir(parents=True, exist_ok=True)
    path = figures.RESULTS / f"{name}.{'svg' if options.profile == 'flamegraph' else 'txt'}"
    flags = ["--format", options.profile, "--output", str(path), "--rate", "400", "--nonblocking"]
    process = await asyncio.create_subprocess_exec(spy, "record", "--pid", str(server.pid), *flags)
    try:
        yield
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGINT)
        await process.wait()


async def run_once(name: str, contender: Contender, options: argparse.Namespace) -> Run:
    run: Run = {}
    if options.warm_up:
        await contender.server.settle()
    await contender.load.seat(options.tables, staggered=True)
    await contender.load.pace(0)
    # By moves, not by time: V8 needs about 10,000 to compile what is hot, on any machine.
    async with asyncio.timeout(_PATIENCE):
        while await contender.load.moves() < options.warm_up:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    if "flat" in options.phases:
        async with profiled(contender.server, f"{name}-flat", options):
            run |= await cpu_per_move(contender, "flat", options.seconds)
    if "steady" in options.phases:
        think = options.tables / options.rate
        await contender.load.pace(think)
        await asyncio.sleep(2 * think)
        async with profiled(contender.server, f"{name}-steady", options):
            run |= await cpu_per_move(contender, "steady", options.seconds)
    if "memory" in options.phases:
        run |= await memory_per_player(contender, options)
    return run


def doubts(name: str, run: Run, rate: float) -> list[str]:
    found = []
    if run.get("flat_busy", 1) < _SATURATED:
        busy, load = run["flat_busy"], run["flat_load_us"]
        found.append(
            f"{name} was only {busy:.0%} busy flat out; its load took {load:.0f} µs a move"
        )
    if abs(run.get("steady_rate", rate) / rate - 1) > 0.05:
        found.append(f"{name} made {run['steady_rate']:,.0f} steady moves a second, not {rate:,g}")
    return found


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    names = list(dict.fromkeys(options.only))
    versions = peers.install() if PEERS.keys() & set(names) else {}
    tape = None
    if RELAY in names:
        async with new_store("sqlite", cores) as store, hub_on(store, cores) as hub:
            tape = await record(hub.url, options.codec)
    rounds, warnings = [], []
    for repeat in range(options.repeats):
        runs: dict[str, Run] = {}
        # Every other round runs backwards, so that a machine that drifts favours nobody.
        for name in reversed(names) if repeat % 2 else names:
            began = perf_counter()
            async with contenders.start(name, cores, options.codec, tape) as contender:
                runs[name] = await run_once(name, contender, options)
            warnings += doubts(name, runs[name], options.rate)
            took = perf_counter() - began
            print(f"Round {repeat + 1} of {options.repeats}: {name}, {took:.0f} s", file=sys.stderr)
        rounds.append({name: runs[name] for name in names})
    print(targets.cost_table(rounds), targets.ratio_table(rounds), sep="\n\n")
    for warning in warnings:
        print(f"Note: {warning}.")
    found = targets.ratios(rounds)
    return {"versions": versions, "rounds": rounds, "ratios": found, "notes": warnings}


def main() -> None:
    parser = figures.parser_for("compare", __doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=[*HUBS, RELAY, *PEERS], default=EVERYONE)
    add("--phases", nargs="+", choices=PHASES, default=PHASES)
    add("--repeats", type=int, default=5)
    add("--seconds", type=float, default=4, help="of each phase")
    add("--warm-up", type=int, default=15_000, help="moves, flat out")
    add("--tables", type=int, default=250)
    add("--more-tables", type=int, default=750, help="that sit down to measure memory")
    add("--rate", type=float, default=1000, help="steady moves a second")
    add("--codec", choices=["json", "msgpack"], default="json")
    add("--profile", choices=["flamegraph", "raw"], help="py-spy, into build/benchmarks/")
    options = parser.parse_args()
    whole = set(EVERYONE) <= set(options.only) and set(options.phases) == set(PHASES)
    figures.run("compare" if whole and not options.profile else "compare-part", options, measure)


if __name__ == "__main__":
    main()
