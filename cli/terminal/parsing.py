"""What a player means by what they type."""

import re
from collections.abc import Sequence

from belote_hub.bots import LEVELS
from belote_hub.rules import Malformed, parse_move
from belote_hub.rules.cards import SUIT_NAMES, Move
from belote_hub.rules.notation import PASS, is_bid, take
from belote_hub.rules.seats import SEAT_NAMES, Seat

_RANK_WORDS = {"seven": "7", "eight": "8", "nine": "9", "ten": "t"}
_RANK_WORDS |= {"jack": "j", "queen": "q", "king": "k", "ace": "a", "of": ""}
_WORDS = {name.rstrip("s"): suit for suit, name in SUIT_NAMES.items()} | _RANK_WORDS


def _short(text: str) -> str:
    """Shorten typed words to notation: `ten of hearts` becomes `TH`."""
    words = re.findall(r"[^\s:,.]+", text.lower())
    short = "".join(_WORDS.get(word.removesuffix("s"), word) for word in words)
    return short.translate(str.maketrans("♠♥♦♣", "SHDC", "\ufe0f")).upper().replace("10", "T")


def are_bids(legal: Sequence[Move]) -> bool:
    return any(map(is_bid, legal))


def meant_moves(text: str, legal: Sequence[Move]) -> list[Move]:
    """The moves that `text` could mean. One spelled in full is given even if it is not legal."""
    short = _short(text)
    if are_bids(legal):
        if short in ("P", "N", "NO"):
            return [PASS]
        if short in ("T", "TAKE", "Y", "YES"):
            return [move for move in legal if move != PASS]
        # The suit comes twice in a bid copied from the screen: take ♥ hearts.
        if (suit := re.fullmatch(r"(?:T|TAKE)?([SHDC])\1?", short)) and "10" not in text:
            return [take(suit[1])]
    elif len(short) == 1:
        return [card for card in legal if short in card]
    for spelling in short, short[::-1]:
        try:
            return [parse_move(spelling)]
        except Malformed:
            continue
    return []


def parse_seat(text: str) -> Seat:
    """Read a seat: a number from 0 to 3, a compass point or its first letter."""
    word = text.strip().lower()
    for seat, name in enumerate(SEAT_NAMES):
        if word == str(seat) or (word and name.lower().startswith(word)):
            return seat
    raise Malformed(f"{text!r} is not a seat: write south, east, north or west")


def parse_levels(text: str) -> list[str]:
    """Read the bots' levels: one for all, three for East, North and West, or four from South."""
    levels = text.lower().replace(",", " ").split()
    if unknown := [level for level in levels if level not in LEVELS]:
        raise Malformed(f"{unknown[0]!r} is not a level: there are {', '.join(LEVELS)}")
    if len(levels) not in (1, 3, 4):
        raise Malformed("give one level, three (East, North, West) or four (from South)")
    return levels * 4 if len(levels) == 1 else [levels[1], *levels] if len(levels) == 3 else levels
