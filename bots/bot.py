"""What a bot is, and the simplest one."""

import random
from abc import ABC, abstractmethod

from belote_hub.rules import Options, View
from belote_hub.rules.cards import Move


class Bot(ABC):
    """A player. One instance may serve any seat of any table, so it keeps no state."""

    rules: int = 1
    """The highest `Options.rules` that it can play. Say 2 for Coinche and the house rules."""

    @abstractmethod
    def choose(self, view: View, rng: random.Random) -> Move:
        """Choose one of `view.legal`.

        Draw any randomness from `rng`, so that a game can be repeated.
        """


def require_rules(name: str, bot: object, options: Options) -> None:
    """Raise `ValueError` unless the bot knows this game. One that does not say knows rules 1."""
    if getattr(bot, "rules", 1) < options.rules:
        raise ValueError(
            f"{name} plays only classic Belote without house rules:"
            f" set rules = {options.rules} in its class once it can play this game"
        )


class RandomBot(Bot):
    rules = 2

    def choose(self, view: View, rng: random.Random) -> Move:
        return rng.choice(sorted(view.legal))
