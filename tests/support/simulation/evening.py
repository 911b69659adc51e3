"""An evening among strangers: ranked games on hubs that are mostly well, and every trick."""

import asyncio
from unittest.mock import patch

from belote_hub.server.table import ranking
from support.simulation import faults
from support.simulation.people import Party, Person

_ROUNDS, _ROUND = 3, 50
"""A fault may follow each round of so many seconds."""
_SHORT_TARGETS = (1, 200)
"""The rules about people act where games begin and end, so most games here are short."""
_ADDRESSES = [(1, 2, 3, 4)] * 3 + [(1, 1, 1, 2)] * 2 + [(1, 1, 1, 1), (1, 2, 1, 2), (1, 2, 1, 3)]
_FAULTS = [
    *[None] * 4,
    *[faults.step_clock_back, faults.restore_snapshot] * 2,
    faults.down_for_hours,
    faults.down_for_days,
    faults.restart_hub,
    faults.cut_off_hub,
    faults.outage,
]


async def evening(world):
    rng, weather = world.rng, world.weather
    weather.trouble, weather.whims, weather.tricks = rng.choice([0, 0, 0, 0.003]), 0.003, 1
    del world.nodes[2:], world.memory.lines[2:]
    world.people = _party(world)
    with patch.object(ranking, "RANKED_TARGETS", (*_SHORT_TARGETS, *ranking.RANKED_TARGETS)):
        await world.run_through(_faults(world))


def _party(world):
    rng = world.rng
    kind, visibility = rng.choice(
        [("create", "public")] * 5 + [("create", "private")] * 2 + [("quick", "public")]
    )
    options = {"target": rng.choice([1, 1, 1, 1, 200, 200, 200, 1000])}
    settings = {"visibility": visibility, "clock": rng.choice([10, 10, 20]), "bots": "expert"}
    party = Party(kind, options, settings)
    addresses = (*rng.choice(_ADDRESSES), 5)[: rng.choice([2, 3, 3, 4, 4, 4, 4, 5])]
    return [Person(world, party, world.new_rng(), address=address) for address in addresses]


async def _faults(world):
    for _ in range(_ROUNDS):
        await asyncio.sleep(world.rng.uniform(0.5, 1.5) * _ROUND)
        if fault := world.rng.choice(_FAULTS):
            await world.suffer(fault)
