"""Every line of cases/ is a test."""

import pytest

from belote_hub.rules import IllegalMove, Malformed, legal_cards, replay, score_sheet
from support.records import cases

# The place that each refusal must name, and its rule or its cause.
REFUSALS = {
    "another suit taken in round one": ("deal 1, move 1 ", "turned_suit_only"),
    "the turned suit taken in round two": ("deal 1, move 5 ", "other_suit_only"),
    "a card before anyone has taken": ("deal 1, move 1 ", "bid_first"),
    "a pass after the take": ("deal 1, move 5 ", "bidding_over"),
    "a card from another seat's hand": ("deal 1, move 5 ", "not_in_hand"),
    "a move after the last trick": ("deal 1, move 37 ", "deal_over"),
    "an unfinished deal that is not the last": ("deal 2:", "deal_unfinished"),
    "a deal after the game has ended": ("deal 2:", "game_over"),
    "a deck of 31 cards": ("deal 1: a deck has 32 cards, and this one has 31", None),
    "a misspelt option": ("unknown option 'declaration'", None),
}


def each(name):
    return pytest.mark.parametrize("case", cases(name), ids=lambda case: case["name"])


@each("legal")
def test_legal_cards(case):
    hand, trick = case["hand"].split(), case["trick"].split()
    legal = legal_cards(hand, trick, case["trump"], undertrump=case["undertrump"])
    assert sorted(legal) == sorted(case["legal"].split())


@each("scores")
def test_score_sheet(case):
    assert score_sheet(replay(case["record"])) == case["expected"]


@each("refused")
def test_refused_record(case):
    opening, rule = REFUSALS[case["name"]]
    with pytest.raises(IllegalMove if rule else Malformed) as refusal:
        replay(case["record"])
    assert str(refusal.value).startswith(opening)
    if rule:
        assert refusal.value.rule == rule
        assert f"(rule {rule})" in str(refusal.value)
