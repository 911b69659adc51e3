"""Classic dealing: five cards each and a turned card, then the rest once somebody has taken."""

from typing import TypeAlias

from belote_hub.rules.cards import Card
from belote_hub.rules.seats import SEATS, Seat, right_of

Hands: TypeAlias = tuple[tuple[Card, ...], ...]

FULL_HAND = 8
UPCARD = 20
"""The turned card's place in the deck."""


def turned_card(deck: tuple[Card, ...]) -> Card:
    return deck[UPCARD]


def first_hands(deck: tuple[Card, ...], dealer: Seat) -> Hands:
    """A packet of three to each, then a packet of two, from the dealer's right."""
    places = ((seat - dealer - 1) % 4 for seat in SEATS)
    return tuple(deck[3 * n : 3 * n + 3] + deck[12 + 2 * n : 14 + 2 * n] for n in places)


def full_hands(deck: tuple[Card, ...], dealer: Seat, taker: Seat) -> Hands:
    """The taker gets the turned card and two more; the others get three."""
    hands = list(first_hands(deck, dealer))
    hands[taker] += (deck[UPCARD],)
    top = UPCARD + 1
    for place in range(1, 5):
        seat = right_of(dealer, place)
        count = 2 if seat == taker else 3
        hands[seat] += deck[top : top + count]
        top += count
    return tuple(hands)
