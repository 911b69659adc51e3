"""The classic auction: two rounds, which the first take ends."""

from collections.abc import Sequence

from belote_hub.rules.cards import SUIT_NAMES, SUITS, Deck, Move
from belote_hub.rules.contract import Terms
from belote_hub.rules.dealing import UPCARD
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.notation import PASS, is_bid, take, trump_named
from belote_hub.rules.options import Options

MAX_BIDS = 8

_FIRST_ROUND = {turned: (PASS, take(turned)) for turned in SUITS}
_SECOND_ROUND = {turned: (PASS, *(take(s) for s in SUITS if s != turned)) for turned in SUITS}


def legal_bids(options: Options, deck: Deck, bids: Sequence[Move]) -> tuple[Move, ...]:
    """What the next seat may say; nothing once the auction is over."""
    if len(bids) == MAX_BIDS or (bids and bids[-1] != PASS):
        return ()
    return (_FIRST_ROUND if len(bids) < 4 else _SECOND_ROUND)[deck[UPCARD][1]]


def terms(bids: Sequence[Move]) -> Terms | None:
    """The terms on which a finished auction was won; None if everybody passed."""
    trump = trump_named(bids[-1])
    return None if trump is None else Terms(len(bids) - 1, trump)


def refuse_bid(options: Options, deck: Deck, bids: Sequence[Move], move: Move) -> IllegalMove:
    """Why a move outside `legal_bids` is forbidden."""
    turned = SUIT_NAMES[deck[UPCARD][1]]
    if not is_bid(move):
        return IllegalMove("bid_first", "Nobody has taken yet: take or pass")
    if len(bids) < 4:
        return IllegalMove("turned_suit_only", f"In the first round you may only take {turned}")
    return IllegalMove("other_suit_only", f"In the second round you may take any suit but {turned}")
