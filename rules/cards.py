"""The 32 cards: their names, strength and points."""

from collections.abc import Mapping
from typing import Final, TypeAlias

Card: TypeAlias = str
"""A rank and a suit: `TH` is the ten of hearts."""
Suit: TypeAlias = str
Move: TypeAlias = str
"""`pass`, `take:H` or a card."""
Deck: TypeAlias = tuple[Card, ...]
"""All 32 cards, from the top."""
Hands: TypeAlias = tuple[tuple[Card, ...], ...]
"""Each seat's cards."""

SUITS: Final = "SHDC"
RANKS: Final = "789TJQKA"
"""The ranks, in the order of runs."""
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
FULL_HAND: Final = len(DECK) // 4
SUIT_NAMES: Final[Mapping[Suit, str]] = {
    "S": "spades",
    "H": "hearts",
    "D": "diamonds",
    "C": "clubs",
}

# Weakest first.
_TRUMP_RANKS = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}
_PLAIN_RANKS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}


def points(card: Card, trump: Suit | None) -> int:
    return (_TRUMP_RANKS if card[1] == trump else _PLAIN_RANKS)[card[0]]


def strength(card: Card, trump: Suit | None) -> int:
    """The card's place in its own suit, from 0 (the seven) to 7."""
    return ("78QKTA9J" if card[1] == trump else "789JQKTA").index(card[0])
