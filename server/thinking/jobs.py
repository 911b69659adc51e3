"""The thinking processes' jobs. The expert is imported on use, so the hub never loads Numba."""

import random

from belote_hub.bots import make_bot
from belote_hub.bots.advice import Advice
from belote_hub.rules import DECK, Game, View
from belote_hub.rules.cards import Move


def choose(level: str, view: View, seed: bytes) -> Move:
    return make_bot(level).choose(view, random.Random(seed))


def advise(view: View, seed: bytes) -> Advice:
    from belote_hub.bots import coach

    return coach.advise(view, random.Random(seed))


def warm_up() -> None:
    """Bid and play once, so that everything is compiled before a table waits for it."""
    game = Game().deal(DECK)
    advise(game.view(game.turn), b"")
    game = game.play(game.legal[-1])
    advise(game.view(game.turn), b"")
