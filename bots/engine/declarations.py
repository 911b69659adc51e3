"""Runs and fours of a bitboard, from tables that the rules fill in."""

from collections.abc import Iterable
from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import ALL_TRUMP, FIRST_TRUMP, KINDS, WITH_A_SUIT, mask
from belote_hub.bots.engine.compiler import called
from belote_hub.rules import DECK, Declaration, strength
from belote_hub.rules.cards import RANKS, SUITS, Trump
from belote_hub.rules.declarations import Kind, declared_by, fours

_KINDS: Final = ("tierce", "cinquante", "cent", "four")


def signature(kinds: Iterable[Kind]) -> int:
    """What a seat announces, as one number."""
    return sum(1 << 2 * _KINDS.index(kind) for kind in kinds)


def _rank(declaration: Declaration, trump: Trump) -> int:
    top = declaration.cards[-1]
    if declaration.kind == "four":
        return 70 - list(fours(trump)).index(top[0])
    return 16 * _KINDS.index(declaration.kind) + 2 * RANKS.index(top[0]) + (top[1] == trump)


def _row(cards: list[str], trump: Trump) -> tuple[int, int, int, int]:
    found = declared_by(0, cards, trump)
    return (
        signature(d.kind for d in found),
        sum(d.points for d in found),
        max((_rank(d, trump) for d in found), default=0),
        mask((card for d in found for card in d.cards), trump),
    )


_FOURS: Final = np.array(
    [[_row([rank + suit for suit in SUITS], trump) for rank in "J9ATKQ"] for trump in KINDS]
)
# For the lowest byte: as a plain suit, as the trump suit, and in all-trump.
_RUNS: Final = np.array(
    [
        [
            _row([card for card in DECK[:8] if byte >> strength(card, trump) & 1], trump)
            for byte in range(256)
        ]
        for trump in ("NT", "S", "AT")
    ]
)
_RUNS[1, :, 3] >>= FIRST_TRUMP


@called
def declared(hand: int, kind: int) -> tuple[int, int, int, int]:
    """A hand's signature, its points, the rank of its best declaration, and the cards in them."""
    kinds = points = rank = cards = 0
    for n in range(6):
        if hand & _FOURS[kind, n, 3] == _FOURS[kind, n, 3]:
            kinds, points = kinds + _FOURS[kind, n, 0], points + _FOURS[kind, n, 1]
            rank, cards = max(rank, _FOURS[kind, n, 2]), cards | _FOURS[kind, n, 3]
    rest = hand & ~cards
    for shift in range(0, 32, 8):
        order = 2 if kind == ALL_TRUMP else int(kind == WITH_A_SUIT and shift == FIRST_TRUMP)
        n = rest >> shift & 255
        kinds, points = kinds + _RUNS[order, n, 0], points + _RUNS[order, n, 1]
        rank, cards = max(rank, _RUNS[order, n, 2]), cards | _RUNS[order, n, 3] << shift
    return kinds, points, rank, cards
