"""Coinche's auction: rising bids, a double and a redouble."""

from collections.abc import Sequence
from functools import cache

from belote_hub.rules.bidding import refuse_trump
from belote_hub.rules.cards import SUITS, TRUMPS, Deck, Move, Trump
from belote_hub.rules.contract import Terms
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.notation import (
    CAPOT_BID,
    DOUBLE,
    PASS,
    REDOUBLE,
    bid,
    is_bid,
    trump_named,
    value_named,
)
from belote_hub.rules.options import Options

LOWEST_BID = 80


def values(options: Options) -> tuple[int, ...]:
    """What can be bid, lowest first."""
    return (*range(LOWEST_BID, (240 if options.declarations else 160) + 1, 10), CAPOT_BID)


def trumps(options: Options) -> Sequence[Trump]:
    return TRUMPS if options.no_and_all_trump else tuple(SUITS)


_SPELLED = {(v, trump): bid(v, trump) for v in values(Options()) for trump in TRUMPS}


def terms(bids: Sequence[Move]) -> Terms | None:
    """The terms of the highest bid so far; None if everybody has passed."""
    multiplier = 1
    for place in reversed(range(len(bids))):
        if trump := trump_named(bids[place]):
            return Terms(place, trump, value_named(bids[place]), multiplier)
        if bids[place] != PASS:
            multiplier *= 2
    return None


def legal_bids(options: Options, deck: Deck, bids: Sequence[Move]) -> tuple[Move, ...]:
    """What the next seat may say; nothing once the auction is over."""
    if bids and (bids[-1] == REDOUBLE or (len(bids) > 3 and set(bids[-3:]) == {PASS})):
        return ()
    last = terms(bids)
    if last is not None and last.multiplier > 1:
        return (PASS,) if _is_opponents(last, bids) else (PASS, REDOUBLE)
    higher = _bids_above(last.value if last else 0, values(options), trumps(options))
    return (PASS, *higher, DOUBLE) if last and _is_opponents(last, bids) else (PASS, *higher)


@cache
def _bids_above(highest: int, ladder: tuple[int, ...], named: Sequence[Trump]) -> tuple[Move, ...]:
    return tuple(_SPELLED[value, trump] for value in ladder if value > highest for trump in named)


def _is_opponents(last: Terms, bids: Sequence[Move]) -> bool:
    """Whether the last bid was made by an opponent of the seat to speak."""
    return (len(bids) - last.place) % 2 == 1


def refuse_bid(options: Options, deck: Deck, bids: Sequence[Move], move: Move) -> IllegalMove:
    """Why a move outside `legal_bids` is forbidden."""
    last = terms(bids)
    if not is_bid(move):
        return IllegalMove("bid_first", "The auction is not over: bid or pass")
    if move == REDOUBLE:
        return IllegalMove("redouble_own_bid", "Only a team whose bid is doubled can redouble")
    if last is not None and last.multiplier > 1:
        options_left = "pass" if _is_opponents(last, bids) else "redouble or pass"
        return IllegalMove("already_doubled", f"The bid is doubled, so you can only {options_left}")
    if move == DOUBLE:
        return IllegalMove(
            "double_opponents", "You can double only when the last bid is an opponent's"
        )
    if not move.startswith("bid:"):
        return IllegalMove("other_game", "In this game you bid points with a trump, or pass")
    if trump_named(move) not in trumps(options):
        return refuse_trump()
    if move not in _SPELLED.values() or value_named(move) not in values(options):
        ladder = f"{LOWEST_BID} to {values(options)[-2]} in tens"
        return IllegalMove("bid_value", f"A bid is {ladder}, or capot")
    assert last is not None
    if last.value == CAPOT_BID:
        return IllegalMove("bid_higher", "No bid is higher than capot")
    return IllegalMove("bid_higher", f"You must bid more than {last.value}, whatever the trump")
