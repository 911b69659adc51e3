"""Bots, each given only a seat's view and a seeded random source; and tools to write them with."""

from belote_hub.bots.bot import Bot
from belote_hub.bots.levels import LEVELS, make_bot
from belote_hub.bots.sampling import sample_deals
from belote_hub.bots.solving import solve_deal, solve_hands

__all__ = ["LEVELS", "Bot", "make_bot", "sample_deals", "solve_deal", "solve_hands"]
