"""What each legal card is worth: by playing it out, then by the solver where it is close."""

import math
import random
from typing import Final

import numpy as np

from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, Numbers
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.stakes import WORTH
from belote_hub.bots.engine.transpositions import NODES, new_table
from belote_hub.bots.estimates import (
    WEIGHTS,
    Effort,
    Estimate,
    Floats,
    gap_spreads,
    mean,
    own_side,
    stakes_of,
)
from belote_hub.bots.habits import NEARLY_EQUAL
from belote_hub.bots.inference import Worlds, draw_worlds
from belote_hub.bots.memory import Memory
from belote_hub.rules.cards import Card, Move

_CHEAP_TO_SOLVE: Final = 4
"""With no more cards than this in a hand, every card is solved."""
_GRAINS: Final = (1, 1, 1, 1, 1, 3, 5, 7, 9)
"""By the cards in a hand: how finely a world is solved. Early on, more worlds beat exact ones."""
_UNSOLVED_DOUBT: Final = 0.16
"""How far behind a card may be before any world is solved, as a share of its gap's spread."""
_STANDARD_ERRORS: Final = 1.5
_LEAST_WORLDS: Final = 12
_LEAST_TRICKS: Final = 6000
"""The cards are compared again after this many more worlds, and this many more tricks searched."""


def estimate_cards(memory: Memory, effort: Effort, rng: random.Random) -> dict[Move, Estimate]:
    """Each legal card's estimate: the mean of the solver's and the network's.

    The solver never errs but lets everybody see every card. The network errs, but sees only what a
    player sees. A card that is clearly behind is solved no further, and keeps its gap to the best.
    """
    network = new_network(WEIGHTS)
    worlds = draw_worlds(memory, network, effort.draws, rng)
    states, weights = worlds.sample(effort.playouts, rng)
    values, trial = np.zeros((len(states), len(memory.legal), 3)), np.empty(st.SIZE, np.int64)
    cards = _numbers(memory, memory.legal)
    outcomes.add_playouts(network, stakes_of(memory.view), states, cards, trial, values)
    race = _Race(values * own_side(memory.view), weights)
    if len(memory.view.hand) > _CHEAP_TO_SOLVE:
        race.drop_losers(_UNSOLVED_DOUBT)
    if not race.is_settled:
        _solve(memory, race, worlds.sample(effort.solved, rng), effort)
    return {c: Estimate(*row) for c, row in zip(memory.legal, race.means.tolist(), strict=True)}


def _numbers(memory: Memory, cards: list[Card]) -> Numbers:
    return np.array([INDEX[memory.trump][card] for card in cards], np.int64)


class _Race:
    """The cards' estimates so far, and which of them may still turn out best."""

    def __init__(self, playouts: Floats, weights: Floats) -> None:
        self._worths, self._weights = playouts[:, :, WORTH], weights
        self._played = mean(playouts, weights)
        self.means = self._played.copy()
        self.running = list(range(len(self.means)))
        self.is_settled = len(self.running) == 1

    def _leader(self) -> int:
        return max(self.running, key=lambda place: self.means[place, WORTH])

    def blend(self, solved: Floats, share: float) -> None:
        """Take in the solver's means for the cards that are running."""
        leader, blended = self._leader(), share * solved + (1 - share) * self._played
        self.means += blended[leader] - self.means[leader]
        self.means[self.running] = blended[self.running]

    def drop_losers(self, doubt: float) -> None:
        """`doubt` is the share of a gap's spread by which its estimate may yet move."""
        leader = self._leader()
        doubts = doubt * gap_spreads(self._worths, self._weights, leader)
        gaps = self.means[leader, WORTH] - self.means[:, WORTH]
        self.running = [n for n in self.running if gaps[n] <= NEARLY_EQUAL + doubts[n]]
        self.is_settled = all(doubts[n] < NEARLY_EQUAL / 2 for n in self.running)


def _solve(memory: Memory, race: _Race, worlds: Worlds, effort: Effort) -> None:
    # A new table each time, or what was solved before would change how far `tricks` goes.
    table, results = new_table(), np.zeros(32, np.int64)
    stakes, side = stakes_of(memory.view), own_side(memory.view)
    cards, values = (
        _numbers(memory, memory.legal),
        np.zeros((len(worlds.states), *race.means.shape)),
    )
    grain = _GRAINS[len(memory.view.hand)]
    next_look, running = (_LEAST_WORLDS, _LEAST_TRICKS), cards[race.running].tolist()
    for done, state in enumerate(worlds.states, 1):
        solve(table, state, sum(1 << card for card in running), grain, results)
        outcomes.add_solved(stakes, state, cards, results, values[done - 1])
        last = done == len(values) or table[NODES] >= effort.tricks
        if last or (done >= next_look[0] and table[NODES] >= next_look[1]):
            race.blend(side * mean(values[:done], worlds.weights[:done]), effort.solver_share)
            race.drop_losers(_STANDARD_ERRORS * effort.solver_share / math.sqrt(done))
            if last or race.is_settled:
                return
            next_look = done + _LEAST_WORLDS, table[NODES] + _LEAST_TRICKS
            running = cards[race.running].tolist()
