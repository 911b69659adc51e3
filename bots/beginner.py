"""Somebody in their first month of Belote, who makes the usual mistakes for the usual reasons."""

import random

from belote_hub.bots import basic, convention
from belote_hub.bots.bot import Bot
from belote_hub.bots.memory import Memory
from belote_hub.rules import View, points, strength
from belote_hub.rules.cards import SUITS, Card, Move, Trump
from belote_hub.rules.notation import PASS, bid, trump_named, value_named

_IMPULSIVE_SHARE = 0.6
"""The share of cards played on impulse instead of as `basic` would."""
_TIMID_SHARE = 0.3
_RASH_SHARE = 0.2


class Beginner(Bot):
    rules = 2

    def choose(self, view: View, rng: random.Random) -> Move:
        if view.trump is None:
            return _bid(view, rng) if view.options.variant == "coinche" else _take(view, rng)
        memory = Memory(view)
        if rng.random() < _IMPULSIVE_SHARE:
            return _grab(memory) if view.trick else _cash(memory)
        return basic.follow(memory) if view.trick else basic.lead(memory)


def _take(view: View, rng: random.Random) -> Move:
    """Take on the look of the hand, more boldly at some times than others."""
    cards = (*view.hand, view.upcard)
    takes = {move: trump for move in sorted(view.legal) if (trump := trump_named(move))}
    take = max(takes, key=lambda move: _look(cards, takes[move]))
    bold = _look(cards, takes[take]) + 16 * rng.random() >= 68
    return take if bold or PASS not in view.legal else PASS


def _look(cards: tuple[Card, ...], trump: Trump) -> int:
    """Count trumps as if they were all alike; without a suit, count only the best cards."""
    if trump not in SUITS:
        return 24 * sum(strength(card, trump) == 7 for card in cards)
    trumps = sum(card[1] == trump for card in cards)
    return 15 * trumps + 12 * ("J" + trump in cards) + 8 * sum(card[0] == "A" for card in cards)


def _bid(view: View, rng: random.Random) -> Move:
    """Bid the convention, but never double, and at times get carried away or lose heart."""
    move, mood = convention.say(view), rng.random()
    if (trump := trump_named(move)) is None or (view.terms and mood < _TIMID_SHARE):
        return PASS
    rash = bid(value_named(move) + convention.STEP, trump)
    return rash if mood > 1 - _RASH_SHARE and rash in view.legal else move


def _cash(memory: Memory) -> Card:
    """Choose a lead: hoard trumps, and lead aces without asking who can ruff."""
    plain = [card for card in memory.legal if card[1] != memory.trump]
    if not plain:
        return max(memory.legal, key=memory.cost)
    best = (card for card in plain if strength(card, memory.trump) == 7)
    return next(best, min(plain, key=memory.cost))


def _grab(memory: Memory) -> Card:
    """Follow high to win, forgetting who is still to play, and never feeding a partner."""
    winners = [card for card in memory.legal if memory.beats(card, memory.best)]
    if winners and not memory.partner_is_winning:
        choose = max if winners[0][1] == memory.view.trick[0][1] else min
        return choose(winners, key=memory.cost)
    return min(memory.legal, key=lambda card: (card[1] == memory.trump, points(card, memory.trump)))
