"""What the capacity model needs: bytes per move, memory per room, and CPU at human pace."""

import argparse
import asyncio
from contextlib import AsyncExitStack

from redis.asyncio import Redis

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.rules.seats import SEATS
from benchmarks.rig import figures
from benchmarks.rig.costs import ANYWHERE_IN_A_DEAL, DEAL_MOVES, Meter
from benchmarks.rig.figures import Figures
from benchmarks.rig.hubs import hub_on, new_hub, new_store
from benchmarks.rig.processes import Cores

_GAME_MOVES = 9 * DEAL_MOVES
"""A game to 1,000 points, more or less."""


async def sizes(options: argparse.Namespace, cores: Cores) -> Figures:
    """With the tables at every stage of their first game, and then after it."""
    tables = options.rooms
    async with (
        new_hub("redis", cores, "--pace", 1) as hub,
        Redis.from_url(hub.store.url) as redis,
        Crowd(hub.url) as warming,
        Crowd(hub.url) as crowd,
    ):

        async def used() -> int:
            memory = await redis.info("memory")
            return int(memory["used_memory"] - memory["mem_aof_buffer"])

        await warming.seat(tables // 4 + 1, targets=[100], head_starts=[3 * DEAL_MOVES])
        stored, resident = await used(), hub.process.memory()
        await crowd.seat(tables, targets=[1000], head_starts=range(_GAME_MOVES))
        playing, grown = await used() - stored, hub.process.memory() - resident
        meter, counts = Meter([hub], crowd), crowd.counts
        crowd.pace(0)
        while meter.moves < _GAME_MOVES * tables:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        crowd.pace(None)
        return {
            "bytes_out_per_move": counts.bytes_received / counts.moves,
            "bytes_in_per_move": counts.bytes_sent / counts.moves,
            "hub_base_mb": resident / 2**20,
            "hub_kb_per_player": grown / 1024 / (len(SEATS) * tables),
            "redis_kb_per_room": playing / 1024 / tables,
            "redis_kb_per_finished_game": (await used() - stored - playing) / 1024 / counts.games,
        }


async def at_human_pace(count: int, options: argparse.Namespace, cores: Cores) -> Figures:
    """With four hubs, each of a table's players is on another, as behind a load balancer."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(new_store("redis", cores))
        hubs = [
            await stack.enter_async_context(hub_on(store, cores, "--pace", 1)) for _ in range(count)
        ]
        await asyncio.gather(*(hub.process.settle() for hub in hubs))
        redis = await stack.enter_async_context(Redis.from_url(store.url))
        crowd = await stack.enter_async_context(Crowd(*(hub.url for hub in hubs)))

        async def traffic() -> int:
            stats = await redis.info("stats")
            return int(stats["total_net_input_bytes"] + stats["total_net_output_bytes"])

        await crowd.seat(options.tables, targets=[1000], head_starts=ANYWHERE_IN_A_DEAL)
        crowd.pace(options.think)
        await asyncio.sleep(options.think)
        before, meter = await traffic(), Meter(hubs, crowd)
        await asyncio.sleep(options.seconds)
        return {**meter.per_move(), "redis_bytes": (await traffic() - before) / meter.moves}


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    found = await sizes(options, cores)
    for name, count in (("one_hub", 1), ("four_hubs", 4)):
        costs = await at_human_pace(count, options, cores)
        found |= {f"{name}_{key}_per_move": value for key, value in costs.items()}
    for name, value in found.items():
        print(f"{name.replace('_', ' '):<34}{value:>9,.1f}")
    return found


if __name__ == "__main__":
    parser = figures.parser_for("footprint", __doc__)
    parser.add_argument("--rooms", type=int, default=200, help="whose memory is measured")
    parser.add_argument("--tables", type=int, default=1000, help="that play at human pace")
    parser.add_argument("--think", type=float, default=2)
    parser.add_argument("--seconds", type=float, default=10)
    figures.run("footprint", parser.parse_args(), measure)
