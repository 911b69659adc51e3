"""A deal in play, as a row of numbers that is cheap to copy: all four hands, and what is public."""

from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import (
    ALL_TRUMP,
    EACH_SUIT,
    FIRST_TRUMP,
    KINDS,
    POINTS,
    TRUMPS,
    Numbers,
    above,
    better,
    count,
    legal,
    mask,
    suit_of,
    trumps_of,
)
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.declarations import declared
from belote_hub.rules import DECK
from belote_hub.rules.counting import DEAL_POINTS, LAST_TRICK
from belote_hub.rules.declarations import BELOTE_POINTS
from belote_hub.rules.options import Options

# Where each thing is kept. The first three take a place for each seat, the next four for each team.
HAND: Final = 0
BARRED: Final = 4
"""The cards that everybody knows a seat not to hold."""
SHOWN: Final = 8
"""The cards that a seat shows after the first trick."""
WON: Final = 12
TRICKS: Final = 14
DECLARED: Final = 16
BELOTE: Final = 18
TURN: Final = 20
PLACE: Final = 21
"""How many cards are on the table."""
TABLE: Final = 22
"""Five bits for each of them, in order."""
LED: Final = 23
BEST: Final = 24
WINNER: Final = 25
POT: Final = 26
OPENED: Final = 27
"""Four bits for each suit: 0, or 1 more than the seat that first led it."""
THROWN: Final = 28
"""Four bits for each suit: the seats that have played it to another suit's trick."""
DISCARDED: Final = 29
"""A bit for each seat that has made its first discard."""
CALLED: Final = 30
"""Four bits for each suit: the seats that have called for it."""
# The rest is settled by the auction, and stays as it is.
LEADER: Final = 31
TAKER: Final = 32
"""Of the takers, the one who named the trump first."""
TRUMP: Final = 33
KIND: Final = 34
TURNED: Final = 35
"""The turned card as a set, which is empty in Coinche."""
VALUE: Final = 36
MULTIPLIER: Final = 37
RAISED: Final = 38
"""Whether the taker's partner named the trump too."""
NAMED: Final = 39
"""Four bits for each suit: the seats that bid it."""
CALLS: Final = 40
"""Four bits for each suit: 0, or 1 more than the suit that a low first discard in it asks for."""
MAY_UNDERTRUMP: Final = 41
DECLARING: Final = 42
SIZE: Final = 43

CAPOT_BONUS: Final = Options().capot - DEAL_POINTS
"""It marks a sweep in a result, whatever the table pays for one."""
# For each kind of contract: the kings and queens that make a belote, and the cards that can call.
_BELOTE_CARDS: Final = np.array([0b1100 << FIRST_TRUMP, 0, 0b1100 * EACH_SUIT])
_LOW_CARDS: Final = np.array(
    [mask((c for c in DECK if c[0] in "789" and c[1] != trump), trump) for trump in KINDS]
)


@inlined
def _place(state: Numbers, holder: int, cards: int) -> None:
    for seat in range(4):
        if seat != holder:
            state[BARRED + seat] |= cards


@called
def start(state: Numbers) -> None:
    """Set a state up for the first lead. Its hands, and what the auction settled, must be there."""
    for n in range(BARRED, LEADER):
        state[n] = 0
    state[TURN], kind = state[LEADER], state[KIND]
    _place(state, state[TAKER], state[TURNED])
    best0 = best1 = 0
    for seat in range(4):
        pairs = state[HAND + seat] & _BELOTE_CARDS[kind]
        state[BELOTE + seat % 2] += BELOTE_POINTS * count(pairs & pairs >> 1)
        if state[DECLARING]:
            _, points, rank, state[SHOWN + seat] = declared(state[HAND + seat], kind)
            state[DECLARED + seat % 2] += points
            best0, best1 = (best0, max(best1, rank)) if seat % 2 else (max(best0, rank), best1)
    for team in range(2):
        if best1 <= best0 if team else best0 <= best1:
            state[DECLARED + team] = state[SHOWN + team] = state[SHOWN + team + 2] = 0


@inlined
def copy(source: Numbers, destination: Numbers) -> None:
    for n in range(SIZE):
        destination[n] = source[n]


@inlined
def partner_is_winning(state: Numbers) -> bool:
    return bool(state[PLACE] >= 2 and state[WINNER] == state[TURN] ^ 2)


@inlined
def moves(state: Numbers) -> int:
    """The legal cards, or none once the deal is over."""
    hand: int = state[HAND + state[TURN]]
    if not state[PLACE]:
        return hand
    free = partner_is_winning(state)
    return legal(hand, state[LED], state[BEST], free, state[MAY_UNDERTRUMP], state[KIND])


@inlined
def _ruled_out(state: Numbers, card: int) -> int:
    """What a seat cannot hold if it may follow with this card."""
    led, suit, best = state[LED], suit_of(card), state[BEST]
    barred: int = 0 if suit == led else led
    if state[KIND]:
        if state[KIND] == ALL_TRUMP and card < best:
            barred |= led & above(best)
    elif led == TRUMPS or (suit != led and not partner_is_winning(state)):
        if suit != TRUMPS or card < best:
            barred |= TRUMPS & above(best)
        if suit != TRUMPS and state[MAY_UNDERTRUMP]:
            barred |= TRUMPS
    return barred


@inlined
def call_made(state: Numbers, card: int) -> int:
    """1 more than the suit that the seat would call for with this card, or 0."""
    first_discard = state[PLACE] and not (
        1 << card & state[LED] or state[DISCARDED] >> state[TURN] & 1
    )
    if first_discard and 1 << card & _LOW_CARDS[state[KIND]]:
        return int(state[CALLS] >> (card >> 3 << 2) & 15)
    return 0


@called
def play(state: Numbers, card: int) -> None:
    seat, nibble, kind = state[TURN], card >> 3 << 2, state[KIND]
    state[HAND + seat] ^= 1 << card
    if 1 << card & _BELOTE_CARDS[kind]:
        pair = _BELOTE_CARDS[kind] & suit_of(card)
        _place(state, seat, state[HAND + seat] & pair)
        state[BARRED + seat] |= pair & ~state[HAND + seat]
    if state[PLACE]:
        state[BARRED + seat] |= _ruled_out(state, card)
        if suit_of(card) != state[LED]:
            state[THROWN] |= 1 << nibble + seat
            state[CALLED] |= 1 << 4 * call_made(state, card) + seat >> 4
            state[DISCARDED] |= (suit_of(card) != trumps_of(kind)) << seat
        if better(state[BEST], card, state[LED], trumps_of(kind)) == card:
            state[BEST], state[WINNER] = card, seat
    else:
        state[LED], state[BEST], state[WINNER] = suit_of(card), card, seat
        if not state[OPENED] >> nibble & 15:
            state[OPENED] |= seat + 1 << nibble
    state[TABLE] |= card << 5 * state[PLACE]
    state[POT] += POINTS[32 * kind + card]
    state[PLACE] += 1
    state[TURN] = seat + 1 & 3
    if state[PLACE] == 4:
        winner = state[TURN] = state[WINNER]
        state[WON + (winner & 1)] += state[POT] + LAST_TRICK * (state[HAND] == 0)
        state[TRICKS + (winner & 1)] += 1
        state[PLACE] = state[TABLE] = state[POT] = 0
        if state[TRICKS] + state[TRICKS + 1] == 1:
            for holder in range(4):
                _place(state, holder, state[SHOWN + holder])


@inlined
def result(state: Numbers) -> int:
    """North-South's card points at the end: 252 for their capot, and -90 for the others'."""
    return int(state[WON] + CAPOT_BONUS * ((state[TRICKS] == 8) - (state[TRICKS] == 0)))
