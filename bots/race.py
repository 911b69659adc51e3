"""Sampling that stops when the choice is clear: only moves that may yet win get more worlds."""

import numpy as np

from belote_hub.bots.engine.stakes import WORTH
from belote_hub.bots.estimates import Floats


class Race:
    """The moves' estimates so far, and which of them may still turn out best."""

    def __init__(self, leanings: Floats, values: int, slight: float) -> None:
        """A move's leaning is added to its worth in comparing it. It is no part of its estimate."""
        self._leanings, self._slight = leanings, slight
        self.means = np.zeros((len(leanings), values))
        self.running = list(range(len(leanings)))
        self.leader = 0

    @property
    def is_settled(self) -> bool:
        return len(self.running) == 1

    def update(self, means: Floats) -> None:
        """Take new means for the running moves. The others keep their gap to the leader."""
        self.means += means[self.leader] - self.means[self.leader]
        self.means[self.running] = means[self.running]
        worths = self.means[:, WORTH] + self._leanings
        self.leader = max(self.running, key=worths.__getitem__)

    def rivals(self, doubts: Floats) -> list[int]:
        """The leader, and each move that might beat it by more than a slight amount.

        A move's doubt is how far its gap to the leader may yet shrink.
        """
        worths = self.means[:, WORTH] + self._leanings
        hopes = worths + doubts - worths[self.leader]
        return [n for n in self.running if n == self.leader or hopes[n] > self._slight]
