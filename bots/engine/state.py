"""A deal in play, as a row of numbers that is cheap to copy: all four hands, and what is public."""

from typing import Final

from belote_hub.bots.engine.bitboards import (
    FIRST_TRUMP,
    POINTS,
    TRUMPS,
    Numbers,
    above,
    better,
    legal,
    suit_of,
)
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.bots.engine.declarations import declared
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
TAKER: Final = 29
UPCARD: Final = 30
MAY_UNDERTRUMP: Final = 31
SIZE: Final = 32

CAPOT_BONUS: Final = Options().capot - DEAL_POINTS
_KING_AND_QUEEN: Final = 0b1100 << FIRST_TRUMP


@inlined
def _place(state: Numbers, holder: int, cards: int) -> None:
    for seat in range(4):
        if seat != holder:
            state[BARRED + seat] |= cards


@called
def start(
    state: Numbers, leader: int, taker: int, upcard: int, undertrump: int, declarations: int
) -> None:
    """Set a state up for the first lead. Its four hands must be filled in already."""
    for n in range(BARRED, SIZE):
        state[n] = 0
    state[TURN], state[TAKER], state[UPCARD] = leader, taker, upcard
    state[MAY_UNDERTRUMP] = undertrump
    _place(state, taker, 1 << upcard)
    best0 = best1 = 0
    for seat in range(4):
        if state[HAND + seat] & _KING_AND_QUEEN == _KING_AND_QUEEN:
            state[BELOTE + seat % 2] = BELOTE_POINTS
        if declarations:
            _, points, rank, state[SHOWN + seat] = declared(state[HAND + seat])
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
    return legal(hand, state[LED], state[BEST], partner_is_winning(state), state[MAY_UNDERTRUMP])


@inlined
def _ruled_out(state: Numbers, card: int) -> int:
    """What a seat cannot hold if it may follow with this card."""
    led, suit, best = state[LED], suit_of(card), state[BEST]
    barred: int = 0 if suit == led else led
    if led == TRUMPS or (suit != led and not partner_is_winning(state)):
        if suit != TRUMPS or card < best:
            barred |= TRUMPS & above(best)
        if suit != TRUMPS and state[MAY_UNDERTRUMP]:
            barred |= TRUMPS
    return barred


@called
def play(state: Numbers, card: int) -> None:
    seat, nibble = state[TURN], card >> 3 << 2
    state[HAND + seat] ^= 1 << card
    if 1 << card & _KING_AND_QUEEN:
        _place(state, seat, state[HAND + seat] & _KING_AND_QUEEN)
        state[BARRED + seat] |= _KING_AND_QUEEN & ~state[HAND + seat]
    if state[PLACE]:
        state[BARRED + seat] |= _ruled_out(state, card)
        state[THROWN] |= (suit_of(card) != state[LED]) << nibble + seat
        if better(state[BEST], card, state[LED]) == card:
            state[BEST], state[WINNER] = card, seat
    else:
        state[LED], state[BEST], state[WINNER] = suit_of(card), card, seat
        if not state[OPENED] >> nibble & 15:
            state[OPENED] |= seat + 1 << nibble
    state[TABLE] |= card << 5 * state[PLACE]
    state[POT] += POINTS[card]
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
