"""How many solo tables a core of experts carries, and whether their overload slows other tables."""

import argparse
import asyncio
import http.client
import math
from contextlib import AsyncExitStack, closing
from dataclasses import asdict
from time import perf_counter

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.rules.options import MAX_TARGET
from belote_hub.server.timings import Timings
from benchmarks.rig import figures
from benchmarks.rig.costs import Meter
from benchmarks.rig.figures import Figures, checked, latencies
from benchmarks.rig.hubs import RunningHub, new_hub
from benchmarks.rig.processes import Cores, Failed, free_port

_TRICKS = 8
_WAVES = 20


def metric(port: int, name: str) -> float:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"belote_{name} "))


def round_seconds(think: float) -> float:
    """A person's move and three bots', who lead three tricks in four, at the hub's pauses."""
    timings = Timings()
    return think + 3 * timings.bot_pause + 0.75 * timings.trick_pause


async def cost(hub: RunningHub, port: int, options: argparse.Namespace) -> Figures:
    """Whole deals without pauses, because the first tricks cost far more than the last."""
    async with Crowd(hub.url) as crowd:
        await crowd.seat(2, targets=[MAX_TARGET], bots="expert")
        await hub.process.settle()
        meter, thinking = Meter([hub], crowd), hub.process.bots_cpu()
        crowd.pace(0)
        await asyncio.sleep(options.cost_seconds)
        spent, rounds = meter.per_move(), meter.moves
        thinking = (hub.process.bots_cpu() - thinking) / rounds
    if metric(port, "bot_fallbacks_total"):
        raise Failed("the expert was late with only two tables, so `basic` moved for it")
    seconds = round_seconds(options.think)
    print(
        f"Experts spend {1000 * thinking:.1f} ms for each move of the person ({rounds:,} moves),"
        f" who moves every {seconds:.1f} s: {seconds / thinking:,.0f} solo tables fill a core"
    )
    return {
        "round_seconds": seconds,
        "round_thinking_ms": 1000 * thinking,
        "round_hub_us": spent["hub_us"],
        "round_redis_us": spent["redis_us"],
        "tables_per_core": seconds / thinking,
        "worker_mb": hub.process.bots_memory() / 2**20,
    }


async def overload(hub: RunningHub, port: int, options: argparse.Namespace) -> list[Figures]:
    """The thinking process shares the hub's one core, which is the worst case."""
    runs = []
    async with Crowd(hub.url) as people, Crowd(hub.url) as solos:
        await people.seat(options.tables)
        await solos.seat(options.solos, targets=[MAX_TARGET], bots="expert")
        for overloaded in [False, True] * options.repeats:
            solos.pace(0 if overloaded else None)
            await (asyncio.sleep(1) if overloaded else hub.process.settle())
            people.pace(0.5)
            began, thinking = perf_counter(), hub.process.bots_cpu()
            report = checked(await people.measure(options.seconds))
            busy = (hub.process.bots_cpu() - thinking) / (perf_counter() - began)
            queue = metric(port, "bot_queue")
            print(
                f"Experts {busy:.0%} busy with {queue:.0f} moves queued:"
                f" {options.tables} tables of four people have {latencies(report)}"
            )
            runs.append({"overloaded": overloaded, "busy": busy, "queue": queue, **asdict(report)})
    return runs


async def confirm(tables: int, options: argparse.Namespace, cores: Cores) -> Figures:
    """Really play at human pace, with the tables arriving over the length of a deal."""
    port, deal = free_port(), _TRICKS * round_seconds(options.think)
    async with AsyncExitStack() as stack:
        flags = ("--pace", 1, "--metrics-port", port)
        hub = await stack.enter_async_context(new_hub("redis", cores, *flags))
        for wave in range(_WAVES):
            crowd = await stack.enter_async_context(Crowd(hub.url))
            count = math.ceil((tables - wave) / _WAVES)
            await crowd.seat(count, targets=[MAX_TARGET], bots="expert")
            crowd.pace(options.think)
            await asyncio.sleep(deal / _WAVES)
        thinking = hub.process.bots_cpu()
        await asyncio.sleep(deal)
        busy = (hub.process.bots_cpu() - thinking) / deal
        late = metric(port, "bot_fallbacks_total")
    print(f"{tables:,} solo tables at human pace: experts {busy:.0%} busy, {late:.0f} moves late")
    return {"tables": tables, "busy": busy, "fallbacks": late}


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    port = free_port()
    async with new_hub("redis", cores, "--metrics-port", port) as hub:
        found = await cost(hub, port, options)
        found["overload"] = await overload(hub, port, options)
    if options.confirm:
        tables = round(options.confirm * found["tables_per_core"])
        found["confirmed"] = await confirm(tables, options, cores)
    return found


if __name__ == "__main__":
    parser = figures.parser_for("experts", __doc__)
    add = parser.add_argument
    add("--think", type=float, default=2, help="a person's seconds for a move")
    add("--cost-seconds", type=float, default=20)
    add("--tables", type=int, default=100, help="of four people")
    add("--solos", type=int, default=300, help="that play without pauses, to overload the experts")
    add("--seconds", type=float, default=7, help="of each stretch, with overload and without")
    add("--repeats", type=int, default=2)
    add("--confirm", type=float, metavar="SHARE", help="then play that share of a core: 90 s more")
    figures.run("experts", parser.parse_args(), measure)
