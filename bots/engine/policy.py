"""Instinct: the network's best move, with no search, in well under a microsecond a card.

The expert uses it to play a deal out, and to judge how likely the others' moves were.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, lowest
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.features import bid_features, card_features, context_features
from belote_hub.bots.engine.network import (
    BID_POINTS,
    UNIT,
    WIDTH,
    Weights,
    relative_weight,
    row_sum,
    score,
)

PASS: Final = 4
"""A bid is this, or the number of a suit."""
_CARD_TEMPERATURE: Final = 1.5 * UNIT
_BID_TEMPERATURE: Final = 8 * UNIT / BID_POINTS
_RANDOM_SHARE: Final = 0.04
"""The share of the others' moves that are assumed to be made at random."""


Network: TypeAlias = tuple[Weights, NDArray[np.int16], Numbers]
"""The weights, a buffer for a position's context, and a buffer for each move's score."""
NETWORK: Final = "Tuple((int8[:, ::1], int16[::1], int64[::1]))"
"""The same type, as Numba spells it."""


def new_network(weights: Weights) -> Network:
    return weights, np.zeros(WIDTH, np.int16), np.zeros(32, np.int64)


@called
def rate_cards(network: Network, state: Numbers, cards: int) -> int:
    """Score each of these cards, and return the best."""
    weights, context, scores = network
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
def play_out(network: Network, state: Numbers) -> int:
    """Finish the deal, each seat seeing only its own cards. Returns `state.result`."""
    while True:
        cards = st.moves(state)
        if not cards:
            return st.result(state)
        card = rate_cards(network, state, cards) if cards & cards - 1 else lowest(cards)
        st.play(state, card)


@inlined
def _likelihood(scores: Numbers, choices: int, best: int, chosen: int, temperature: float) -> float:
    at_random, total = _RANDOM_SHARE / count(choices), 0.0
    while choices:
        total += relative_weight((scores[best] - scores[lowest(choices)]) / temperature)
        choices &= choices - 1
    return (
        at_random
        + (1 - _RANDOM_SHARE)
        * relative_weight((scores[best] - scores[chosen]) / temperature)
        / total
    )


@inlined
def card_likelihood(network: Network, state: Numbers, card: int) -> float:
    cards = st.moves(state)
    if cards == 1 << card:
        return 1.0
    return _likelihood(
        network[2], cards, rate_cards(network, state, cards), card, _CARD_TEMPERATURE
    )


@inlined
def bids(upcard: int, number: int) -> int:
    """A bit for each bid that is legal after `number` passes."""
    turned = 1 << (upcard >> 3)
    return 1 << PASS | (turned if number < 4 else 15 ^ turned)


@called
def rate_bids(network: Network, hand: int, upcard: int, number: int) -> int:
    """Score each legal bid by its gain over passing, and return the best."""
    weights, context, scores = network
    for unit in range(WIDTH):
        context[unit] = 0
    best, scores[PASS] = PASS, 0
    for suit in range(4):
        if bids(upcard, number) >> suit & 1:
            scores[suit] = score(weights, context, bid_features(hand, upcard, suit, number))
            best = suit if scores[suit] > scores[best] else best
    return best


@inlined
def bid_likelihood(network: Network, hand: int, upcard: int, number: int, bid: int) -> float:
    best = rate_bids(network, hand, upcard, number)
    return _likelihood(network[2], bids(upcard, number), best, bid, _BID_TEMPERATURE)
