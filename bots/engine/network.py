"""A small integer network: add up one row of weights for each feature, then one layer of ReLUs."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine.compiler import inlined

Weights: TypeAlias = NDArray[np.int8]
Nine: TypeAlias = tuple[int, int, int, int, int, int, int, int, int]

WIDTH: Final = 64
"""The first half of the units add to a move's score, and the second half take from it."""
UNIT: Final = 64
"""The score of one card point, or of `BID_POINTS` points of margin."""
BID_POINTS: Final = 8


@inlined
def row_sum(weights: Weights, features: Nine, unit: int) -> np.int16:
    a, b, c, d, e, f, g, h, i = features
    first = weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
    second = weights[e, unit] + weights[f, unit] + weights[g, unit] + weights[h, unit]
    return np.int16(first + second + weights[i, unit])


@inlined
def score(weights: Weights, context: NDArray[np.int16], features: Nine) -> int:
    """`context` is the sum of the rows that all the moves of a position share."""
    total = np.int32(0)
    for unit in range(WIDTH // 2):
        up = np.int16(context[unit] + row_sum(weights, features, unit))
        down = np.int16(context[unit + WIDTH // 2] + row_sum(weights, features, unit + WIDTH // 2))
        total = np.int32(total + np.int16(max(up, np.int16(0)) - max(down, np.int16(0))))
    return int(total)


@inlined
def relative_weight(shortfall: float) -> float:
    """About exp(-shortfall), with a longer tail: other players are not this network."""
    base = 1 + shortfall / 4
    return 1 / (base * base * base * base)
