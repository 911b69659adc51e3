"""What a move is worth, judged from one seat's view."""

from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.advice import NEARLY_EQUAL
from belote_hub.bots.engine.averages import fill_gap_spreads, fill_means
from belote_hub.bots.engine.bitboards import Numbers
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.rules import View
from belote_hub.rules.seats import team_of

Floats: TypeAlias = NDArray[np.float64]

with np.load(Path(__file__).with_name("engine") / "instinct.npz") as _file:
    WEIGHTS: Final = _file["weights"]


class Estimate(NamedTuple):
    margin: float
    """The deal's score for the seat's team, less the other team's."""
    worth: float
    """What the expert maximises: the margin, or near the end the chance of winning."""
    made: float
    """How often the takers make the contract. For a bid, it is the one that it names or doubles."""
    partners: float = 0.0
    """After a bid: how often the partner ends with the contract."""
    theirs: float = 0.0
    """After a bid: how often an opponent does."""


def shown(estimate: Estimate) -> float:
    """The margin as a hint gives it."""
    return round(estimate.margin, 1) + 0.0


def are_equal(one: Estimate, other: Estimate) -> bool:
    return round(abs(shown(one) - shown(other)), 1) <= NEARLY_EQUAL


def stakes_of(view: View) -> Numbers:
    return new_stakes(view.options, view.totals, view.held, view.deals_played)


def own_side(view: View) -> float:
    """Multiply a margin or a worth of the engine's, which is North-South's, by this."""
    assert view.seat is not None
    return -1.0 if team_of(view.seat) else 1.0


def mean(values: Floats, weights: Floats) -> Floats:
    """Over the first axis."""
    means = np.zeros(values.shape[1:])
    fill_means(values.reshape(len(weights), -1), weights, means.reshape(-1))
    return means


def gap_spreads(worths: Floats, weights: Floats, best: int) -> Floats:
    """For each move, how much its gap to the best varies from world to world."""
    spreads = np.empty(worths.shape[1])
    fill_gap_spreads(worths, weights, best, spreads)
    return spreads
