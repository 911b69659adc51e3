"""What each legal card is worth: by playing it out, then by the solver where it is close."""

import math
from typing import Final

import numpy as np

from belote_hub.bots.effort import Effort
from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.stakes import MADE, WORTH
from belote_hub.bots.engine.transpositions import NODES, new_table
from belote_hub.bots.estimates import (
    WEIGHTS,
    Estimate,
    Floats,
    gap_spreads,
    mean,
    own_side,
    stakes_of,
)
from belote_hub.bots.inference import Sample
from belote_hub.bots.memory import Memory
from belote_hub.bots.race import Race
from belote_hub.rules.cards import Move

_FIRST_WORLDS: Final = 64
"""Played out before the cards are first compared. Each later look doubles them."""
_CHEAP_TO_SOLVE: Final = 4
"""With no more cards than this in a hand, a search is small."""
_SMALL_SEARCH: Final = 2000
_GRAINS: Final = (1, 1, 1, 1, 1, 3, 5, 7, 9)
"""By the cards in a hand: how finely a world is solved. Early on, more worlds beat exact ones."""
_UNSOLVED_DOUBTS: Final = (0.3,) * 5 + (0.17,) * 4
"""By the cards in a hand: how far the solver may move a gap, as a share of the gap's spread."""
_SOLVER_SHARE: Final = 0.5
_HALF_TRUSTED: Final = 6
"""With so few worlds solved, the solver has only half of its share."""
_LEAST_WORLDS: Final = 12
_LEAST_TRICKS: Final = 3000
"""The cards are compared again after this many more worlds, and this many more tricks searched."""


def estimate_cards(
    memory: Memory, worlds: Sample, leanings: Floats, effort: Effort
) -> dict[Move, Estimate]:
    """Each legal card's estimate: the mean of the solver's and the network's.

    The solver never errs but lets everybody see every card. The network errs, but sees only what a
    player sees. A card that is clearly behind, with its leaning, is tried no further.
    """
    search = _Search(memory, worlds, leanings, effort)
    search.play_out()
    if not search.race.is_settled:
        search.solve()
    rows = search.race.means.tolist()
    return {card: Estimate(*row) for card, row in zip(memory.legal, rows, strict=True)}


class _Search:
    def __init__(self, memory: Memory, worlds: Sample, leanings: Floats, effort: Effort) -> None:
        self.race = Race(leanings, MADE + 1, effort.slight)
        self._worlds, self._effort, self._hand = worlds, effort, len(memory.view.hand)
        self._cards = np.array([INDEX[memory.trump][card] for card in memory.legal], np.int64)
        self._stakes, side = stakes_of(memory.view), own_side(memory.view)
        self._side = np.array([side, side, 1.0])
        self._played = np.zeros((len(worlds.states), *self.race.means.shape))
        self._done = 0
        """How many worlds have been played out."""

    def _spreads(self) -> Floats:
        worths, weights = self._played[: self._done, :, WORTH], self._worlds.weights(self._done)
        return gap_spreads(worths, weights, self.race.leader)

    def play_out(self) -> None:
        worlds, race = self._worlds, self.race
        network, trial = new_network(WEIGHTS), np.empty(st.SIZE, np.int64)
        unsolved = _UNSOLVED_DOUBTS[self._hand]
        while True:
            first, cards = self._done, self._cards[race.running]
            done = self._done = min(max(2 * first, _FIRST_WORLDS), len(worlds.states))
            states, values = worlds.states[first:done], np.zeros((done - first, len(cards), 3))
            outcomes.add_playouts(network, self._stakes, states, cards, trial, values)
            self._played[first:done, race.running] = values * self._side
            race.update(mean(self._played[:done], worlds.weights(done)))
            spreads, noise = self._spreads(), self._effort.errors / math.sqrt(worlds.ends[done])
            race.running = race.rivals(spreads * math.sqrt(noise * noise + unsolved * unsolved))
            if done == len(worlds.states) or len(race.rivals(spreads * noise)) == 1:
                return

    def solve(self) -> None:
        worlds, race, effort = self._worlds, self.race, self._effort
        # A new table each time, or what was solved before would change how far `tricks` goes.
        table = new_table(effort.tricks if self._hand > _CHEAP_TO_SOLVE else _SMALL_SEARCH)
        results, played = np.zeros(32, np.int64), race.means.copy()
        values = np.zeros((min(effort.solved, len(worlds.states)), *played.shape))
        next_look, running = (_LEAST_WORLDS, _LEAST_TRICKS), self._running_cards()
        for done, state in enumerate(worlds.states[: len(values)], 1):
            solve(table, state, running, _GRAINS[self._hand], results)
            outcomes.add_solved(self._stakes, state, self._cards, results, values[done - 1])
            last = done == len(values) or table[NODES] >= effort.tricks
            if last or (done >= next_look[0] and table[NODES] >= next_look[1]):
                solved = self._side * mean(values[:done], worlds.weights(done))
                picks = int(worlds.ends[done]) + _HALF_TRUSTED
                share = _SOLVER_SHARE * (1 - _HALF_TRUSTED / picks)
                race.update(played + share * (solved - played))
                doubt = effort.errors * _SOLVER_SHARE / math.sqrt(picks)
                race.running = race.rivals(doubt * self._spreads())
                if last or race.is_settled:
                    return
                next_look = done + _LEAST_WORLDS, table[NODES] + _LEAST_TRICKS
                running = self._running_cards()

    def _running_cards(self) -> int:
        return sum(1 << card for card in self._cards[self.race.running].tolist())
