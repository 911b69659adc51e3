"""A bot for every game. In this folder: belote play --bots my_bot:Jacques"""

import random

from belote_hub.bots import Bot, make_bot
from belote_hub.rules import View, points


class Jacques(Bot):
    """Bids as `basic` does, and always leads its richest card."""

    rules = 2  # It can play Coinche and the house rules too.

    def choose(self, view: View, rng: random.Random) -> str:
        if view.trump is not None and not view.trick:
            return max(view.legal, key=lambda card: points(card, view.trump))
        return make_bot("basic").choose(view, rng)
