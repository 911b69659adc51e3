import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from belote_hub.bots import sample_deals
from belote_hub.rules import DECK, Deal, Game, Options
from belote_hub.rules.view import view_of
from support.games import GAMES
from support.positions import every_option, every_turn, played, with_deck

BIDDING = Game().deal(DECK).view(0)
PLAYING = view_of(played(Deal.start(DECK, 3), ["take:D", "7S"]), 1)
# East and North throw hearts, so South would hold the seven other spades and the turned card.
TOO_MANY_SPADES = replace(
    PLAYING, seat=3, hand=DECK[24:], trick=("7S", "7H", "8H"), turn=3, declared=((),) * 4
)


def hands_of(deal):
    return tuple(map(frozenset, deal.hands))


@pytest.mark.parametrize("game", GAMES)
def test_every_sample_shows_the_seat_the_same_view(game):
    rng = random.Random(game)
    for seed in rng.sample(range(0, 999, 2), 1) + rng.sample(range(1, 999, 2), 2):
        for deal in every_turn(seed, "random", lambda _: GAMES[game])[::-3]:
            view = view_of(deal, rng.randrange(4), (120, 40), 81)
            samples = sample_deals(view, 2, rng)
            assert [view_of(each, view.seat, (120, 40), 81) for each in samples] == [view] * 2


def test_late_in_a_deal_the_samples_are_all_the_deals_that_fit():
    most = 0
    for seed in range(12):
        deal = every_turn(seed, "random", every_option)[-6]
        view, fitting = view_of(deal, deal.turn ^ 1), set()
        hidden = [card for hand in deal.hands if hand != view.hand for card in hand]
        for order in permutations(hidden):
            moved = dict(zip(hidden, order, strict=True))
            other = with_deck(deal, [moved.get(card, card) for card in deal.deck])
            if other and view_of(other, view.seat) == view:
                fitting.add(hands_of(other))
        assert set(map(hands_of, sample_deals(view, 8 * len(fitting), seed))) == fitting, seed
        most = max(most, len(fitting))
    assert most >= 6


@pytest.mark.parametrize("bids", [[], ["bid:160:H", "double", "redouble"]])
def test_a_hidden_card_is_as_often_in_each_hand_whatever_was_bid(bids):
    view = view_of(played(Deal.start(DECK, 3, Options.preset("contree")), bids), 3)
    deals = sample_deals(view, 450, 1)
    holders = Counter(seat for deal in deals for seat in range(4) if "JH" in deal.hands[seat])
    assert holders.keys() == {0, 1, 2} and min(holders.values()) > 120


@pytest.mark.parametrize("view", [BIDDING, PLAYING])
def test_a_seed_fixes_the_samples(view):
    assert sample_deals(view, 3, 7) == sample_deals(view, 3, random.Random(7))
    assert sample_deals(view, 3, 7) != sample_deals(view, 3, 8)


def test_a_hand_may_be_in_any_order():
    view = view_of(played(Deal.start(DECK, 3), ["take:D"]), 0)
    [deal] = sample_deals(replace(view, hand=tuple(sorted(view.hand))), 1, 1)
    assert set(deal.hands[0]) == set(view.hand)


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (Deal.start(DECK, 3), "give a View.* not a Deal"),
        (replace(PLAYING, seat=None), "spectator"),
        (replace(PLAYING, hand=("7S", *PLAYING.hand[1:])), "7S is in the position twice"),
        (replace(PLAYING, hand=("1S", *PLAYING.hand[1:])), "'1S' is not a card"),
        (replace(PLAYING, hand=PLAYING.hand[1:]), "East holds 7 cards, and should hold 8"),
        (replace(BIDDING, hand=("JD", *BIDDING.hand[1:])), "the turned card, JD"),
        (replace(BIDDING, upcard=""), "this game turns a card"),
        (replace(BIDDING, bids=("take:S",)), "take:S was not legal: In the first round"),
        (replace(PLAYING, trump="S"), "do not lead to its trump"),
        (replace(PLAYING, turn=2), "do not lead to its turn"),
        (replace(PLAYING, trick=("7S", "7D", "8D", "9D")), "a finished trick has four"),
        (TOO_MANY_SPADES, "no deal agrees"),
    ],
)
def test_a_bad_view_is_named(view, words):
    with pytest.raises(ValueError, match=words):
        sample_deals(view, 1, 1)


@pytest.mark.parametrize(("count", "rng", "words"), [(-1, 1, "the count"), (1, None, "rng must")])
def test_a_bad_count_or_seed_is_named(count, rng, words):
    with pytest.raises(ValueError, match=words):
        sample_deals(PLAYING, count, rng)
