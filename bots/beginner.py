"""Somebody in their first month of Belote, who makes the usual mistakes for the usual reasons."""

import random

from belote_hub.bots import basic
from belote_hub.bots.bot import Bot
from belote_hub.bots.memory import Memory
from belote_hub.rules import View, points
from belote_hub.rules.cards import Card, Move

_IMPULSIVE_SHARE = 0.6
"""The share of cards played on impulse instead of as `basic` would."""


class Beginner(Bot):
    def choose(self, view: View, rng: random.Random) -> Move:
        if view.trump is None:
            return _bid(view, rng)
        memory = Memory(view)
        if rng.random() < _IMPULSIVE_SHARE:
            return _grab(memory) if view.trick else _cash(memory)
        return basic.follow(memory) if view.trick else basic.lead(memory)


def _bid(view: View, rng: random.Random) -> Move:
    """Bid by counting trumps as if they were all alike, more boldly at some times than others."""
    cards = (*view.hand, view.upcard)

    def worth(take: Move) -> int:
        trumps = sum(card[1] == take[-1] for card in cards)
        return 15 * trumps + 12 * ("J" + take[-1] in cards) + 8 * sum(c[0] == "A" for c in cards)

    take = max(sorted(move for move in view.legal if move != "pass"), key=worth)
    return take if worth(take) + 16 * rng.random() >= 68 else "pass"


def _cash(memory: Memory) -> Card:
    """Choose a lead: hoard trumps, and lead aces without asking who can ruff."""
    plain = [card for card in memory.legal if card[1] != memory.trump]
    if not plain:
        return max(memory.legal, key=memory.cost)
    return next((card for card in plain if card[0] == "A"), min(plain, key=memory.cost))


def _grab(memory: Memory) -> Card:
    """Follow high to win, forgetting who is still to play, and never feeding a partner."""
    winners = [card for card in memory.legal if memory.beats(card, memory.best)]
    if winners and not memory.partner_is_winning:
        choose = max if winners[0][1] == memory.view.trick[0][1] else min
        return choose(winners, key=memory.cost)
    return min(memory.legal, key=lambda card: (card[1] == memory.trump, points(card, memory.trump)))
