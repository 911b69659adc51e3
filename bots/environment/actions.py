"""Every move of every game, numbered."""

from operator import index
from typing import Final, SupportsIndex

from belote_hub.rules import DECK, Malformed, Options, parse_move
from belote_hub.rules.cards import TRUMPS, Move
from belote_hub.rules.coinche.auction import values
from belote_hub.rules.errors import quoted
from belote_hub.rules.notation import DOUBLE, PASS, REDOUBLE, bid, take

BID_VALUES: Final = values(Options(declarations=True))
ACTIONS: Final[tuple[Move, ...]] = (
    *DECK,
    PASS,
    *map(take, TRUMPS),
    *(bid(value, trump) for value in BID_VALUES for trump in TRUMPS),
    DOUBLE,
    REDOUBLE,
)
"""Each action's move. Trained policies depend on this order."""
NUMBERS: Final = {move: action for action, move in enumerate(ACTIONS)}


def move_of(action: SupportsIndex) -> Move:
    """The move that an action stands for."""
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < len(ACTIONS):
        last = len(ACTIONS) - 1
        raise Malformed(f"an action is a whole number from 0 to {last}, not {quoted(action)}")
    return ACTIONS[number]


def action_of(move: str) -> int:
    """The action that stands for a move, which may be spelled as people type it."""
    if not isinstance(move, str):
        raise Malformed(f"a move is text, such as TH or pass, not {quoted(move)}")
    action = NUMBERS.get(move if move in NUMBERS else parse_move(move))
    if action is None:
        raise Malformed(f"no game has the bid {quoted(move)}")
    return action
