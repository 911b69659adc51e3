"""`--game` and `--rule`, as people type them."""

import pytest

from belote_hub.cli.game_flags import chosen_options
from belote_hub.rules import Malformed, Options
from belote_hub.rules.options import PRESETS


@pytest.mark.parametrize("typed", ["contree", "Contrée", " CONTRÉE ", "contre\u0301e"])
def test_a_game_is_named_in_any_case_with_or_without_its_accent(typed):
    assert chosen_options(typed, None) == PRESETS["contree"]


def test_no_flag_is_classic_belote():
    assert chosen_options(None, None, target=None) == Options()


def test_house_rules_and_the_older_flags_change_the_preset():
    rules = ["No-And-All-Trump", "safe_belote = off, thrown-in=Same-Dealer", "undertrump:yes"]
    assert chosen_options("coinche", rules, target=1500, declarations=False) == Options(
        variant="coinche",
        target=1500,
        declarations=False,
        rounding=True,
        no_and_all_trump=True,
        safe_belote=False,
        thrown_in="same_dealer",
    )
    assert chosen_options(None, ["capot=250", "deals=8"]) == Options(capot=250, deals=8)


def test_scoring_only_the_bid_is_played_to_1000_unless_told():
    assert chosen_options("coinche", ["scoring=bid_only"]).target == 1000
    assert chosen_options("coinche", ["scoring=bid_only"], target=700).target == 700


@pytest.mark.parametrize(
    ("game", "rule", "flags", "said"),
    [
        ("tarot", "", {}, "there are belote, concours, coinche, contree"),
        (None, "jokers=2", {}, "unknown option .jokers.: there are target"),
        (None, "deals", {}, "needs a value: deals=N"),
        (None, "deals=-1", {}, "from 0 to 48, not -1"),
        (None, "rounding=maybe", {}, "true or false"),
        (None, "capot=200", {}, "252, 250 or 162"),
        (None, "scoring=bid_only", {}, "is for the game coinche or contree"),
        ("coinche", "", {"tie": "made"}, "is for the game belote or concours"),
        ("coinche", "thrown_in=dealer_takes", {}, "is for the game belote or concours"),
        ("concours", "", {"target": 500}, "12 deals has no target"),
        (None, "target=300", {"target": 500}, "given twice"),
    ],
)
def test_what_is_wrong_or_would_be_ignored_is_refused(game, rule, flags, said):
    with pytest.raises(Malformed, match=said):
        chosen_options(game, [rule], **flags)
