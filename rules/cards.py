"""The 32 cards: their names, strength and points."""

from collections.abc import Mapping
from typing import Final, TypeAlias

Card: TypeAlias = str
"""A rank and a suit: `TH` is the ten of hearts."""
Suit: TypeAlias = str
Trump: TypeAlias = str
"""A suit, `NT` for no-trump or `AT` for all-trump."""
Move: TypeAlias = str
"""A card, `pass`, `take:H`, `bid:80:H`, `double` or `redouble`."""
Deck: TypeAlias = tuple[Card, ...]
"""All 32 cards, from the top."""
Hands: TypeAlias = tuple[tuple[Card, ...], ...]
"""Each seat's cards."""

SUITS: Final = "SHDC"
NO_TRUMP: Final = "NT"
ALL_TRUMP: Final = "AT"
TRUMPS: Final = (*SUITS, NO_TRUMP, ALL_TRUMP)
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
TRUMP_NAMES: Final[Mapping[Trump, str]] = {
    **SUIT_NAMES,
    NO_TRUMP: "no-trump",
    ALL_TRUMP: "all-trump",
}

# Weakest first.
_TRUMP_RANKS = {"7": 0, "8": 0, "Q": 3, "K": 4, "T": 10, "A": 11, "9": 14, "J": 20}
_PLAIN_RANKS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
_EVERY_SUIT_ALIKE: Mapping[Trump | None, Mapping[str, int]] = {
    NO_TRUMP: {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 19},
    ALL_TRUMP: {"7": 0, "8": 0, "Q": 2, "K": 3, "T": 5, "A": 6, "9": 9, "J": 13},
}


def points(card: Card, trump: Trump | None) -> int:
    ranks = _TRUMP_RANKS if card[1] == trump else _EVERY_SUIT_ALIKE.get(trump, _PLAIN_RANKS)
    return ranks[card[0]]


def strength(card: Card, trump: Trump | None) -> int:
    """The card's place in its own suit, from 0 (the seven) to 7."""
    return ("78QKTA9J" if trump in (card[1], ALL_TRUMP) else "789JQKTA").index(card[0])
