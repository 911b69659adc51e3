"""The strongest level."""

import random

from belote_hub.bots.basic import Basic
from belote_hub.bots.bot import Bot
from belote_hub.bots.estimates import Effort, Estimate, estimate_bids, estimate_cards
from belote_hub.bots.habits import natural_card
from belote_hub.bots.memory import Memory
from belote_hub.rules import View
from belote_hub.rules.cards import Move


class Expert(Bot):
    rules = 2
    effort = Effort()

    def choose(self, view: View, rng: random.Random) -> Move:
        return view.legal[0] if len(view.legal) == 1 else self.think(view, rng)[0]

    def think(self, view: View, rng: random.Random) -> tuple[Move, dict[Move, Estimate]]:
        """The move, and the estimate of every legal move that it rests on."""
        if not view.legal:
            raise ValueError("it is not this seat's turn")
        if view.options.rules > 1:
            return Basic().choose(view, rng), dict.fromkeys(view.legal, Estimate(0, 0))
        if view.trump is None:
            estimates = estimate_bids(view, self.effort, rng)
            return max(estimates, key=lambda move: estimates[move].worth), estimates
        memory = Memory(view)
        estimates = estimate_cards(memory, self.effort, rng)
        return natural_card(memory, {card: e.worth for card, e in estimates.items()}), estimates
