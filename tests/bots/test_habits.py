"""What a partner expects, of the club player and of the expert alike. Hearts are trump."""

import random

import pytest

from belote_hub.bots import habits, make_bot
from belote_hub.bots.memory import Memory
from support.positions import bidding, position, turn_view

TRUMPS_SPLIT = (
    "8H 7H KS 8S QD 9D JC 8C / QH AS 9S 7S TD 8D KC 7C"
    " / JH 9H AH TS AD 7D AC 9C / TH KH QS JS KD JD TC QC"
)
SOUTH_HAS_NO_SPADES = (
    "8H 7H TD 9D 8D JC 9C 8C / QH KS 9S 7S QD 7D KC 7C"
    " / JH 9H AH AS TS 8S AD AC / TH KH QS JS KD JD TC QC"
)
SOUTH_HAS_TENS = (
    "7H TS 8S 7S TD 9D 8C 7C / JH 9H AH AS 9S 8D KC QC"
    " / QH 8H KS AD 7D AC JC 9C / TH KH QS JS KD QD JD TC"
)
# For each habit: the position, the cards that keep it, and a card that breaks it.
POSITIONS = {
    habits.leads_trump_for_a_partner_who_took: (position(TRUMPS_SPLIT, taker=2), "8H 7H", "8S"),
    habits.does_not_lead_trump_in_defence: (
        position(TRUMPS_SPLIT, taker=3),
        "KS 8S QD 9D JC 8C",
        "7H",
    ),
    habits.does_not_take_a_partners_trick: (
        position(SOUTH_HAS_NO_SPADES, taker=2, leader=1, cards="7S AS JS"),
        "TD 9D 8D JC 9C 8C",
        "7H",
    ),
    habits.feeds_a_partners_sure_trick: (
        position(SOUTH_HAS_NO_SPADES, taker=1, leader=1, cards="7S AS JS"),
        "TD",
        "8C",
    ),
    habits.keeps_a_ten_from_an_opponents_ace: (
        position(SOUTH_HAS_TENS, taker=1, leader=1, cards="AS KS JS"),
        "8S 7S",
        "TS",
    ),
}
each_habit = pytest.mark.parametrize("habit", habits.HABITS, ids=lambda habit: habit.__name__)


@each_habit
@pytest.mark.parametrize("level", ["basic", "expert"])
def test_the_habit_is_kept(level, habit):
    deal, expected, _ = POSITIONS[habit]
    assert make_bot(level).choose(turn_view(deal), random.Random(1)) in expected.split()


@each_habit
def test_a_habit_settles_a_close_call_and_yields_to_a_clear_gain(habit):
    deal, expected, odd = POSITIONS[habit]
    memory, level = Memory(turn_view(deal)), dict.fromkeys(deal.legal, 0.0)
    assert habits.natural_card(memory, {**level, odd: 1.5}) in expected.split()
    assert habits.natural_card(memory, {**level, odd: 5.0}) == odd


def test_a_partners_sure_trick_is_not_overtaken():
    hands = (
        "7H AS 8S 7S 9D 8D 8C 7C / JH 9H AH QS 9S TD KC QC"
        " / QH 8H TS AD 7D AC JC 9C / TH KH KS JS KD QD JD TC"
    )
    deal = position(hands, taker=1, leader=1, cards="JH 8H KH 7H 9H QH TH 7C 9S TS JS")
    memory = Memory(turn_view(deal))
    assert habits.natural_card(memory, {"AS": 1.5, "8S": 0, "7S": 0}) == "7S"
    assert make_bot("basic").choose(memory.view, random.Random(1)) == "7S"


@pytest.mark.parametrize("level", ["beginner", "basic", "expert"])
@pytest.mark.parametrize(
    ("hand", "upcard", "passes", "bid"),
    [
        ("JH 9H AS 8D 7C", "AH", 0, "take:H"),
        ("7S 8D QD 9C KC", "7H", 0, "pass"),
        ("JS 9S AS 7S AD", "7H", 5, "take:S"),
    ],
)
def test_bids_that_nobody_would_dispute(level, hand, upcard, passes, bid):
    assert make_bot(level).choose(bidding(hand, upcard, passes), random.Random(1)) == bid


def test_basic_draws_trumps_and_stops_when_the_opponents_have_none():
    hands = (
        "JH 9H AH TH AS TS 8D 7C / QH 8H KS 9S TD 9D KC 8C"
        " / QS 8S 7S AD 7D AC JC 9C / KH 7H JS KD QD JD TC QC"
    )
    basic, rng = make_bot("basic"), random.Random(1)
    leads = [
        basic.choose(turn_view(position(hands, taker=0, cards=cards)), rng)
        for cards in ("", "JH 8H 7S 7H", "JH 8H 7S 7H 9H QH 7D KH")
    ]
    assert leads == ["JH", "9H", "AS"]
