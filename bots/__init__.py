"""Bots: each is given a seat's view and a seeded random source, and nothing else."""

from belote_hub.bots.bot import Bot
from belote_hub.bots.levels import LEVELS, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
