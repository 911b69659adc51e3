"""An auction of either game, as a row of numbers: what has been said, and the table's rules.

A bid is 8 * value + trump, where a take has the value 0; or `PASS`; or `DOUBLE`, which redoubles
too. Hands and the turned card are laid out without a trump.
"""

from typing import Final

import numpy as np

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, kind_of, with_trump
from belote_hub.bots.engine.compiler import called, compiled, inlined
from belote_hub.rules import Options
from belote_hub.rules.bidding import MAX_BIDS
from belote_hub.rules.cards import SUITS, TRUMPS

TRUMP_COUNT: Final = len(TRUMPS)
PASS: Final = TRUMP_COUNT
DOUBLE: Final = PASS + 1
NOBODY: Final = -1
NO_SIGNALS, DIRECT, INDIRECT = range(3)
"""What a low first discard asks for: nothing, its own suit, or the other suit of its colour."""

FIRST: Final = 0
"""At 6 * seat + trump: the value of the seat's first bid in that trump, or 0."""
TURN, SPOKEN, PASSES, HOLDER, TRUMP, VALUE, MULTIPLIER, LAST = range(24, 32)
"""`PASSES` are those in a row. `HOLDER` made the highest bid, and `LAST` is the latest word."""
LEADER, UPCARD, OFFERED, DEALER_TAKES, MAY_UNDERTRUMP, DECLARING, SIGNALS = range(32, 39)
"""`UPCARD` is `NOBODY` in Coinche. `OFFERED` is how many trumps can be named: 4 or 6."""
SIZE: Final = 39


def new_auction(options: Options, leader: int, upcard: int, signals: int = NO_SIGNALS) -> Numbers:
    auction = np.zeros(SIZE, np.int64)
    auction[[TURN, HOLDER, MULTIPLIER]] = leader, NOBODY, 1
    offered = TRUMP_COUNT if options.no_and_all_trump else len(SUITS)
    rules = options.thrown_in == "dealer_takes", options.undertrump, options.declarations
    auction[LEADER:] = leader, upcard, offered, *rules, signals
    return auction


@inlined
def is_coinche(auction: Numbers) -> bool:
    return bool(auction[UPCARD] == NOBODY)


@inlined
def opponents_lead(auction: Numbers) -> bool:
    return bool(auction[HOLDER] != NOBODY and auction[HOLDER] - auction[TURN] & 1)


@inlined
def first_bid(auction: Numbers, seat: int, trump: int) -> int:
    return int(auction[FIRST + TRUMP_COUNT * seat + trump])


@inlined
def copy(source: Numbers, destination: Numbers) -> None:
    for n in range(SIZE):
        destination[n] = source[n]


@compiled("void(int64[::1], int64)")
def say(auction: Numbers, bid: int) -> None:
    seat = auction[TURN]
    auction[PASSES] = auction[PASSES] + 1 if bid == PASS else 0
    if bid == DOUBLE:
        auction[MULTIPLIER] *= 2
    elif bid != PASS:
        auction[HOLDER], auction[TRUMP], auction[VALUE] = seat, bid & 7, bid >> 3
        if not first_bid(auction, seat, bid & 7):
            auction[FIRST + TRUMP_COUNT * seat + (bid & 7)] = bid >> 3
    auction[TURN], auction[LAST] = seat + 1 & 3, bid
    auction[SPOKEN] += 1


@inlined
def is_over(auction: Numbers) -> bool:
    if auction[HOLDER] == NOBODY:
        return bool(auction[PASSES] == (4 if is_coinche(auction) else MAX_BIDS))
    if is_coinche(auction):
        return bool(auction[PASSES] == 3 or auction[MULTIPLIER] == 4)
    highest = auction[OFFERED] < TRUMP_COUNT or auction[TRUMP] == TRUMP_COUNT - 1
    return bool(highest or auction[PASSES] == 3)


@inlined
def opener(auction: Numbers) -> int:
    """Of the team that has the contract, the seat that named its trump first."""
    holder: int = auction[HOLDER]
    own = first_bid(auction, holder, auction[TRUMP])
    return holder ^ 2 if 0 < first_bid(auction, holder ^ 2, auction[TRUMP]) < own else holder


@inlined
def _place_of(suit: int, trump: int) -> int:
    """Which byte a suit has under a trump."""
    return 3 if suit == trump else suit - (suit > trump)


@called
def settle(auction: Numbers, state: Numbers) -> None:
    """Write in a state what the auction has settled, if nobody says any more."""
    trump, taker = auction[TRUMP], opener(auction)
    state[st.LEADER], state[st.TAKER] = auction[LEADER], taker
    state[st.TRUMP], state[st.KIND] = trump, kind_of(trump)
    state[st.TURNED] = 0 if is_coinche(auction) else with_trump(1 << auction[UPCARD], trump)
    state[st.VALUE], state[st.MULTIPLIER] = auction[VALUE], auction[MULTIPLIER]
    state[st.RAISED] = first_bid(auction, taker ^ 2, trump) != 0
    state[st.MAY_UNDERTRUMP], state[st.DECLARING] = auction[MAY_UNDERTRUMP], auction[DECLARING]
    state[st.NAMED] = state[st.CALLS] = 0
    for suit in range(4):
        nibble = 4 * _place_of(suit, trump)
        for seat in range(4):
            state[st.NAMED] |= (first_bid(auction, seat, suit) != 0) << nibble + seat
        # The suits of one colour are the first and the last, and the two in between.
        asked = 3 - suit if auction[SIGNALS] == INDIRECT else suit
        if auction[SIGNALS] and asked != trump:
            state[st.CALLS] |= _place_of(asked, trump) + 1 << nibble
