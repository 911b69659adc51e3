"""Coinche's dealing: all eight cards before the auction, and none turned."""

from belote_hub.rules.cards import Card, Deck, Hands
from belote_hub.rules.dealing import first_hands as first_five
from belote_hub.rules.seats import Seat


def face_up(deck: Deck) -> tuple[Card, ...]:
    return ()


def first_hands(deck: Deck, dealer: Seat) -> Hands:
    """Deal packets of three, two and three, from the dealer's right."""
    tops = (20 + 3 * ((seat - dealer - 1) % 4) for seat in range(4))
    hands = zip(first_five(deck, dealer), tops, strict=True)
    return tuple(five + deck[top : top + 3] for five, top in hands)


def full_hands(deck: Deck, dealer: Seat, taker: Seat) -> Hands:
    return first_hands(deck, dealer)
