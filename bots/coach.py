"""The coach: the expert's move, with its estimates and its reasons.

A reason is a fact that the seat can check from its own view. It is given only where it is certain.
"""

import random
from collections.abc import Iterator

from belote_hub.bots.advice import Advice, Reason
from belote_hub.bots.bid_reasons import bid_reasons
from belote_hub.bots.expert import Expert
from belote_hub.bots.memory import Memory
from belote_hub.rules import View, points
from belote_hub.rules.cards import ALL_TRUMP, Card

_MOST_REASONS = 3


def advise(view: View, rng: random.Random) -> Advice:
    """The coach's advice on a view. Raises `ValueError` unless it is the seat's turn."""
    move, estimates = Expert().think(view, rng)
    if view.trump is None:
        found = list(bid_reasons(view, move, estimates))
    else:
        found = list(card_reasons(Memory(view), move))
    estimate = Reason("estimate", {"points": round(estimates[move].margin)})
    values = {legal: round(estimates[legal].margin, 1) + 0.0 for legal in view.legal}
    return Advice(move, values, tuple(found[:_MOST_REASONS]) or (estimate,))


def card_reasons(memory: Memory, card: Card) -> Iterator[Reason]:
    if len(memory.legal) == 1:
        yield Reason("only_card", {})
        return
    yield from _follow_reasons(memory, card) if memory.view.trick else _lead_reasons(memory, card)


def _lead_reasons(memory: Memory, card: Card) -> Iterator[Reason]:
    suit, trump, taker = card[1], memory.trump, memory.view.taker
    assert taker is not None
    if suit == trump and memory.we_took and memory.opponents_may_trump:
        yield Reason("draw_trumps" if taker == memory.seat else "trump_for_partner", {})
    if memory.is_master(card):
        yield Reason("cash_master", {"card": card})
    elif suit != trump:
        if _can_ruff(memory, memory.partner, suit):
            yield Reason("partner_can_ruff", {"suit": suit})
        elif not memory.we_took and _can_ruff(memory, taker, suit):
            yield Reason("force_taker", {"suit": suit})
        elif not points(card, trump) and _keeps_better(memory, card):
            yield Reason("lead_low", {})


def _can_ruff(memory: Memory, seat: int, suit: str) -> bool:
    return not memory.may_hold(seat, suit) and bool(memory.may_hold(seat, memory.trump))


def _keeps_better(memory: Memory, card: Card) -> bool:
    """Whether another legal card is worth ten points or more, and this one is not."""
    richest = max(points(other, memory.trump) for other in memory.legal)
    return points(card, memory.trump) < 10 <= richest


def _follow_reasons(memory: Memory, card: Card) -> Iterator[Reason]:
    trump, best, led = memory.trump, memory.best, memory.view.trick[0][1]
    worth, least = points(card, trump), min(points(other, trump) for other in memory.legal)
    if memory.beats(card, best):
        if card[1] != led and not memory.partner_is_winning:
            yield Reason("ruff", {"suit": led})
        if _is_sure_to_win(memory, card):
            yield Reason("win_trick", {"card": card})
    elif memory.partner_is_winning:
        if worth > least:
            yield Reason("feed_partner", {"card": card})
        elif _keeps_better(memory, card):
            yield Reason("leave_to_partner", {})
    else:
        ten = "T" + led
        if trump != ALL_TRUMP and best == "A" + led and ten in memory.legal and card != ten:
            yield Reason("keep_ten", {"card": ten})
        if worth == least and not any(memory.beats(other, best) for other in memory.legal):
            yield Reason("lose_cheaply", {})


def _is_sure_to_win(memory: Memory, card: Card) -> bool:
    """Whether the card must win the trick: not even the partner can be made to beat it."""
    later = (other for seat in memory.yet_to_play for other in memory.may_hold(seat))
    return not any(memory.beats(other, card) for other in later)
