"""Instinct: the network's best card, with no search, in well under a microsecond a card.

The expert uses it to play a deal out, and to judge how likely the others' moves were.
"""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, lowest
from belote_hub.bots.engine.compiler import called, compiled, inlined
from belote_hub.bots.engine.features import card_features, context_features
from belote_hub.bots.engine.network import (
    UNIT,
    WIDTH,
    Weights,
    relative_weight,
    row_sum,
    score,
)

_CARD_TEMPERATURE: Final = 1.5 * UNIT
_RANDOM_SHARE: Final = 0.04
"""The share of the others' moves that are assumed to be made at random."""


Network: TypeAlias = tuple[Weights, NDArray[np.int16], Numbers]
"""Each kind of contract's weights, then buffers for a position's context and each move's score."""
NETWORK: Final = "Tuple((int8[:, :, ::1], int16[::1], int64[::1]))"
"""The same type, as Numba spells it."""


def new_network(weights: Weights) -> Network:
    return weights, np.zeros(WIDTH, np.int16), np.zeros(32, np.int64)


@compiled(f"int64({NETWORK}, int64[::1], int64)")
def rate_cards(network: Network, state: Numbers, cards: int) -> int:
    """Score each of these cards, and return the best."""
    weights, context, scores = network[0][state[st.KIND]], network[1], network[2]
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


@called
def likelihood(scores: Numbers, choices: int, best: int, chosen: int, temperature: float) -> float:
    """The chance of one move among `choices`, given the score of each."""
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
    return likelihood(network[2], cards, rate_cards(network, state, cards), card, _CARD_TEMPERATURE)
