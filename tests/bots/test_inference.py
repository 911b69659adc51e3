import random
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.estimates import WEIGHTS
from belote_hub.bots.inference import Worlds, draw_worlds
from belote_hub.bots.memory import Memory
from belote_hub.rules import Deal, Options
from belote_hub.rules.coinche import dealing as coinche_dealing
from belote_hub.rules.dealing import full_hands
from support.positions import (
    deck_for,
    every_option,
    every_turn,
    played,
    position,
    turn_view,
    with_deck,
)


def worlds_of(deal, draws):
    return draw_worlds(
        Memory(turn_view(deal)), new_network(WEIGHTS), draws, 2 * draws // 3, random.Random(1)
    )


def coinche_deck(hands, dealer):
    places = (
        place for slots in coinche_dealing.first_hands(tuple(range(32)), dealer) for place in slots
    )
    cards = (card for hand in hands for card in hand)
    return [card for _, card in sorted(zip(places, cards, strict=True))]


def looks_the_same(deal, hands):
    """Whether a deal in which these hands are left would have shown the seat the same view."""
    view = turn_view(deal)
    hands = [[*hand, *(c for by, c in view.plays if by == seat)] for seat, hand in enumerate(hands)]
    if not deal.upcard:
        hands[view.seat] = coinche_dealing.first_hands(deal.deck, deal.dealer)[view.seat]
        other = with_deck(deal, coinche_deck(hands, deal.dealer))
        return other is not None and turn_view(other) == view
    if deal.upcard not in hands[view.taker]:
        return False
    hands[view.seat] = full_hands(deal.deck, deal.dealer, view.taker)[view.seat]
    other = with_deck(deal, deck_for(hands, deal.dealer, view.taker, deal.upcard))
    return other is not None and turn_view(other) == view


def hands_of(state, trump):
    return [
        [c for c, n in INDEX[trump].items() if state[st.HAND + seat] >> n & 1] for seat in range(4)
    ]


def chance_of(worlds, seat, card, trump="H"):
    return worlds.weights[worlds.states[:, st.HAND + seat] >> INDEX[trump][card] & 1 == 1].sum()


def test_every_world_would_have_shown_the_seat_the_same_view():
    hidden = set()
    for seed in range(80):
        turns = every_turn(seed, "random", every_option)
        for deal in (turns[-33 + seed % 4], turns[-29 + seed % 5], turns[-24 + seed % 22]):
            for state in worlds_of(deal, 100).sample(6, random.Random(0)).states:
                assert looks_the_same(deal, hands_of(state, deal.contract.trump)), seed
            view = turn_view(deal)
            hidden.update(view.declared[s] for s in range(4) if s != view.seat and not view.shown)
    assert {kind for kinds in hidden for kind in kinds} == {"tierce", "cinquante", "cent", "four"}


def test_late_in_a_deal_no_possible_world_is_left_out():
    for seed in range(30):
        deal = every_turn(seed, "random", every_option)[-9 + seed % 3]
        trump, others = deal.contract.trump, [s for s in range(4) if s != deal.turn]
        deals = set()
        for order in permutations(card for seat in others for card in deal.hands[seat]):
            cards = iter(order)
            deals.add(
                tuple(
                    frozenset(next(cards) for _ in hand) if seat in others else frozenset(hand)
                    for seat, hand in enumerate(deal.hands)
                )
            )
        possible = {tuple(mask(h, trump) for h in d) for d in deals if looks_the_same(deal, d)}
        assert {tuple(state[:4]) for state in worlds_of(deal, 1000).states} == possible, seed


HANDS = (
    "7H AS TS 7S AD 8D 9C 7C / 8H JH 9H KS 8S TD KD 8C"
    " / AH QH QS 9S QD 7D AC JC / TH KH JS JD 9D TC KC QC"
)


def test_the_taker_is_thought_to_hold_the_jack():
    assert chance_of(worlds_of(position(HANDS, taker=1), 3000), 1, "JH") > 0.5


def after_auction(bids):
    """South's worlds at the first lead of a Contrée."""
    deck = coinche_deck([hand.split() for hand in HANDS.split("/")], 3)
    deal = played(Deal.start(deck, 3, Options.preset("contree")), [*bids.split(), *["pass"] * 3])
    return worlds_of(deal, 3000)


def test_an_opening_of_90_is_read_as_the_jack_and_the_nine():
    worlds = after_auction("pass bid:90:H")
    assert min(chance_of(worlds, 1, "JH"), chance_of(worlds, 1, "9H")) > 0.7


def test_a_partners_raise_of_20_makes_the_jack_twice_as_likely():
    raised, silent = after_auction("bid:80:H pass bid:100:H"), after_auction("bid:80:H")
    assert chance_of(raised, 2, "JH") > max(0.5, 2 * chance_of(silent, 2, "JH"))


def test_bids_that_no_hand_fits_still_leave_many_worlds_with_trumps_where_they_were_bid():
    """Only one seat can hold the jack and nine, and both teams promise them."""
    worlds = after_auction("pass bid:110:H bid:160:H")
    assert len({tuple(state[:4]) for state in worlds.sample(400, random.Random(1)).states}) > 300
    assert chance_of(worlds, 3, "JH") < 0.15


def test_a_seat_that_throws_its_ten_under_an_ace_is_thought_to_have_no_small_card():
    worlds = worlds_of(position(HANDS, taker=1, leader=2, cards="AC TC"), 3000)
    assert chance_of(worlds, 3, "8C") < 0.15


def test_thinning_keeps_each_world_in_proportion_to_its_weight():
    worlds = Worlds(np.arange(6).reshape(6, 1), np.array([0.5, 0, 0.25, 0, 0, 0.25]))
    states, weights = worlds.thinned(4, random.Random(1))
    assert dict(zip(states[:, 0], weights, strict=True)) == {0: 0.5, 2: 0.25, 5: 0.25}
    sample = worlds.sample(100, random.Random(1))
    picked = dict(zip(sample.states[:, 0], sample.weights(3), strict=True))
    assert picked == pytest.approx({0: 50, 2: 25, 5: 25}, abs=2)
    assert sample.weights(1).sum() < 3


def test_an_announcement_that_no_draw_matches_does_not_stop_the_expert():
    view = turn_view(position(HANDS, taker=1, leader=3, cards="TC", declarations=True))
    view = replace(view, declared=((), (), (), ("four", "four")))
    worlds = draw_worlds(Memory(view), new_network(WEIGHTS), 100, 60, random.Random(1))
    assert len(worlds.states) > 0
