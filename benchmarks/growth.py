"""Whether CPU per move grows with the length of a game, or with the number of rooms, on Redis."""

import argparse
import asyncio

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.rules.options import MAX_TARGET
from benchmarks.rig import figures
from benchmarks.rig.costs import DEAL_MOVES, Meter
from benchmarks.rig.figures import Figures, spread
from benchmarks.rig.hubs import RunningHub, new_hub
from benchmarks.rig.processes import Cores

_DEALS_MEASURED = 3
_PATIENCE = 120


async def cost_of_next_deals(hub: RunningHub, crowd: Crowd) -> float:
    """Microseconds a move, hub and Redis summed, flat out."""
    meter = Meter([hub], crowd)
    crowd.pace(0)
    async with asyncio.timeout(_PATIENCE):
        while meter.moves < _DEALS_MEASURED * DEAL_MOVES * len(crowd.tables):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    crowd.pace(None)
    return sum(meter.per_move().values())


async def cost_of_new_games(hub: RunningHub, tables: int) -> float:
    async with Crowd(hub.url) as crowd:
        await crowd.seat(tables, targets=[MAX_TARGET])
        return await cost_of_next_deals(hub, crowd)


def say(what: str, pairs: list[tuple[float, float]]) -> Figures:
    small, large = ([pair[side] for pair in pairs] for side in (0, 1))
    ratios = [second / first for first, second in pairs]
    print(
        f"{what}: {spread(large, '.0f', ' µs')} ÷ {spread(small, '.0f', ' µs')}"
        f" = {spread(ratios, '.2f', '×')}"
    )
    return {"small_us": small, "large_us": large, "ratios": ratios}


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    tables, repeats = options.tables, range(options.repeats)
    async with new_hub("redis", cores) as hub, Crowd(hub.url) as old:
        await old.seat(tables, targets=[MAX_TARGET], head_starts=[options.deals * DEAL_MOVES])
        pairs = [
            (await cost_of_new_games(hub, tables), await cost_of_next_deals(hub, old))
            for _ in repeats
        ]
    length = say(f"After {options.deals} deals ÷ at the start", pairs)

    async with (
        new_hub("redis", cores) as empty,
        new_hub("redis", cores) as full,
        Crowd(full.url) as others,
    ):
        # They sit and do not move, so their pings and presence are charged to the few who do.
        await others.seat(options.rooms - tables)
        pairs = [
            (await cost_of_new_games(empty, tables), await cost_of_new_games(full, tables))
            for _ in repeats
        ]
    return {"length": length, "rooms": say(f"Among {options.rooms:,} rooms ÷ {tables}", pairs)}


if __name__ == "__main__":
    parser = figures.parser_for("growth", __doc__)
    parser.add_argument("--tables", type=int, default=50, help="that play, flat out")
    parser.add_argument("--deals", type=int, default=30, help="that make a game long")
    parser.add_argument("--rooms", type=int, default=2500)
    parser.add_argument("--repeats", type=int, default=3)
    figures.run("growth", parser.parse_args(), measure)
