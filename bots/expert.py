"""The strongest level."""

import random

from belote_hub.bots.bid_estimates import estimate_bids
from belote_hub.bots.bot import Bot
from belote_hub.bots.card_estimates import estimate_cards
from belote_hub.bots.engine.stakes import may_end_now, pace_of
from belote_hub.bots.estimates import Effort, Estimate, stakes_of
from belote_hub.bots.habits import natural_card
from belote_hub.bots.memory import Memory
from belote_hub.bots.shortlist import best_of, shortlist
from belote_hub.rules import View
from belote_hub.rules.cards import Move


class Expert(Bot):
    rules = 2
    effort = Effort()

    def choose(self, view: View, rng: random.Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.trump is None and view.options.variant == "coinche":
            return self._bid(view, rng)
        return self.think(view, rng)[0]

    def think(self, view: View, rng: random.Random) -> tuple[Move, dict[Move, Estimate]]:
        """The move that `choose` makes, and an estimate of every legal move."""
        if not view.legal:
            raise ValueError("it is not this seat's turn")
        if view.trump is not None:
            memory = Memory(view)
            estimates = estimate_cards(memory, self.effort, rng)
            return natural_card(memory, {c: e.worth for c, e in estimates.items()}), estimates
        every_bid = dict.fromkeys(sorted(view.legal), 0.0)
        if view.options.variant == "coinche":
            move, worlds = self._bid(view, rng), self.effort.bid_worlds
            return move, estimate_bids(view, every_bid, worlds, rng, least=worlds)
        estimates = estimate_bids(view, every_bid, self.effort.take_worlds, rng)
        return max(estimates, key=lambda move: estimates[move].worth), estimates

    def _bid(self, view: View, rng: random.Random) -> Move:
        at_stake = may_end_now(stakes_of(view))
        leanings = shortlist(view, pace_of(view.options).spread, game_at_stake=at_stake)
        if len(leanings) == 1:
            return next(iter(leanings))
        return best_of(leanings, estimate_bids(view, leanings, self.effort.bid_worlds, rng))
