"""The score that each card leads to, added up over a set of worlds."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.auction import MARGIN, WORTH
from belote_hub.bots.engine.bitboards import Numbers, count, lowest
from belote_hub.bots.engine.compiler import called, compiled
from belote_hub.bots.engine.policy import NETWORK, Network, play_out
from belote_hub.bots.engine.stakes import ALL_POINTS, scored, worth

_SPREAD: Final = 3


@called
def _add(
    sums: NDArray[np.float64],
    state: Numbers,
    stakes: Numbers,
    card: int,
    result: int,
    weight: float,
) -> None:
    score0, score1, _ = scored(state, stakes, result)
    sums[card, MARGIN] += weight * (score0 - score1)
    sums[card, WORTH] += weight * worth(stakes, score0, score1)


@compiled(f"void({NETWORK}, int64[::1], int64[:, ::1], float64[::1], int64[::1], float64[:, ::1])")
def add_playouts(
    network: Network,
    stakes: Numbers,
    states: Numbers,
    weights: NDArray[np.float64],
    trial: Numbers,
    sums: NDArray[np.float64],
) -> None:
    """Add to `sums[card]` what North-South get when every seat plays on by instinct."""
    for n in range(len(states)):
        cards = st.moves(states[n])
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            st.copy(states[n], trial)
            st.play(trial, card)
            _add(sums, trial, stakes, card, play_out(network, trial), weights[n])


@compiled("void(int64[::1], int64[::1], int64[::1], float64, float64[:, ::1])")
def add_solved(
    stakes: Numbers, state: Numbers, results: Numbers, weight: float, sums: NDArray[np.float64]
) -> None:
    """Add to `sums[card]` what North-South get from the solver's `results[card]`.

    Real play strays from the solver's line, so each result is spread by the tricks that are left:
    a contract made by one point with open cards is far from safe.
    """
    cards = st.moves(state)
    spread = max(0, count(state[st.HAND + state[st.TURN]]) - 3) * _SPREAD // 2
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for step in range(-2, 3):
            result = results[card]
            if 0 <= result <= ALL_POINTS:
                result = min(max(result + step * spread, 0), ALL_POINTS)
            _add(sums, state, stakes, card, result, weight / 5)


@compiled("void(int64[::1], UniTuple(int64, 5), int64[::1])")
def replay(state: Numbers, contract: tuple[int, int, int, int, int], cards: Numbers) -> None:
    """Start a state whose hands are filled in, with `state.start`'s arguments, and play on."""
    leader, taker, upcard, undertrump, declarations = contract
    st.start(state, leader, taker, upcard, undertrump, declarations)
    for card in cards:
        st.play(state, card)


@compiled("int64(int64[::1], int64[::1], int64)")
def margin(state: Numbers, stakes: Numbers, result: int) -> int:
    score0, score1, _ = scored(state, stakes, result)
    return score0 - score1
