"""The convention as How to play tells it. South speaks first."""

import random
from collections import Counter

import pytest

from belote_hub.bots import make_bot
from belote_hub.rules import DECK, Deal, Options
from belote_hub.rules.score import score_deal
from support.positions import auction, turn_view


def said(hand, bids="", **options):
    return make_bot("basic").choose(auction(hand, bids, **options), random.Random(1))


@pytest.mark.parametrize(
    ("hand", "word"),
    [
        ("JH 8H 7H KS 8S QD 8C 7C", "bid:80:H"),
        ("JH 8H 7H AS 8S AD 8C 7C", "bid:80:H"),
        ("9H 8H 7H AS 8S QD 8C 7C", "bid:80:H"),
        ("9H 8H 7H KS 8S QD 8C 7C", "pass"),
        ("JH 9H AS 8S AD QD 8C 7C", "pass"),
        ("JH 9H 7H KS 8S QD 8C 7C", "bid:90:H"),
        ("JH 9H 7H AS 8S QD 8C 7C", "bid:90:H"),
        ("JH 9H 7H AS 8S AD 8C 7C", "bid:100:H"),
        ("JH 9H KH QH AS AD 8C 7C", "bid:120:H"),
    ],
)
def test_an_opening_tells_the_jack_the_nine_and_the_extras(hand, word):
    assert said(hand) == word


@pytest.mark.parametrize(
    ("hand", "word"),
    [
        ("8H 7H KS 8S QD 7D 8C 7C", "pass"),
        ("9H 7H KS 8S QD 7D 8C 7C", "bid:90:H"),
        ("8H 7H AS 8S QD 7D 8C 7C", "bid:90:H"),
        ("7H AS 8S 7S QD 7D 8C 7C", "pass"),
        ("JH 7H KS 8S QD 7D 8C 7C", "bid:100:H"),
        ("9H 7H AS 8S AD 7D 8C 7C", "bid:110:H"),
    ],
)
def test_a_raise_tells_the_jack_the_nine_and_aces(hand, word):
    assert said(hand, "bid:80:H pass") == word


def test_nobody_raises_twice_on_the_same_cards():
    assert said("JH 9H 7H AS 8S QD 8C 7C", "bid:90:H pass bid:100:H pass") == "pass"


@pytest.mark.parametrize(("theirs", "word"), [(80, "bid:90:H"), (90, "bid:100:H"), (100, "pass")])
def test_a_hand_goes_20_over_its_worth_to_outbid_an_opponent(theirs, word):
    assert said("JH 8H 7H KS 8S QD 8C 7C", f"bid:{theirs}:C") == word


@pytest.mark.parametrize(
    ("hand", "bids", "word"),
    [
        ("AH TH AS 8S QD 7D 8C 7C", "", "bid:80:NT"),
        ("AH 7H AS 8S AD 7D 8C 7C", "", "bid:90:NT"),
        ("JH 9H JS 8S QD 7D 8C 7C", "", "bid:80:AT"),
        ("AH TH KS 8S QD 7D 8C 7C", "bid:80:NT pass", "bid:100:NT"),
    ],
)
def test_no_trump_counts_aces_and_all_trump_jacks(hand, bids, word):
    assert said(hand, bids, no_and_all_trump=True) == word


def test_a_high_bid_is_doubled_with_its_trumps_and_aces():
    assert said("JH 9H 7H AS 8S QD 8C 7C", "bid:110:H") == "double"
    assert said("8H 7H KS 8S QD 7D 8C 7C", "bid:capot:H") == "pass"


@pytest.mark.parametrize("game", ["coinche", "contree"])
def test_four_club_players_seldom_throw_in_and_make_most_of_their_contracts(game):
    bot, rng, outcomes = make_bot("basic"), random.Random(1), Counter()
    for _ in range(250):
        deal = Deal.start(rng.sample(DECK, 32), 0, Options.preset(game))
        while deal.turn is not None:
            deal = deal.play(bot.choose(turn_view(deal), rng))
        outcomes[score_deal(deal).outcome] += 1
    assert outcomes["passed"] < 25
    assert 0.65 <= outcomes["made"] / (250 - outcomes["passed"]) <= 0.85
