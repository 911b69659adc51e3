"""Instinct: the move that the network likes at a glance, in well under a microsecond a card.

The expert uses it to imagine how a deal goes on, and to judge how likely the others' moves were.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, lowest
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.features import bid_features, card_features, context_features
from belote_hub.bots.engine.network import BID_POINTS, UNIT, WIDTH, Weights, appeal, row_sum, score

PASS: Final = 4
"""A bid is this, or the number of a suit."""
_CARD_DOUBT: Final = 1.5 * UNIT
_BID_DOUBT: Final = 8 * UNIT / BID_POINTS
_WHIM: Final = 0.04
"""The share of moves that are taken to be made for no reason at all."""


Mind: TypeAlias = tuple[Weights, NDArray[np.int16], Numbers]
"""The weights, room for a position's context, and room for each move's score."""
MIND: Final = "Tuple((int8[:, ::1], int16[::1], int64[::1]))"


def new_mind(weights: Weights) -> Mind:
    return weights, np.zeros(WIDTH, np.int16), np.zeros(32, np.int64)


@called
def rate_cards(mind: Mind, state: Numbers, cards: int) -> int:
    """Score each of these cards, and return the best."""
    weights, context, scores = mind
    first, second = context_features(state)
    for unit in range(WIDTH):
        context[unit] = row_sum(weights, first, unit) + row_sum(weights, second, unit)
    best = -1 << 40
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        scores[card] = score(weights, context, card_features(state, card))
        best = max(best, scores[card] << 5 | card)
    return best & 31


@called
def play_out(mind: Mind, state: Numbers) -> int:
    """Finish the deal, each seat seeing only its own cards. Returns `state.result`."""
    while True:
        cards = st.moves(state)
        if not cards:
            return st.result(state)
        card = rate_cards(mind, state, cards) if cards & cards - 1 else lowest(cards)
        st.play(state, card)


@inlined
def _likelihood(scores: Numbers, choices: int, best: int, chosen: int, doubt: float) -> float:
    whim, total = _WHIM / count(choices), 0.0
    while choices:
        total += appeal((scores[best] - scores[lowest(choices)]) / doubt)
        choices &= choices - 1
    return whim + (1 - _WHIM) * appeal((scores[best] - scores[chosen]) / doubt) / total


@inlined
def card_likelihood(mind: Mind, state: Numbers, card: int) -> float:
    cards = st.moves(state)
    if cards == 1 << card:
        return 1.0
    return _likelihood(mind[2], cards, rate_cards(mind, state, cards), card, _CARD_DOUBT)


@inlined
def bids(upcard: int, number: int) -> int:
    """A bit for each bid that is legal after `number` passes."""
    turned = 1 << (upcard >> 3)
    return 1 << PASS | (turned if number < 4 else 15 ^ turned)


@called
def rate_bids(mind: Mind, hand: int, upcard: int, number: int) -> int:
    """Score each legal bid by its gain over passing, and return the best."""
    weights, context, scores = mind
    for unit in range(WIDTH):
        context[unit] = 0
    best, scores[PASS] = PASS, 0
    for suit in range(4):
        if bids(upcard, number) >> suit & 1:
            scores[suit] = score(weights, context, bid_features(hand, upcard, suit, number))
            best = suit if scores[suit] > scores[best] else best
    return best


@inlined
def bid_likelihood(mind: Mind, hand: int, upcard: int, number: int, bid: int) -> float:
    best = rate_bids(mind, hand, upcard, number)
    return _likelihood(mind[2], bids(upcard, number), best, bid, _BID_DOUBT)
