"""Choosing a game and its house rules, and seeing them before sitting down."""

import random
from dataclasses import replace

import pytest

from belote_hub.rules.options import CHOICES, DEFAULTS, PRESETS, nearest_preset
from belote_hub.server.table.ranking import _has_standard_rules
from support.records import random_options

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_page_and_python_agree_on_a_games_name_and_whether_it_is_ranked(call):
    values = {"target": (500, 1000, 1500, 2000), "deals": (0, 1, 12), **CHOICES}
    rng = random.Random(1)
    cases = [random_options(rng) for _ in range(200)] + [
        replace(preset, **{name: value})
        for preset in PRESETS.values()
        for name in DEFAULTS
        for value in values.get(name, (True, False))
    ]
    script = "args.map((each) => [m.nearestPreset(each), m.canBeRanked(each), m.everyOption(each)])"
    found = await call("core/games.js", script, *(options.to_dict() for options in cases))
    for options, (nearest, ranked, every) in zip(cases, found, strict=True):
        game, changed = nearest_preset(options)
        assert nearest == {"game": game, "changed": list(changed)}
        assert ranked == _has_standard_rules(options)
        assert every == options.to_dict(every=True)
