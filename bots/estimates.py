"""What a move is worth, judged from one seat's view with a counted amount of work."""

from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine.bitboards import Numbers
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.rules import View
from belote_hub.rules.seats import team_of

Floats: TypeAlias = NDArray[np.float64]

with np.load(Path(__file__).with_name("engine") / "instinct.npz") as _file:
    WEIGHTS: Final = _file["weights"]


class Effort(NamedTuple):
    """The most work that a decision gets. It is counted, not timed, so load changes no move."""

    draws: int = 3000
    """Worlds drawn and weighed for a card."""
    playouts: int = 400
    """Of those, the worlds in which each card is played out by instinct."""
    solved: int = 100
    """Of those, the worlds that are solved, unless the next count runs out first."""
    tricks: int = 80_000
    """Tricks that the solver may search."""
    solver_share: float = 0.5
    """The weight of the solved worlds in the estimate, beside the playouts."""
    take_worlds: int = 2400
    bid_worlds: int = 800
    """For a bid in Coinche, where a world costs more and the convention settles close calls."""


class Estimate(NamedTuple):
    margin: float
    """The deal's score for the seat's team, less the other team's."""
    worth: float
    """What the expert maximises: the margin, or near the end the chance of winning."""
    made: float
    """How often the takers make the contract. For a bid, it is the one that it names or doubles."""


def stakes_of(view: View) -> Numbers:
    return new_stakes(view.options, view.totals, view.held, view.deals_played)


def own_side(view: View) -> Floats:
    """Multiply the engine's values, which are North-South's, by this to have the seat's."""
    assert view.seat is not None
    return np.array([-1.0, -1.0, 1.0] if team_of(view.seat) else [1.0, 1.0, 1.0])


def mean(values: Floats, weights: Floats) -> Floats:
    """Over the first axis. A running sum adds in order; `sum` may suit itself to the processor."""
    total: Floats = np.cumsum(values.T * weights, axis=-1)[..., -1].T
    return total / float(np.cumsum(weights)[-1])


def gap_spreads(worths: Floats, weights: Floats, best: int) -> Floats:
    """For each move, how much its gap to the best varies from world to world."""
    gaps = worths - worths[:, best, None]
    gaps -= mean(gaps, weights)
    return np.sqrt(mean(gaps * gaps, weights))
