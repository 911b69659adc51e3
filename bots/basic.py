"""A sensible club player: rules of thumb, and a good memory."""

import random

from belote_hub.bots import calls, convention, taking
from belote_hub.bots.bot import Bot
from belote_hub.bots.memory import Memory
from belote_hub.rules import View, points, strength
from belote_hub.rules.cards import ALL_TRUMP, SUITS, Card, Move

_A_CALL = 2.5
"""The card points that are worth giving up to make a true call, or to avoid a false one."""


class Basic(Bot):
    rules = 2

    def choose(self, view: View, rng: random.Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.trump is None:
            return convention.say(view) if view.options.variant == "coinche" else taking.say(view)
        memory = Memory(view)
        return follow(memory) if view.trick else lead(memory)


def lead(memory: Memory) -> Card:
    trumps = [card for card in memory.legal if card[1] == memory.trump]
    plain = [card for card in memory.legal if card[1] != memory.trump]
    draws = trumps and (not plain or (memory.we_took and memory.opponents_may_trump))
    if draws and (masters := [card for card in trumps if memory.is_safe(card)]):
        return max(masters, key=memory.cost)
    wanted = calls.suit_wanted(memory)
    if answers := [card for card in plain if card[1] == wanted and _cannot_be_ruffed(memory, card)]:
        return min(answers, key=memory.cost)
    if draws:
        first_round = not any(t.cards[0][1] == memory.trump for t in memory.view.tricks)
        cheapest = min(trumps, key=memory.cost)
        if not plain or len(trumps) >= 2 or (first_round and cheapest[0] != "9"):
            return cheapest
    if masters := [
        card for card in plain if memory.is_master(card) and _cannot_be_ruffed(memory, card)
    ]:
        return max(masters, key=memory.cost)
    if memory.trump not in SUITS:
        return _from_longest_suit(memory)
    return discard(memory, plain)


def _from_longest_suit(memory: Memory) -> Card:
    """With nobody to ruff, a long suit wins tricks once its high cards have fallen."""
    suits = [card[1] for card in memory.legal]
    longest = max(map(suits.count, suits))
    return discard(memory, [card for card in memory.legal if suits.count(card[1]) == longest])


def _cannot_be_ruffed(memory: Memory, card: Card) -> bool:
    """Whether no opponent is known to be out of the suit while they may have a trump."""
    return all(
        memory.may_hold(seat, card[1]) or not memory.may_hold(seat, memory.trump)
        for seat in memory.opponents
    )


def follow(memory: Memory) -> Card:
    legal, best = memory.legal, memory.best
    if memory.partner_is_winning and memory.is_likely_safe(best):
        return _feed(memory)
    winners = [card for card in legal if memory.beats(card, best)]
    if memory.partner_is_winning:
        winners = [card for card in winners if card[1] == best[1]]
    if safe := [card for card in winners if memory.is_likely_safe(card)]:
        if safe[0][1] != memory.trump:
            return max(safe, key=memory.cost)
        # Win with a ten or an ace of trump while it is safe, but keep a master for later.
        doomed = [card for card in safe if card[0] in "TA" and not memory.is_master(card)]
        return min(doomed or safe, key=memory.cost)
    return discard(memory, legal)


def _feed(memory: Memory) -> Card:
    plain = [card for card in memory.legal if card[1] != memory.trump]
    if not plain:
        return min(memory.legal, key=memory.cost)
    spare = [card for card in plain if not (memory.is_master(card) and memory.cost(card)[0] >= 9)]

    def gift(card: Card) -> tuple[float, int]:
        worth = points(card, memory.trump) + _A_CALL * calls.truth_of_call(memory, card)
        return worth, -strength(card, memory.trump)

    return max(spare or plain, key=gift)


def discard(memory: Memory, cards: list[Card]) -> Card:
    """The card least missed: not a trump, a master or the only guard of a suit's second card."""
    hand = memory.view.hand

    def loss(card: Card) -> tuple[float, int, int]:
        length = sum(other[1] == card[1] for other in hand)
        second = ("9" if memory.trump == ALL_TRUMP else "T") + card[1]
        guard = length == 2 and card != second and second in hand and not memory.is_master(second)
        extra = 20 * (card[1] == memory.trump) + 5 * guard + 3 * memory.is_master(card)
        call = _A_CALL * calls.truth_of_call(memory, card)
        return points(card, memory.trump) + extra - call, length, strength(card, memory.trump)

    return min(cards, key=loss)
