"""Cards and moves as people type them: any letter case, `10H`, suit symbols, stray spaces."""

import re
from collections.abc import Iterable
from typing import Final

from belote_hub.rules.cards import DECK, TRUMPS, Card, Move, Trump
from belote_hub.rules.errors import Malformed, quoted

PASS: Final = "pass"
DOUBLE: Final = "double"
REDOUBLE: Final = "redouble"
CAPOT_BID: Final = 250
"""What a bid of capot counts as."""

_CARDS = {card: card for card in DECK}
"""Looking a card up here gives the one string that every deck shares."""
# Phones put a variation selector after a suit symbol, to draw it as an emoji.
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_WORDS = {
    **dict.fromkeys(("PASS", "PASSE"), PASS),
    **dict.fromkeys(("DOUBLE", "COINCHE", "CONTRE"), DOUBLE),
    **dict.fromkeys(("REDOUBLE", "SURCOINCHE", "SURCONTRE"), REDOUBLE),
}
_TRUMPS = {trump: trump for trump in TRUMPS} | {"SA": "NT", "TA": "AT"}
_TRUMP = f":?({'|'.join(_TRUMPS)})"
_TAKE = re.compile(f"TAKE{_TRUMP}")
# Without the word, a value is at least 70, since `10H` is a card and `12H` a slip.
_BID = re.compile(r"(?:BID:?|(?=[7-9]\d|\d{3}|C))([1-9]\d{0,3}|CAPOT)" + _TRUMP, re.ASCII)
_SPACED_TAKE = re.compile(r"\b(take)\b[\s:]*", re.IGNORECASE)
_SPACED_BID = re.compile(r"\b(bid)\b[\s:]*(\d+|capot)[\s:]*", re.IGNORECASE)


def take(trump: Trump) -> Move:
    return f"take:{trump}"


def bid(value: int, trump: Trump) -> Move:
    return f"bid:{'capot' if value == CAPOT_BID else value}:{trump}"


def is_bid(move: Move) -> bool:
    """Whether a parsed move belongs to the auction. A pass does."""
    return move not in _CARDS


def trump_named(move: Move) -> Trump | None:
    """The trump that a parsed bid names; None for a pass, a double or a card."""
    return move.rpartition(":")[2] if ":" in move else None


def value_named(move: Move) -> int:
    """The points that a parsed bid names; 0 for any other move."""
    if not move.startswith("bid:"):
        return 0
    value = move.split(":")[1]
    return CAPOT_BID if value == "capot" else int(value)


def _plain(text: str) -> str:
    return "".join(text.split()).translate(_SYMBOLS).upper().replace("É", "E")


def parse_card(text: str) -> Card:
    card = _plain(text).replace("10", "T")
    if card not in _CARDS:
        raise Malformed(f"{quoted(text)} is not a card: write a rank and a suit, like TH or 10♥")
    return card


def parse_move(text: str) -> Move:
    plain = _plain(text)
    if (card := plain.replace("10", "T")) in _CARDS:
        return card
    if plain in _WORDS:
        return _WORDS[plain]
    if taken := _TAKE.fullmatch(plain):
        return take(_TRUMPS[taken[1]])
    if named := _BID.fullmatch(plain):
        return f"bid:{named[1].lower()}:{_TRUMPS[named[2]]}"
    raise Malformed(f"{quoted(text)} is not a move: write pass, take:H, bid:80:H or a card like TH")


def words(text: str) -> list[str]:
    """Split a line of cards or moves at spaces and commas. `take: H` and `bid 80 H` stay whole."""
    return _SPACED_BID.sub(r"\1:\2:", _SPACED_TAKE.sub(r"\1:", text)).replace(",", " ").split()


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
