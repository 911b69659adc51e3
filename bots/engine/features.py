"""What the network is told. Only the hand of the seat to play is read, and what is public.

Each feature is a row of the weights: the start of its block, plus a few small numbers in mixed
radix. Plain suits share their rows, so what is learnt of one holds for all. Each kind of
contract has weights of its own.
"""

from itertools import accumulate
from typing import Final

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import (
    FIRST_TRUMP,
    Numbers,
    above,
    better,
    count,
    lowest,
    suit_of,
    trumps_of,
    with_trump,
)
from belote_hub.bots.engine.compiler import inlined, int64
from belote_hub.bots.engine.network import Nine

_CONTEXT_SIZES = (128, 256, 256, 324, 128, 2 * 256, 128, 256, 128, 128, 128, 73, 16, 128, 32, 80)
_CARD_SIZES = (512, 2048, 512, 2048, 512, 320, 256, 256, 576)
_BID_SIZES = (256, 2 * 256, 64, 8 * 28, 128, 64, 112)
_STARTS = tuple(accumulate((0, *_CONTEXT_SIZES, *_CARD_SIZES, *_BID_SIZES)))
_CONTEXT: Final = _STARTS[: len(_CONTEXT_SIZES)]
_CARD: Final = _STARTS[len(_CONTEXT_SIZES) :][: len(_CARD_SIZES)]
_BID: Final = _STARTS[-1 - len(_BID_SIZES) : -1]
ROWS: Final = _STARTS[-1]
NO_CALL, TRUE_CALL, FALSE_CALL = range(3)
_BEST, _SECOND = 0x80808080, 0x40404040


@inlined
def _unseen(state: Numbers) -> int:
    """The other three hands as one set, which is every card that is not held or played."""
    seat = state[st.TURN]
    return int(
        state[st.HAND + (seat ^ 1)] | state[st.HAND + (seat ^ 2)] | state[st.HAND + (seat ^ 3)]
    )


@inlined
def _holders(state: Numbers, cards: int) -> int:
    """Three bits, from the next seat on: who may hold one of these unseen cards."""
    seat = state[st.TURN]
    bits = 0
    for n in range(3):
        bits |= (cards & ~state[st.BARRED + (seat + 1 + n & 3)] != 0) << n
    return bits


@inlined
def _side_suit(hand: int, unseen: int, shift: int) -> int:
    mine, out = hand >> shift & 255, unseen >> shift & 255
    tops = (mine >> 6) * 4 + (out >> 6)
    return _CONTEXT[5] + (tops * 4 + min(count(mine), 3)) * 8 + min(count(out), 7)


@inlined
def _contract(state: Numbers, unseen: int, trumps: int) -> int:
    """What the auction told of the taker's hand: the turned card, or how high the bidding went."""
    taker, turned = state[st.TAKER] - state[st.TURN] & 3, state[st.TURNED]
    if turned:
        card = (turned & trumps != 0) * 16 + (lowest(turned) & 7) * 2 + (turned & unseen != 0)
        return int(_CONTEXT[10] + card * 4 + taker)
    height = min(state[st.VALUE] // 10 - 8, 7)
    told = (height * 2 + state[st.RAISED]) * 2 + (state[st.MULTIPLIER] > 1)
    return int(_CONTEXT[13] + told * 4 + taker)


@inlined
def context_features(state: Numbers) -> tuple[Nine, Nine]:
    seat, place, trumps = state[st.TURN], state[st.PLACE], trumps_of(state[st.KIND])
    hand, unseen = state[st.HAND + seat], _unseen(state)
    taker = state[st.TAKER] - seat & 3
    trumpers = _holders(state, unseen & trumps)
    led, best = (state[st.LED], state[st.BEST]) if place else (0, 0)
    trump_led, ruffed = int(led & trumps != 0), trumps >> best & 1
    standing = place * 2 + st.partner_is_winning(state)
    threats = unseen & suit_of(best) & above(best) if place else 0
    trick = trump_led * 4 + ruffed * 2 + (threats == 0)
    team = seat & 1
    sweeps = (state[st.TRICKS + team] == 0) * 2 + (state[st.TRICKS + 1 - team] == 0)
    calls = (state[st.CALLS] != 0) * 2 + (state[st.CALLED] & 0x1111 << (seat ^ 2) != 0)
    return (
        _CONTEXT[0] + (place * 4 + taker) * 8 + count(hand) - 1,
        _CONTEXT[1] + (hand >> FIRST_TRUMP) if trumps else _side_suit(hand, unseen, int64(24)),
        _CONTEXT[2] + ((unseen & trumps) >> FIRST_TRUMP),
        _CONTEXT[3] + (count(hand & trumps) * 9 + count(unseen & trumps)) * 4 + taker,
        _CONTEXT[4] + (trumpers * 4 + taker) * 4 + place,
        _side_suit(hand, unseen, int64(0)),
        _side_suit(hand, unseen, int64(8)),
        _side_suit(hand, unseen, int64(16)),
        _CONTEXT[14] + (calls * 2 + (state[st.DISCARDED] >> (seat ^ 2) & 1)) * 4 + place,
    ), (
        _CONTEXT[6] + (standing * 8 + trick) * 2 + (hand & led != 0),
        _CONTEXT[7] + (place * 8 + _holders(state, unseen & led)) * 8 + trumpers,
        _CONTEXT[8] + (standing * 8 + count(unseen & led)) * 2 + trump_led,
        _CONTEXT[9] + (standing * 8 + _holders(state, threats)) * 2 + ruffed,
        _contract(state, unseen, trumps),
        _CONTEXT[11] + standing * 8 + min(state[st.POT] // 5, 7),
        _CONTEXT[12] + sweeps * 4 + taker,
        _CONTEXT[11] + 64 + count(hand & (_BEST | _SECOND) & ~trumps),
        _CONTEXT[15] + (_masters(hand, unseen) * 8 + count(hand) - 1) * 2 + (trumpers & 5 != 0),
    )


@inlined
def _masters(hand: int, unseen: int) -> int:
    """In how many suits the seat holds the best card left."""
    masters = 0
    for shift in (0, 8, 16, 24):
        masters += hand >> shift & 255 > unseen >> shift & 255
    return masters


@inlined
def call_of(state: Numbers, card: int) -> int:
    """A call is true if the seat holds the master of the suit that it asks for."""
    asked = st.call_made(state, card)
    if not asked:
        return NO_CALL
    suit = 255 << 8 * (asked - 1)
    kept = state[st.HAND + state[st.TURN]] & suit & ~(1 << card)
    return TRUE_CALL if kept > _unseen(state) & suit else FALSE_CALL


@inlined
def _sides(seats: int, shift: int, seat: int) -> int:
    """Two bits, for the partner and for either opponent, from a suit's four bits in `seats`."""
    later = (seats >> (shift >> 1) & 15) * 17 >> seat + 1
    return later & 2 | (later & 5 != 0)


@inlined
def card_features(state: Numbers, card: int) -> Nine:
    seat, place, trumps = state[st.TURN], state[st.PLACE], trumps_of(state[st.KIND])
    suit, shift, rank, trump = suit_of(card), card & 24, card & 7, trumps >> card & 1
    unseen = _unseen(state)
    mine, out = state[st.HAND + seat] >> shift & 255, unseen >> shift & 255
    leads = int(place == 0)
    follows = int(place != 0 and suit == state[st.LED])
    beats = int(place != 0 and better(state[st.BEST], card, state[st.LED], trumps) == card)
    name, role = trump * 8 + rank, trump * 2 + leads
    higher = unseen & suit & above(card)
    opener = state[st.OPENED] >> (shift >> 1) & 15
    opener = opener and (opener - 1 - seat & 3) + 1
    thrown = (state[st.THROWN] >> (shift >> 1) & 15) * 17 >> seat + 1 & 7
    turned = int(state[st.TURNED] & suit != 0)
    ruffs = _holders(state, unseen & suit) * 8 + _holders(state, unseen & trumps)
    taker = state[st.TAKER] - seat & 3
    asked = _sides(state[st.CALLED], shift, seat) * 4 + _sides(state[st.NAMED], shift, seat)
    use = (leads + 2 * follows) * 2 + trump
    # The card's own bit is always set, so it is left out of its suit's holding.
    holding = mine & (1 << rank) - 1 | mine >> rank + 1 << rank
    return (
        _CARD[0]
        + (((name * 4 + place) * 2 + follows) * 2 + beats) * 2
        + st.partner_is_winning(state),
        _CARD[1] + name * 128 + holding,
        _CARD[2]
        + ((role * 4 + min(count(higher), 3)) * 8 + count(out)) * 4
        + min(count(mine), 4)
        - 1,
        _CARD[3] + ((name * 8 + (mine >> 5)) * 8 + (out >> 5)) * 2 + leads,
        _CARD[4] + (role * 2 + (higher == 0)) * 64 + ruffs,
        _CARD[5] + ((role * 5 + opener) * 4 + taker) * 4 + follows * 2 + (higher == 0),
        _CARD[6] + ((role * 8 + thrown) * 2 + turned) * 4 + taker,
        _CARD[7] + ((_holders(state, higher) * 4 + place) * 2 + trump) * 4 + beats * 2 + follows,
        _CARD[8] + ((asked * 3 + call_of(state, card)) * 6 + use) * 2 + (higher == 0),
    )


@inlined
def bid_features(hand: int, upcard: int, suit: int, number: int) -> Nine:
    """Of taking `suit` after `number` passes. `hand` and `upcard` are laid out without a trump."""
    cards = with_trump(hand | 1 << upcard, suit)
    trumps = cards >> FIRST_TRUMP
    side = _BID[1] + 256 * (number >= 4)
    plain = cards & (1 << FIRST_TRUMP) - 1
    tops = count(plain & _BEST) * 4 + count(plain & _SECOND)
    voids = (plain & 0xFF == 0) + (plain & 0xFF00 == 0) + (plain & 0xFF0000 == 0)
    return (
        _BID[0] + trumps,
        side + (cards & 255),
        side + (cards >> 8 & 255),
        side + (cards >> 16 & 255),
        _BID[2] + number * 8 + (upcard & 7),
        _BID[3] + (number * 7 + count(trumps)) * 4 + (trumps >> 6),
        _BID[4] + number * 16 + tops,
        _BID[5]
        + number * 8
        + min(count(hand & suit_of(upcard)), 3) * 2
        + (hand >> (upcard & 24) + 3 & 1),
        _BID[6] + (count(trumps) * 4 + voids) * 4 + (trumps >> 6),
    )
