"""What a player means by what they type."""

import re
import unicodedata
from collections.abc import Sequence

from belote_hub.bots import LEVELS
from belote_hub.rules import Malformed, parse_move
from belote_hub.rules.cards import SUIT_NAMES, SUITS, Move
from belote_hub.rules.notation import DOUBLE, PASS, REDOUBLE, is_bid, take, trump_named
from belote_hub.rules.seats import SEAT_NAMES, Seat

_RANK_WORDS = {"seven": "7", "eight": "8", "nine": "9", "ten": "t"}
_RANK_WORDS |= {"jack": "j", "queen": "q", "king": "k", "ace": "a", "of": ""}
_WORDS = {name.rstrip("s"): suit for suit, name in SUIT_NAMES.items()} | _RANK_WORDS

_TRUMP_SPELLINGS = {
    "S": "s|♠|♤|spades?|piques?",
    "H": "h|♥|♡|hearts?|coeurs?",
    "D": "d|♦|♢|diamonds?|carreaux?",
    "C": "c|♣|♧|clubs?|trefles?",
    "NT": "nt|sa|no ?trumps?|sans ?atouts?",
    "AT": "at|ta|all ?trumps?|tout ?atouts?",
}
_BID_WORDS = {
    **dict.fromkeys(("p", "n", "no", "je passe"), PASS),
    **dict.fromkeys(("x", "coinche", "coinchee", "contre", "contree", "je coinche"), DOUBLE),
    **dict.fromkeys(("xx", "surcoinche", "sur coinche", "surcontre", "sur contre"), REDOUBLE),
}
_VALUE = re.compile(r"(?<!\d)(?:[7-9]\d|\d{3,4})(?!\d)|capot", re.ASCII)
_FILLER = re.compile(r"\b(?:bid|take|t|in|of|a|en)\b")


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
        if (bids := _meant_bids(text, legal)) is not None:
            return bids
    elif len(short) == 1:
        return [card for card in legal if short in card]
    for spelling in short, short[::-1], text:
        try:
            return [parse_move(spelling)]
        except Malformed:
            continue
    return []


def _meant_bids(text: str, legal: Sequence[Move]) -> list[Move] | None:
    """None if `text` is not one of the auction's short or wordy forms."""
    letters = unicodedata.normalize("NFD", text.lower().replace("œ", "oe"))
    letters = "".join(char for char in letters if not unicodedata.category(char).startswith("M"))
    plain = " ".join(re.findall(r"[^\s:,.!_-]+", letters))
    takes = [move for move in legal if move.startswith("take:")]
    if plain in _BID_WORDS:
        return [_BID_WORDS[plain]]
    if takes and plain in ("t", "take", "y", "yes"):
        suits = [move for move in takes if trump_named(move) in tuple(SUITS)]
        return suits if len(suits) == 1 else takes
    if value := _VALUE.search(plain):
        rest = _FILLER.sub("", plain.replace(value[0], " ", 1)).strip()
        if not rest:
            return [move for move in legal if move.startswith(f"bid:{value[0]}:")]
        return [f"bid:{value[0]}:{trump}"] if (trump := _trump_in(rest)) else []
    if not takes:
        return None  # In Coinche a suit alone is no bid: a slip of one key would be binding.
    trump = _trump_in(plain) or _trump_in(re.sub("^(?:take|t) ?", "", plain))
    return [take(trump)] if trump else None


def _trump_in(text: str) -> str | None:
    for trump, spellings in _TRUMP_SPELLINGS.items():
        # The suit comes twice in a bid copied from the screen: take ♥ hearts.
        if re.fullmatch(f"(?:{spellings})(?: (?:{spellings}))?", text):
            return trump
    return None


def parse_seat(text: str) -> Seat:
    """Read a seat: a number from 0 to 3, a compass point or its first letter."""
    word = text.strip().lower()
    for seat, name in enumerate(SEAT_NAMES):
        if word == str(seat) or (word and name.lower().startswith(word)):
            return seat
    raise Malformed(f"{text!r} is not a seat: write south, east, north or west")


def parse_bots(text: str) -> list[str]:
    """Read the bots: one for all, three for East, North and West, or four from South.

    Each is a level or `module:Class`.
    """
    bots = [word if ":" in word else word.lower() for word in text.replace(",", " ").split()]
    if unknown := [bot for bot in bots if ":" not in bot and bot not in LEVELS]:
        raise Malformed(
            f"{unknown[0]!r} is not a level: there are {', '.join(LEVELS)}"
            " (a bot of your own is module:Class)"
        )
    if len(bots) not in (1, 3, 4):
        raise Malformed("give one level, three (East, North, West) or four (from South)")
    return bots * 4 if len(bots) == 1 else [bots[1], *bots] if len(bots) == 3 else bots


def parse_levels(text: str) -> list[str]:
    """As `parse_bots`, for a hub, which has only its levels."""
    levels = parse_bots(text)
    if own := [level for level in levels if level not in LEVELS]:
        raise Malformed(
            f"a hub plays only its own bots ({', '.join(LEVELS)}) and loads no code:"
            f" to play {own[0]}, run belote play --bots {own[0]} without a hub"
        )
    return levels
