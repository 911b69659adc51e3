"""The classic auction: two rounds, which the first take ends."""

from collections.abc import Sequence

from belote_hub.rules.cards import SUIT_NAMES, SUITS, Card, Move, Suit
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.notation import PASS, is_bid, take, trump_named

MAX_BIDS = 8

_FIRST_ROUND = {turned: (PASS, take(turned)) for turned in SUITS}
_SECOND_ROUND = {turned: (PASS, *(take(s) for s in SUITS if s != turned)) for turned in SUITS}


def legal_bids(upcard: Card, bids: Sequence[Move]) -> tuple[Move, ...]:
    """What the next seat may say; nothing once the auction is over."""
    if len(bids) == MAX_BIDS or (bids and bids[-1] != PASS):
        return ()
    return (_FIRST_ROUND if len(bids) < 4 else _SECOND_ROUND)[upcard[1]]


def winning_bid(bids: Sequence[Move]) -> tuple[int, Suit] | None:
    """The place in `bids` and the trump of the bid that won; None if everybody passed."""
    trump = trump_named(bids[-1])
    return None if trump is None else (len(bids) - 1, trump)


def refuse_bid(upcard: Card, bids: Sequence[Move], move: Move) -> IllegalMove:
    """Why a move outside `legal_bids` is forbidden."""
    turned = SUIT_NAMES[upcard[1]]
    if not is_bid(move):
        return IllegalMove("bid_first", "Nobody has taken yet: take or pass")
    if len(bids) < 4:
        return IllegalMove("turned_suit_only", f"In the first round you may only take {turned}")
    return IllegalMove("other_suit_only", f"In the second round you may take any suit but {turned}")
