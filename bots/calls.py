"""Giving calls and reading a partner's, by the table's `signals`."""

from typing import Literal

from belote_hub.bots.memory import Memory
from belote_hub.rules.cards import Card, Suit
from belote_hub.rules.history import cards_of
from belote_hub.rules.seats import Seat
from belote_hub.rules.signals import is_discard, suit_called


def _first_discard(memory: Memory, seat: Seat) -> tuple[int, Card] | None:
    """The number of the finished trick to which a seat first discarded, and the card."""
    for number, trick in enumerate(memory.view.tricks):
        for play in cards_of(trick):
            if play.seat == seat and is_discard(play.card, trick.cards[0][1], memory.trump):
                return number, play.card
    return None


def call_made(memory: Memory, card: Card) -> Suit | None:
    """The suit that the seat would call for by playing this card now."""
    view = memory.view
    if not view.trick or not is_discard(card, view.trick[0][1], memory.trump):
        return None
    # With two cards left, the partner will have no choice of lead.
    if len(view.hand) <= 2 or _first_discard(memory, memory.seat):
        return None
    return suit_called(card, memory.trump, view.signals)


def truth_of_call(memory: Memory, card: Card) -> Literal[-1, 0, 1]:
    """1 if the card calls for a suit in which the seat keeps a master; -1 for any other call."""
    if (suit := call_made(memory, card)) is None:
        return 0
    kept = (other for other in memory.view.hand if other[1] == suit and other != card)
    return 1 if any(map(memory.is_master, kept)) else -1


def suit_wanted(memory: Memory) -> Suit | None:
    """The suit that the partner called for, if this seat is on lead and the call still stands.

    It falls once the suit has been led, or if the partner cannot hold the best card left in it.
    """
    view = memory.view
    if view.trick or (first := _first_discard(memory, memory.partner)) is None:
        return None
    number, card = first
    suit = suit_called(card, memory.trump, view.signals)
    if suit is None or any(trick.cards[0][1] == suit for trick in view.tricks[number + 1 :]):
        return None
    masters = [c for c in (*memory.unseen, *view.hand) if c[1] == suit and memory.is_master(c)]
    held = [c for c in masters if c in view.hand]
    return suit if not held and set(masters) & set(memory.may_hold(memory.partner)) else None
