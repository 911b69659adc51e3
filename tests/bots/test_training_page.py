"""docs/training.md agrees with the code, and its examples run."""

import doctest
import math
import re
import runpy
from pathlib import Path

import pytest

from belote_hub.bots.arena import run_match
from belote_hub.bots.environment import ACTIONS, LAYOUT
from belote_hub.bots.environment.observation import RULES, SIZE
from belote_hub.rules import DECK, Game, Options

ROOT = Path(__file__).parents[2]
PATH = ROOT / "docs" / "training.md"
PAGE = PATH.read_text(encoding="utf-8")


@pytest.fixture
def train(monkeypatch, tmp_path):
    """Runs the learning example with these arguments, in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["learn_a_bot.py", *arguments])
        runpy.run_path(str(ROOT / "examples" / "learn_a_bot.py"), run_name="__main__")

    return run


def test_the_sessions_print_what_the_page_says():
    failed, tried = doctest.testfile(str(PATH), module_relative=False, encoding="utf-8")
    assert failed == 0 and tried > 10


def test_the_layout_is_the_codes():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| ([\d ×]+) \| (.*) \|$", PAGE, re.MULTILINE)
    assert [
        (name, slice(int(start), int(start) + math.prod(map(int, shape.split("×")))))
        for name, start, shape, _ in rows
    ] == list(LAYOUT.items())
    [rules] = [re.findall("`(.*?)`", meaning) for name, *_, meaning in rows if name == "rules"]
    assert rules == [name if value is True else f"{name}={value}" for name, value in RULES]
    assert f"is {SIZE:,} `float32` numbers" in PAGE


def test_the_actions_are_the_codes():
    rows = re.findall(r"^\| (\d+)–(\d+) \| `(\S+)` \| `(\S+)` \|", PAGE, re.MULTILINE)
    assert [n for a, b, *_ in rows for n in range(int(a), int(b) + 1)] == [*range(len(ACTIONS))]
    assert all((ACTIONS[int(a)], ACTIONS[int(b)]) == (first, last) for a, b, first, last in rows)


def test_a_policy_becomes_a_bot():
    [source] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {"policy": lambda _, mask: mask.nonzero()[0][-1]}
    exec(source, names)
    assert names["Trained"]().choose(Game().deal(DECK).view(0), None) == "take:D"


def test_it_is_learning_that_beats_random(train):
    """Contrée, where 200 deals teach enough to show."""
    train("contree", "--deals", "200")
    trained, untrained = (
        run_match(
            (f"examples.learn_a_bot:{bot}", "random"), 40, 1, options=Options.preset("contree")
        )
        for bot in ("Learner", "Untrained")
    )
    assert trained.interval[0] > max(0, untrained.interval[1])


@pytest.mark.parametrize("game", ["belote", "concours", "coinche"])
def test_the_learner_plays_every_game(train, game):
    train(game, "--deals", "33", "--rules", '{"no_and_all_trump": true}')
    options = Options.preset(game, no_and_all_trump=True)
    match = run_match(("examples.learn_a_bot:Learner", "random"), 2, 1, options=options)
    assert match.results[0].decisions > 0


def test_the_sampling_bot_plays(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    match = run_match(("examples.solve_and_sample:Sampler", "random"), 2, 1)
    assert match.margin > 0
