"""`belote replay` on Coinche, house rules, draws and stopped games."""

import json

import pytest
from typer.testing import CliRunner

from belote_hub.cli.game_words import house_rules
from belote_hub.cli.main import app
from belote_hub.rules import DECK, Game, Options, to_record
from belote_hub.rules.options import CHOICES, DEFAULTS, PRESETS, RANGES, nearest_preset
from support.records import cases

CASES = cases("variants")


def sheet(record):
    return CliRunner().invoke(app, ["replay"], input=json.dumps(record)).stdout.splitlines()


def test_every_case_has_its_scores_in_straight_ascii_columns():
    for case in CASES:
        lines = sheet(case["record"])
        assert "".join(lines).isascii()
        for row, deal in zip(lines[4:-2], case["expected"]["deals"], strict=True):
            figures = row[lines[3].index("Outcome") :].split()[:5]
            assert figures == [deal["outcome"], *map(str, deal["scored"] + deal["totals"])]


def test_a_contract_is_shown_with_its_double_and_the_count():
    game = Game(Options.preset("contree", deals=1), 3).deal(DECK)
    for move in "capot h", "coinche", "surcoinche":
        game = game.play(move)
    while not game.over:
        game = game.play(game.legal[0])
    lines, score = sheet(to_record(game)), game.scores[0]
    assert lines[0] == "Contree, 1 deal"
    assert lines[4].startswith("   1  South  capot hearts x4 dedans ")
    assert f"counted {score.cards[0] + score.belote[0]} to " in lines[4]


def test_a_draw():
    [draw] = [case for case in CASES if case["name"].endswith("and a draw")]
    assert sheet(draw["record"])[-1] == f"A draw, {draw['expected']['totals'][0]} each."


@pytest.mark.parametrize(
    ("why", "winner", "ending"),
    [
        ("conceded", 0, "Conceded at North-South 33, East-West 129: North-South win."),
        (
            "organiser",
            None,
            "Stopped by the organiser at North-South 33, East-West 129: nobody wins.",
        ),
    ],
)
def test_a_stopped_game(why, winner, ending):
    record = cases("scores")[0]["record"] | {"stopped": {"why": why, "winner": winner}}
    assert sheet(record)[-1] == ending


def test_every_house_rule_has_words():
    for game in PRESETS:
        for name in DEFAULTS.keys() - RANGES.keys():
            for value in CHOICES.get(name, (True, False)):
                options = Options.preset(game, **{name: value})
                changed = nearest_preset(options)[1].keys() - RANGES.keys()
                assert len(set(house_rules(options))) == len(changed)
