"""Dealing and the two rounds of taking."""

from collections.abc import Sequence
from typing import TypeAlias

from belote_hub.rules.cards import SUIT_NAMES, SUITS, Card, Move
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.seats import SEATS, Seat, right_of

Hands: TypeAlias = tuple[tuple[Card, ...], ...]

UPCARD = 20
"""The turned card's place in the deck."""
MAX_BIDS = 8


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


def legal_bids(upcard: Card, bids: Sequence[Move]) -> tuple[Move, ...]:
    if len(bids) < 4:
        return "pass", f"take:{upcard[1]}"
    return "pass", *(f"take:{suit}" for suit in SUITS if suit != upcard[1])


def refuse_bid(upcard: Card, bids: Sequence[Move], move: Move) -> IllegalMove:
    """Why a move outside `legal_bids` is forbidden."""
    turned = SUIT_NAMES[upcard[1]]
    if not move.startswith("take:"):
        return IllegalMove("bid_first", "Nobody has taken yet: take or pass")
    if len(bids) < 4:
        return IllegalMove("turned_suit_only", f"In the first round you may only take {turned}")
    return IllegalMove("other_suit_only", f"In the second round you may take any suit but {turned}")
