"""What each legal move is worth, judged from one seat's view with a fixed amount of work."""

import random
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import auction, outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.auction import MADE, MARGIN, WORTH
from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.policy import PASS, new_network
from belote_hub.bots.engine.randomness import new_generator
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.bots.engine.transpositions import NODES, new_table
from belote_hub.bots.inference import Worlds, draw_worlds
from belote_hub.bots.memory import Memory
from belote_hub.rules import View, strength
from belote_hub.rules.cards import SUITS, Card, Move
from belote_hub.rules.seats import team_of

with np.load(Path(auction.__file__).with_name("instinct.npz")) as _file:
    WEIGHTS: Final = _file["weights"]


class Effort(NamedTuple):
    """How much work a decision gets. It is counted, not timed, so load never changes a move."""

    draws: int = 3000
    """Worlds drawn and weighed for a card."""
    playouts: int = 400
    """Of those, the worlds in which each card is played out by instinct."""
    solved: int = 100
    """Of those, the worlds that are solved, unless the next count runs out first."""
    tricks: int = 150_000
    """Tricks that the solver may search."""
    solver_share: float = 0.5
    """The weight of the solved worlds in the estimate, beside the playouts."""
    bid_worlds: int = 2400


class Estimate(NamedTuple):
    margin: float
    """The deal's score for the seat's team, less the other team's."""
    worth: float
    """What the expert maximises: the margin, or near the target the chance of winning."""
    made: float = 0.0
    """For a take, how often the contract is made."""


_BID_BATCH: Final = 200
_CLEAR_LEAD: Final = 400
"""The lead that makes one bid clearly best.

Divided by the root of the number of worlds, it is three standard errors of a gap between bids.
"""


def estimate_bids(view: View, effort: Effort, rng: random.Random) -> dict[Move, Estimate]:
    assert view.seat is not None
    passes, options = len(view.bids), view.options
    # The simulation counts seats from the dealer's right, and its teams likewise.
    totals = view.totals[::-1] if team_of(view.dealer + 1) else view.totals
    stakes, sign = new_stakes(options, totals, view.held), -1 if passes % 2 else 1
    hand = sum(1 << _plain_index(card) for card in view.hand)
    rules = int(options.undertrump), int(options.declarations)
    position = hand, _plain_index(view.upcard), passes, *rules
    network, generator = new_network(WEIGHTS), new_generator(rng)
    scratch, sums = np.empty(st.SIZE + auction.DEALT, np.int64), np.zeros((PASS + 1, 3))
    rows = {move: PASS if move == "pass" else SUITS.index(move[-1]) for move in sorted(view.legal)}
    for worlds in range(_BID_BATCH, effort.bid_worlds + _BID_BATCH, _BID_BATCH):
        auction.simulate(network, generator, stakes, position, _BID_BATCH, scratch, sums)
        *_, second, best = sorted(sign * sums[row, WORTH] / worlds for row in rows.values())
        if (best - second) * (best - second) * worlds > _CLEAR_LEAD**2:
            break
    means = (sums / worlds).tolist()
    return {
        move: Estimate(sign * means[row][MARGIN], sign * means[row][WORTH], means[row][MADE])
        for move, row in rows.items()
    }


def _plain_index(card: Card) -> int:
    return 8 * SUITS.index(card[1]) + strength(card, None)


def estimate_cards(memory: Memory, effort: Effort, rng: random.Random) -> dict[Move, Estimate]:
    """Each legal card's estimate: the mean of the solver's and the network's.

    The solver never errs but lets everybody see every card. The network errs, but sees only what a
    player sees.
    """
    view, network = memory.view, new_network(WEIGHTS)
    stakes = new_stakes(view.options, view.totals, view.held)
    worlds = draw_worlds(memory, network, effort.draws, rng)
    played, trial = np.zeros((32, 2)), np.empty(st.SIZE, np.int64)
    outcomes.add_playouts(network, stakes, *worlds.sample(effort.playouts, rng), trial, played)
    legal = mask(memory.legal, memory.trump)
    solved = _solve(worlds.sample(effort.solved, rng), legal, stakes, effort.tricks)
    means = effort.solver_share * solved + (1 - effort.solver_share) * played
    rows = (-means if team_of(memory.seat) else means).tolist()
    return {card: Estimate(*rows[INDEX[memory.trump][card]]) for card in memory.legal}


def _solve(
    worlds: Worlds, legal: int, stakes: NDArray[np.int64], tricks: int
) -> NDArray[np.float64]:
    # A new table each time, or what was solved before would change how far `tricks` goes.
    table, results, sums = new_table(), np.empty(32, np.int64), np.zeros((32, 2))
    total = 0.0
    for state, weight in zip(worlds.states, worlds.weights.tolist(), strict=True):
        solve(table, state, legal, results)
        outcomes.add_solved(stakes, state, results, weight, sums)
        total += weight
        if table[NODES] >= tricks:
            break
    return sums / total
