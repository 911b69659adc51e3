"""The expert in Coinche's auction."""

import random
from dataclasses import replace

import pytest

from belote_hub.bots import convention, make_bot
from belote_hub.rules import DECK, Deal, Options
from belote_hub.rules.notation import trump_named, value_named
from support.positions import auction, turn_view


def said(view):
    return make_bot("expert").choose(view, random.Random(1))


def test_its_first_bid_in_a_trump_never_promises_more_than_the_hand_holds():
    rng, options, bids = random.Random(1), Options.preset("coinche", no_and_all_trump=True), 0
    for _ in range(12):
        deal = Deal.start(rng.sample(DECK, 32), 0, options)
        while deal.turn is not None and deal.contract is None:
            move = said(view := turn_view(deal))
            if trump := trump_named(move):
                (option,) = (o for o in convention.options(view) if o.trump == trump)
                assert option.mine or value_named(move) <= option.natural, (view, move)
                bids += 1
            deal = deal.play(move)
    assert bids > 20


@pytest.mark.parametrize(
    ("hand", "bids", "word"),
    [
        ("JH 9H 7H AS 8S AD 8C 7C", "", "bid:100:H"),
        ("JH 7H KS 8S QD 7D AC 7C", "bid:80:H bid:90:S", "bid:110:H"),
        ("JH 9H AH 7H AS AD 8C 7C", "bid:100:H", "double"),
        ("8H 7H KS 8S QD 7D 8C 7C", "bid:100:H", "pass"),
        ("JH 9H AH TH KH AS AD AC", "bid:80:H double pass pass", "redouble"),
        ("JH 9H 7H AS 8S 8D 8C 7C", "bid:90:H double pass pass", "pass"),
        ("JH 9H AH TH KH AS TS AC", "", "bid:capot:H"),
    ],
)
def test_words_that_nobody_would_dispute(hand, bids, word):
    assert said(auction(hand, bids)) == word


def test_it_outbids_on_a_weak_hand_only_when_their_contract_would_end_the_game():
    view = auction("TS KS QS 8S 7S AD 8C 7C", "bid:90:H", scoring="bid_only", target=1000)
    assert said(view) == "pass"
    assert said(replace(view, totals=(950, 900))) == "bid:100:S"
