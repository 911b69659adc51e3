"""What a bot is, and the simplest one."""

import random
from abc import ABC, abstractmethod

from belote_hub.rules import View
from belote_hub.rules.cards import Move


class Bot(ABC):
    """A player. One instance may serve any seat of any table, so it keeps no state."""

    @abstractmethod
    def choose(self, view: View, rng: random.Random) -> Move:
        """Choose one of `view.legal`.

        Draw any randomness from `rng`, so that a game can be repeated.
        """


class RandomBot(Bot):
    def choose(self, view: View, rng: random.Random) -> Move:
        return rng.choice(sorted(view.legal))
