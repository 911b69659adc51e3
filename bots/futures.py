"""How a deal goes on after one card, in each world that the search tried."""

import math
from functools import cached_property
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine import traces
from belote_hub.bots.engine.bitboards import INDEX
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.estimates import WEIGHTS, mean
from belote_hub.bots.inference import Sample
from belote_hub.bots.memory import Memory
from belote_hub.rules.cards import Card
from belote_hub.rules.seats import Seat, team_of

Events: TypeAlias = NDArray[np.bool_] | NDArray[np.int64]
"""For each world: whether something happened, or how many times."""

_STANDARD_ERRORS: Final = 2


class Future:
    def __init__(self, memory: Memory, worlds: Sample, card: Card) -> None:
        self.card, self._memory, self._index = card, memory, INDEX[memory.trump]
        self._weights = worlds.weights(len(worlds.states))
        fates = np.full((len(worlds.states), len(self._index), traces.FACTS), -1, np.int64)
        trial = np.empty(st.SIZE, np.int64)
        traces.trace(new_network(WEIGHTS), worlds.states, self._index[card], trial, fates)
        self._players, self._winners = fates[:, :, traces.PLAYER], fates[:, :, traces.WINNER]
        self._tricks, self._ruffs = fates[:, :, traces.TRICK], fates[:, :, traces.RUFFS] == 1
        self._now = self._tricks == len(memory.view.hand) - 1
        self._ours = (self._winners >= 0) & (self._winners % 2 == team_of(memory.seat))

    def chance(self, events: Events) -> float:
        return float(mean(events.astype(np.float64), self._weights))

    def gain(self, events: Events, others: Events) -> float:
        """By how much the first happen more often, or 0 if the worlds are too few to be sure."""
        gaps = events.astype(np.float64) - others
        gain = float(mean(gaps, self._weights))
        spread = math.sqrt(float(mean((gaps - gain) ** 2, self._weights)))
        return gain if gain * math.sqrt(self._weights.sum()) > _STANDARD_ERRORS * spread else 0.0

    def is_gathered(self, card: Card) -> Events:
        """Whether the card ends in a trick of the seat's team."""
        return np.asarray(self._ours[:, self._index[card]])

    @property
    def wins_trick(self) -> Events:
        return self.is_gathered(self.card)

    def wins_later(self, card: Card) -> Events:
        """Whether one of the seat's cards itself wins a trick after this one."""
        place = self._index[card]
        wins: Events = (self._winners[:, place] == self._memory.seat) & ~self._now[:, place]
        return wins

    def ruff_now(self, *seats: Seat) -> Events:
        """Whether one of these seats has yet to trump this trick, and wins it so."""
        waiting = [seat for seat in seats if seat in self._memory.yet_to_play]
        return np.asarray((self._winning_ruffs(*waiting) & self._now).any(axis=1))

    def ruffs_later(self, *seats: Seat) -> Events:
        """How many later tricks these seats win by trumping."""
        return np.asarray((self._winning_ruffs(*seats) & ~self._now).sum(axis=1))

    def _winning_ruffs(self, *seats: Seat) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = self._ruffs & (self._players == self._winners)
        return won & np.isin(self._players, seats)

    @property
    def wins_last_trick(self) -> Events:
        return np.asarray((self._ours & (self._tricks == 0)).any(axis=1))

    @cached_property
    def tricks_won(self) -> Events:
        """By the seat's team, from this trick on."""
        return np.asarray(self._ours.sum(axis=1) // 4)
