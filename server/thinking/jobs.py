"""The thinking processes' jobs. The expert is imported on use, so the hub never loads Numba."""

import random
from typing import Literal, TypeAlias

from belote_hub.bots import effort
from belote_hub.bots.advice import Advice
from belote_hub.bots.levels import make_level
from belote_hub.rules import DECK, Game, View
from belote_hub.rules.cards import Move

Strength: TypeAlias = Literal["full", "fewer_worlds", "network", "basic"]
"""What an expert's move can be made with, the strongest first."""


def choose(level: str, view: View, seed: bytes) -> Move:
    return make_level(level).choose(view, random.Random(seed))


def choose_at(strength: Strength, view: View, seed: bytes) -> Move:
    if strength in ("full", "basic"):
        return choose("expert" if strength == "full" else "basic", view, seed)
    from belote_hub.bots.expert import Expert
    from belote_hub.bots.instinct import Instinct

    bot = Expert(effort.HURRIED) if strength == "fewer_worlds" else Instinct()
    return bot.choose(view, random.Random(seed))


def advise(view: View, seed: bytes) -> Advice:
    from belote_hub.bots import coach

    return coach.advise(view, random.Random(seed))


def warm_up() -> None:
    """Bid and play once, so that everything is loaded before a table waits for it."""
    game = Game().deal(DECK)
    advise(game.view(game.turn), b"")
    game = game.play(game.legal[-1])
    advise(game.view(game.turn), b"")
