"""Classic dealing: five cards each and a turned card, then the rest once somebody has taken."""

from belote_hub.rules.cards import Card, Deck, Hands
from belote_hub.rules.seats import SEATS, Seat, right_of

UPCARD = 20
"""The turned card's place in the deck."""


def face_up(deck: Deck) -> tuple[Card, ...]:
    return (deck[UPCARD],)


def first_hands(deck: Deck, dealer: Seat) -> Hands:
    """Deal a packet of three to each seat, then a packet of two, from the dealer's right."""
    places = ((seat - dealer - 1) % 4 for seat in SEATS)
    return tuple(deck[3 * n : 3 * n + 3] + deck[12 + 2 * n : 14 + 2 * n] for n in places)


def full_hands(deck: Deck, dealer: Seat, taker: Seat) -> Hands:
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
