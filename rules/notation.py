"""Cards and moves as people type them: any letter case, `10H`, suit symbols, stray spaces."""

import re
from collections.abc import Iterable
from typing import Final

from belote_hub.rules.cards import DECK, SUITS, Card, Move, Suit
from belote_hub.rules.errors import Malformed, quoted

PASS: Final = "pass"

_CARDS = {card: card for card in DECK}
"""Looking a card up here gives the one string that every deck shares."""
# Phones put a variation selector after a suit symbol, to draw it as an emoji.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_TAKE = re.compile(rf"TAKE:?([{SUITS}])")
_SPACED_TAKE = re.compile(r"\b(take)\b[\s:]*", re.IGNORECASE)


def take(trump: Suit) -> Move:
    return f"take:{trump}"


def is_bid(move: Move) -> bool:
    """Whether a parsed move belongs to the auction. A pass does."""
    return move not in _CARDS


def trump_named(move: Move) -> Suit | None:
    """The trump that a parsed bid names; None for a pass or a card."""
    return move.rpartition(":")[2] if ":" in move else None


def _plain(text: str) -> str:
    return "".join(text.split()).translate(_SYMBOLS).upper().replace("10", "T")


def parse_card(text: str) -> Card:
    card = _plain(text)
    if card not in _CARDS:
        raise Malformed(f"{quoted(text)} is not a card: write a rank and a suit, like TH or 10♥")
    return card


def parse_move(text: str) -> Move:
    plain = _plain(text)
    if plain in _CARDS:
        return plain
    if plain == "PASS":
        return PASS
    if taken := _TAKE.fullmatch(plain):
        return take(taken[1])
    raise Malformed(f"{quoted(text)} is not a move: write pass, take:H or a card like TH")


def words(text: str) -> list[str]:
    """Split a line of cards or moves at spaces and commas, keeping `take: H` together."""
    return _SPACED_TAKE.sub(r"\1:", text).replace(",", " ").split()


def parse_deck(deck: str | Iterable[str]) -> tuple[Card, ...]:
    cards = tuple(words(deck) if isinstance(deck, str) else deck)
    if len(cards) != len(DECK):
        raise Malformed(f"a deck has 32 cards, and this one has {len(cards)}")
    if set(cards) != _CARDS.keys():
        cards = tuple(map(parse_card, cards))
        if missing := _CARDS.keys() - cards:
            twice = next(card for card in cards if cards.count(card) > 1)
            raise Malformed(f"the deck has {twice} twice and lacks {min(missing)}")
    return tuple(map(_CARDS.__getitem__, cards))
