"""The score that each card leads to, world by world."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count
from belote_hub.bots.engine.compiler import called, compiled
from belote_hub.bots.engine.policy import NETWORK, Network, play_out
from belote_hub.bots.engine.stakes import ALL_POINTS, MADE, MARGIN, WORTH, scored, worth

_SPREAD: Final = 3


@called
def _add(
    values: NDArray[np.float64], state: Numbers, stakes: Numbers, result: int, share: float
) -> None:
    score0, score1, made = scored(state, stakes, result)
    values[MARGIN] += share * (score0 - score1)
    values[WORTH] += share * worth(stakes, score0, score1)
    values[MADE] += share * made


@compiled(f"void({NETWORK}, int64[::1], int64[:, ::1], int64[::1], int64[::1], float64[:, :, ::1])")
def add_playouts(
    network: Network,
    stakes: Numbers,
    states: Numbers,
    cards: Numbers,
    trial: Numbers,
    values: NDArray[np.float64],
) -> None:
    """Add to `values[world, card]` what North-South get when every seat plays on by instinct."""
    for n in range(len(states)):
        for place in range(len(cards)):
            st.copy(states[n], trial)
            st.play(trial, cards[place])
            _add(values[n, place], trial, stakes, play_out(network, trial), np.float64(1))


@compiled("void(int64[::1], int64[::1], int64[::1], int64[::1], float64[:, ::1])")
def add_solved(
    stakes: Numbers, state: Numbers, cards: Numbers, results: Numbers, values: NDArray[np.float64]
) -> None:
    """Add to `values`, for each of `cards`, what North-South get from the solver's `results`.

    Real play strays from the solver's line, so each result is spread by the tricks that are left:
    a contract made by one point with open cards is far from safe.
    """
    spread = max(0, count(state[st.HAND + state[st.TURN]]) - 3) * _SPREAD // 2
    for place in range(len(cards)):
        for step in range(-2, 3):
            result = results[cards[place]]
            if 0 <= result <= ALL_POINTS:
                result = min(max(result + step * spread, 0), ALL_POINTS)
            _add(values[place], state, stakes, result, np.float64(0.2))


@compiled("void(int64[::1], int64[::1], int64[::1])")
def replay(auction: Numbers, state: Numbers, cards: Numbers) -> None:
    """Start a state whose hands are filled in, after this auction, and play these cards."""
    au.settle(auction, state)
    st.start(state)
    for card in cards:
        st.play(state, card)


@compiled("UniTuple(int64, 2)(int64[::1], int64[::1], int64)")
def scores(state: Numbers, stakes: Numbers, result: int) -> tuple[int, int]:
    score0, score1, _ = scored(state, stakes, result)
    return score0, score1
