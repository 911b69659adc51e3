"""Weighted means over worlds. They add in order, where NumPy's order suits the processor."""

import math

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine.compiler import compiled


@compiled("void(float64[:, ::1], float64[::1], float64[::1])")
def fill_means(
    values: NDArray[np.float64], weights: NDArray[np.float64], means: NDArray[np.float64]
) -> None:
    """Of each column. `means` starts as zeros."""
    total = 0.0
    for world in range(len(weights)):
        total += weights[world]
        for column in range(len(means)):
            means[column] += values[world, column] * weights[world]
    for column in range(len(means)):
        means[column] /= total


@compiled("void(float64[:, :], float64[::1], int64, float64[::1])")
def fill_gap_spreads(
    worths: NDArray[np.float64],
    weights: NDArray[np.float64],
    best: int,
    spreads: NDArray[np.float64],
) -> None:
    for move in range(len(spreads)):
        total = gaps = squares = 0.0
        for world in range(len(weights)):
            total += weights[world]
            gaps += (worths[world, move] - worths[world, best]) * weights[world]
        for world in range(len(weights)):
            off = worths[world, move] - worths[world, best] - gaps / total
            squares += off * off * weights[world]
        spreads[move] = math.sqrt(squares / total)
