"""A bot that solves imagined deals: belote arena examples.solve_and_sample:Sampler basic"""

import random
from collections import Counter

from belote_hub.bots import Bot, make_bot, sample_deals, solve_deal
from belote_hub.rules import View


class Sampler(Bot):
    """Bids as `basic` does, and plays the card that scores best over 20 deals that fit its view."""

    rules = 2

    def choose(self, view: View, rng: random.Random) -> str:
        if view.phase == "bidding" or len(view.legal) == 1:
            return make_bot("basic").choose(view, rng)
        totals: Counter[str] = Counter()
        for deal in sample_deals(view, 20, rng):
            totals.update(solve_deal(deal, held=view.held, deals_played=view.deals_played))
        return max(view.legal, key=totals.__getitem__)
