"""How hard the expert thinks. The work is counted, not timed, so a seed gives one move."""

from typing import Final, NamedTuple


class Effort(NamedTuple):
    """The most work that a decision gets. A clear choice gets less."""

    draws: int
    """Worlds drawn for a card, and weighed by the bids."""
    replayed: int
    """Of those, the worlds that are weighed by the cards played as well."""
    playouts: int
    """Of those, the worlds in which a card is played out by instinct."""
    solved: int
    """Of those, the worlds that are solved, unless the next count runs out first."""
    tricks: int
    """Tricks that the solver may search."""
    take_worlds: int
    bid_worlds: int
    """For a bid in Coinche, where a world costs more and the convention settles close calls."""
    errors: float
    """A move is tried no further once it is this many standard errors behind..."""
    slight: float
    """...or once it could gain no more than this many points."""
    hunch: float
    """The weight of the network's own opinion of a card, which steadies a small sample."""


FULL: Final = Effort(2400, 700, 500, 100, 30_000, 1400, 600, errors=2.2, slight=0.1, hunch=0.25)
HURRIED: Final = Effort(300, 150, 64, 12, 2500, 200, 100, errors=2.1, slight=0.6, hunch=0.5)
"""For an unranked game on a busy hub."""
THOROUGH: Final = Effort(4000, 1200, 600, 120, 80_000, 2400, 800, errors=3, slight=-2, hunch=0)
"""The coach's. It shows its estimates, so it also works on moves that are nearly the best."""
