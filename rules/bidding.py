"""The classic auction: two rounds, which a take ends unless a higher one is possible."""

from collections.abc import Sequence

from belote_hub.rules.cards import ALL_TRUMP, NO_TRUMP, SUIT_NAMES, SUITS, TRUMP_NAMES, Deck, Move
from belote_hub.rules.contract import Terms
from belote_hub.rules.dealing import UPCARD
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.notation import PASS, is_bid, take, trump_named
from belote_hub.rules.options import Options

MAX_BIDS = 8
"""Until somebody takes."""

_FIRST_ROUND = {turned: (PASS, take(turned)) for turned in SUITS}
_SECOND_ROUND = {turned: (PASS, *(take(s) for s in SUITS if s != turned)) for turned in SUITS}
_ABOVE_A_SUIT = take(NO_TRUMP), take(ALL_TRUMP)


def legal_bids(options: Options, deck: Deck, bids: Sequence[Move]) -> tuple[Move, ...]:
    """What the next seat may say; nothing once the auction is over."""
    higher: tuple[Move, ...] = _ABOVE_A_SUIT if options.no_and_all_trump else ()
    if (taken := terms(bids)) is not None:
        if bids[taken.place] in higher:
            higher = higher[higher.index(bids[taken.place]) + 1 :]
        return (PASS, *higher) if higher and len(bids) - taken.place < 4 else ()
    if len(bids) == MAX_BIDS:
        return ()
    legal = (_FIRST_ROUND if len(bids) < 4 else _SECOND_ROUND)[deck[UPCARD][1]] + higher
    return legal[1:] if len(bids) == MAX_BIDS - 1 and options.thrown_in == "dealer_takes" else legal


def terms(bids: Sequence[Move]) -> Terms | None:
    """The terms of the highest take so far; None if everybody has passed."""
    for place in reversed(range(len(bids))):
        if trump := trump_named(bids[place]):
            return Terms(place, trump)
    return None


def refuse_bid(options: Options, deck: Deck, bids: Sequence[Move], move: Move) -> IllegalMove:
    """Why a move outside `legal_bids` is forbidden."""
    turned, taken = SUIT_NAMES[deck[UPCARD][1]], terms(bids)
    if not is_bid(move):
        so_far = "The bidding is not over" if taken else "Nobody has taken yet"
        return IllegalMove("bid_first", f"{so_far}: take or pass")
    if move == PASS:
        return IllegalMove("dealer_must_take", "Everybody has passed, so the dealer must take")
    if not move.startswith("take:"):
        return IllegalMove("other_game", "This game has no bids or doubles: take or pass")
    if move in _ABOVE_A_SUIT and not options.no_and_all_trump:
        return refuse_trump()
    if taken:
        above = "all-trump" if taken.trump == NO_TRUMP else "no-trump or all-trump"
        sentence = f"Somebody has taken in {TRUMP_NAMES[taken.trump]}: only {above} is higher"
        return IllegalMove("take_higher", sentence)
    if len(bids) < 4:
        offered = f"{turned}, no-trump or all-trump" if options.no_and_all_trump else turned
        return IllegalMove("turned_suit_only", f"In the first round you may only take {offered}")
    return IllegalMove("other_suit_only", f"In the second round you may take any suit but {turned}")


def refuse_trump() -> IllegalMove:
    return IllegalMove("suits_only", "This table plays without no-trump and all-trump: name a suit")
