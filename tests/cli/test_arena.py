import json
import os
import subprocess
import sys

import pytest

from belote_hub.bots.arena import BotResults, MatchResults, run_match

MY_BOTS = """
class Chatty:
    def choose(self, view, rng):
        print("thinking")
        return rng.choice(view.legal).lower()

class Timid:
    def choose(self, view, rng):
        return view.legal[0]

class Cheat:
    def choose(self, view, rng):
        return view.hand[0] if view.trump else view.legal[-1]

class Crash:
    def choose(self, view, rng):
        return view.legal[99]

class Mute:
    def choose(self, view, rng):
        pass
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(MY_BOTS)
    command = os.path.join(os.path.dirname(sys.executable), "belote"), "arena"
    return lambda line: subprocess.run(
        [*command, *line.split()], cwd=tmp_path, capture_output=True, text=True
    )


def test_a_bot_in_the_current_folder_rates_the_same_at_any_jobs(arena):
    runs = [arena(f"basic mine:Chatty --deals 23 --seed 5 --json --jobs {n}") for n in (1, 2)]
    first, second = (json.loads(run.stdout) for run in runs)
    for result in (first, second):
        for side in "ab":
            assert result[side].pop("slowest_ms") >= result[side].pop("cpu_ms") >= 0
    assert first == second
    assert first["deals"] == 23
    assert 0 < first["interval"][0] < first["margin"] < first["interval"][1]
    assert first["a"]["dedans_rate"] < first["b"]["dedans_rate"]
    assert "23/23 deals" in runs[0].stderr


def test_the_report_says_when_the_deals_decide_nothing(arena):
    report = arena("mine:Timid mine:Timid --deals 4").stdout
    assert "Margin +0.0 points a deal" in report
    assert "do not show that either is stronger" in report
    assert "0% of deals" in report


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("basic mine:Cheat", "mine:Cheat made the illegal move"),
        ("mine:Crash basic --jobs 2", "mine:Crash raised IndexError"),
        ("mine:Mute basic", "mine:Mute made the illegal move nothing"),
    ],
)
def test_a_bot_that_misbehaves_is_named_with_the_position(arena, line, cause):
    run = arena(line)
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert all(word in run.stderr for word in ("of seed 1", "hand ", "legal "))


def test_an_unknown_bot_gets_one_line(arena):
    run = arena("basic exprt")
    assert run.returncode != 0
    assert run.stderr.count("\n") == 1
    assert "unknown bot 'exprt'" in run.stderr


def test_the_luck_of_the_cards_cancels():
    assert set(run_match(("beginner", "beginner"), 10, seed=1).margins) == {0}


def test_swapping_the_bots_negates_the_margin_and_another_seed_changes_it():
    margin = run_match(("basic", "random"), 10, seed=1).margin
    assert run_match(("random", "basic"), 10, seed=1).margin == -margin
    assert run_match(("basic", "random"), 10, seed=2).margin != margin


@pytest.mark.parametrize(("pairs", "t"), [(1, 12.706), (5, 2.262), (6, 2.201), (50, 1.984)])
def test_the_interval_is_students(pairs, t):
    match = MatchResults([9.0, 11.0] * pairs, (BotResults(), BotResults()))
    reach = t / (2 * pairs - 1) ** 0.5
    assert match.interval == pytest.approx((10 - reach, 10 + reach), abs=0.001)
