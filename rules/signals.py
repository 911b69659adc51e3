"""Calls: asking a partner for a suit by a low first discard. A convention, and no rule of play."""

from typing import Final, Literal, TypeAlias

from belote_hub.rules.cards import Card, Suit, Trump

Signals: TypeAlias = Literal["direct", "indirect", "none"]
"""What a call asks for: the suit discarded, the other suit of its colour, or nothing."""

_SAME_COLOUR: Final = {"S": "C", "C": "S", "H": "D", "D": "H"}


def is_discard(card: Card, led: Suit, trump: Trump) -> bool:
    """Whether a card neither follows suit nor ruffs."""
    return card[1] not in (led, trump)


def suit_called(first_discard: Card, trump: Trump, signals: Signals) -> Suit | None:
    """The suit that a seat asks for with its first discard of the deal, if that is a call."""
    if signals == "none" or first_discard[0] not in "789":
        return None
    suit = first_discard[1] if signals == "direct" else _SAME_COLOUR[first_discard[1]]
    return None if suit == trump else suit
