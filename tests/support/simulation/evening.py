"""An evening among strangers: ranked games on hubs that are mostly well, and every trick."""

import asyncio
from typing import NamedTuple
from unittest.mock import patch

from belote_hub.rules.options import PRESETS, Options
from belote_hub.server.table import ranking
from support.simulation import faults
from support.simulation.people import Party, Person
from support.simulation.tricks import usual_chances

_ROUNDS, _ROUND = 3, 50
"""A fault may follow each round of so many seconds."""
_SHORT_TARGETS = (1, 200)
"""The rules about people act where games begin and end, so most games here are short."""
_TABLES = [("create", "public")] * 5 + [("create", "private")] * 2 + [("quick", "public")]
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


class Plan(NamedTuple):
    """What an evening holds."""

    tricks: dict | None = None
    """The chance of each trick that is tried. By default all are, each at its own."""
    kind: str = "create"
    visibility: str = "public"
    game: str = "belote"
    target: int = 1
    clock: int = 10
    addresses: tuple = (1, 2, 3, 4)
    """One for each person."""
    faults: tuple = (None,) * _ROUNDS
    trouble: float = 0
    whims: float = 0


def _draw_plan(rng):
    kind, visibility = rng.choice(_TABLES)
    return Plan(
        kind=kind,
        visibility=visibility,
        game=rng.choice(["belote", "belote", "coinche", "contree"]),
        target=rng.choice([1, 1, 1, 1, 200, 200, 200, 1000]),
        clock=rng.choice([10, 10, 20]),
        addresses=(*rng.choice(_ADDRESSES), 5)[: rng.choice([2, 3, 3, 4, 4, 4, 4, 5])],
        faults=tuple(rng.choices(_FAULTS, k=_ROUNDS)),
        trouble=rng.choice([0, 0, 0, 0.003]),
        whims=0.003,
    )


async def evening(world, plan=None):
    plan, weather = plan or _draw_plan(world.rng), world.weather
    weather.trouble, weather.whims = plan.trouble, plan.whims
    weather.tricks = usual_chances() if plan.tricks is None else plan.tricks
    del world.nodes[2:], world.memory.lines[2:]
    settings = {"visibility": plan.visibility, "clock": plan.clock, "bots": "expert"}
    options = Options.preset(plan.game, target=plan.target)
    party = Party(plan.kind, options.to_dict(), settings)
    world.people = [Person(world, party, world.new_rng(), address=at) for at in plan.addresses]
    targets, presets = (*_SHORT_TARGETS, *ranking.RANKED_TARGETS), PRESETS | {plan.game: options}
    with patch.multiple(ranking, RANKED_TARGETS=targets, PRESETS=presets):
        await world.run_through(_rounds(world, plan))


async def _rounds(world, plan):
    for fault in plan.faults:
        await asyncio.sleep(world.rng.uniform(0.5, 1.5) * _ROUND)
        if fault:
            await world.suffer(fault)
