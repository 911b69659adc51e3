"""What the network is told. Only the hand of the seat to play is read, and what is public.

Each feature is a row of the weights: the start of its block, plus a few small numbers in mixed
radix. Plain suits share their rows, so what is learnt of one holds for all three.
"""

from itertools import accumulate
from typing import Final

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import (
    FIRST_TRUMP,
    TRUMPS,
    Numbers,
    above,
    better,
    count,
    suit_of,
    with_trump,
)
from belote_hub.bots.engine.compiler import inlined, int64
from belote_hub.bots.engine.network import Eight

_CONTEXT_SIZES = (128, 256, 256, 324, 128, 2 * 256, 128, 256, 128, 128, 128, 72, 16)
_CARD_SIZES = (512, 2048, 512, 2048, 512, 320, 256, 256)
_BID_SIZES = (256, 2 * 256, 64, 8 * 28, 128, 64)
_STARTS = tuple(accumulate((0, *_CONTEXT_SIZES, *_CARD_SIZES, *_BID_SIZES)))
_CONTEXT: Final = _STARTS[: len(_CONTEXT_SIZES)]
_CARD: Final = _STARTS[len(_CONTEXT_SIZES) :][: len(_CARD_SIZES)]
_BID: Final = _STARTS[-1 - len(_BID_SIZES) : -1]
ROWS: Final = _STARTS[-1]
_ACES, _TENS = 0x808080, 0x404040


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
def context_features(state: Numbers) -> tuple[Eight, Eight]:
    seat, place = state[st.TURN], state[st.PLACE]
    hand, unseen = state[st.HAND + seat], _unseen(state)
    taker = state[st.TAKER] - seat & 3
    trumpers = _holders(state, unseen & TRUMPS)
    led, best = (state[st.LED], state[st.BEST]) if place else (0, 0)
    standing = place * 2 + st.partner_is_winning(state)
    threats = unseen & suit_of(best) & above(best) if place else 0
    trick = (led == TRUMPS) * 4 + (best >= FIRST_TRUMP) * 2 + (threats == 0)
    upcard = state[st.UPCARD]
    turned = (upcard >= FIRST_TRUMP) * 16 + (upcard & 7) * 2 + (unseen >> upcard & 1)
    team = seat & 1
    sweeps = (state[st.TRICKS + team] == 0) * 2 + (state[st.TRICKS + 1 - team] == 0)
    return (
        _CONTEXT[0] + (place * 4 + taker) * 8 + count(hand) - 1,
        _CONTEXT[1] + (hand >> FIRST_TRUMP),
        _CONTEXT[2] + (unseen >> FIRST_TRUMP),
        _CONTEXT[3] + (count(hand & TRUMPS) * 9 + count(unseen & TRUMPS)) * 4 + taker,
        _CONTEXT[4] + (trumpers * 4 + taker) * 4 + place,
        _side_suit(hand, unseen, int64(0)),
        _side_suit(hand, unseen, int64(8)),
        _side_suit(hand, unseen, int64(16)),
    ), (
        _CONTEXT[6] + (standing * 8 + trick) * 2 + (hand & led != 0),
        _CONTEXT[7] + (place * 8 + _holders(state, unseen & led)) * 8 + trumpers,
        _CONTEXT[8] + (standing * 8 + count(unseen & led)) * 2 + (led == TRUMPS),
        _CONTEXT[9] + (standing * 8 + _holders(state, threats)) * 2 + (best >= FIRST_TRUMP),
        _CONTEXT[10] + turned * 4 + taker,
        _CONTEXT[11] + standing * 8 + min(state[st.POT] // 5, 7),
        _CONTEXT[12] + sweeps * 4 + taker,
        _CONTEXT[11] + 64 + count(hand & (_ACES | _TENS)),
    )


@inlined
def card_features(state: Numbers, card: int) -> Eight:
    seat, place = state[st.TURN], state[st.PLACE]
    suit, shift, rank, trump = suit_of(card), card & 24, card & 7, int(card >= FIRST_TRUMP)
    unseen = _unseen(state)
    mine, out = state[st.HAND + seat] >> shift & 255, unseen >> shift & 255
    leads = int(place == 0)
    follows = int(place != 0 and suit == state[st.LED])
    beats = int(place != 0 and better(state[st.BEST], card, state[st.LED]) == card)
    name, role = trump * 8 + rank, trump * 2 + leads
    higher = unseen & suit & above(card)
    opener = state[st.OPENED] >> (shift >> 1) & 15
    opener = opener and (opener - 1 - seat & 3) + 1
    thrown = (state[st.THROWN] >> (shift >> 1) & 15) * 17 >> seat + 1 & 7
    turned = int(state[st.UPCARD] & 24 == shift)
    ruffs = _holders(state, unseen & suit) * 8 + _holders(state, unseen & TRUMPS)
    taker = state[st.TAKER] - seat & 3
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
    )


@inlined
def bid_features(hand: int, upcard: int, suit: int, number: int) -> Eight:
    """Of taking `suit` after `number` passes. `hand` and `upcard` are laid out without a trump."""
    cards = with_trump(hand | 1 << upcard, suit)
    trumps = cards >> FIRST_TRUMP
    side = _BID[1] + 256 * (number >= 4)
    tops = count(cards & _ACES) * 4 + count(cards & _TENS)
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
    )
