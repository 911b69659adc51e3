"""Bids and auctions, from the rules' words to the engine's numbers."""

from typing import Final

import numpy as np

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine.bitboards import INDEX, Numbers
from belote_hub.rules import Deal, View
from belote_hub.rules.cards import NO_TRUMP, TRUMPS, Move
from belote_hub.rules.notation import PASS, trump_named, value_named
from belote_hub.rules.seats import right_of
from belote_hub.rules.signals import Signals

_SIGNALS: Final = {"none": au.NO_SIGNALS, "direct": au.DIRECT, "indirect": au.INDIRECT}


def bid_number(move: Move) -> int:
    if trump := trump_named(move):
        return 8 * value_named(move) + TRUMPS.index(trump)
    return au.PASS if move == PASS else au.DOUBLE


def history_of(deal: Deal | View, signals: Signals = "none") -> Numbers:
    """A row for the auction before each bid, and a last row for the auction as it stands."""
    upcard = INDEX[NO_TRUMP][deal.upcard] if deal.upcard else au.NOBODY
    history = np.empty((len(deal.bids) + 1, au.SIZE), np.int64)
    history[0] = au.new_auction(deal.options, right_of(deal.dealer), upcard, _SIGNALS[signals])
    for n, move in enumerate(deal.bids, 1):
        history[n] = history[n - 1]
        au.say(history[n], bid_number(move))
    return history
