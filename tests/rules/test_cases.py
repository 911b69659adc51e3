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
# The rule that each record's last move breaks.
VARIANT_REFUSALS = {
    "a bid that is not higher": "bid_higher",
    "a bid below 80": "bid_value",
    "a bid that is not in tens": "bid_value",
    "170 without declarations": "bid_value",
    "250 in place of capot": "bid_value",
    "doubling nothing": "double_opponents",
    "doubling one's partner": "double_opponents",
    "a bid after a double": "already_doubled",
    "the doubler's partner redoubles": "redouble_own_bid",
    "a redouble with no double": "redouble_own_bid",
    "a pass after a redouble": "bidding_over",
    "raising oneself after three passes": "bidding_over",
    "NT where it is not offered": "suits_only",
    "a take in Coinche": "other_game",
    "a bid in classic": "other_game",
    "take:AT where it is not offered": "suits_only",
    "a suit over a suit": "take_higher",
    "a pass after take:AT": "bidding_over",
    "the dealer passes under dealer_takes": "dealer_must_take",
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
    over = case["expected"]["winner"] is not None
    assert score_sheet(replay(case["record"])) == case["expected"] | {"over": over}


@each("variants")
def test_score_sheet_of_a_variant(case):
    assert score_sheet(replay(case["record"])) == case["expected"]


@each("variants-refused")
def test_refused_last_move_of_a_variant(case):
    [deal] = case["record"]["deals"]
    with pytest.raises(IllegalMove, match=f"^deal 1, move {len(deal['moves'].split())} ") as error:
        replay(case["record"])
    assert error.value.rule == VARIANT_REFUSALS[case["name"]]


@each("refused")
def test_refused_record(case):
    opening, rule = REFUSALS[case["name"]]
    with pytest.raises(IllegalMove if rule else Malformed) as refusal:
        replay(case["record"])
    assert str(refusal.value).startswith(opening)
    if rule:
        assert refusal.value.rule == rule
        assert f"(rule {rule})" in str(refusal.value)
