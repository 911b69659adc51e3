"""Runs and fours of a bitboard, from tables that the rules fill in."""

from collections.abc import Iterable
from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.compiler import called
from belote_hub.rules import DECK, Declaration
from belote_hub.rules.cards import RANKS
from belote_hub.rules.declarations import Kind, declared_by

_KINDS: Final = ("tierce", "cinquante", "cent", "four")


def signature(kinds: Iterable[Kind]) -> int:
    """What a seat announces, as one number."""
    return sum(1 << 2 * _KINDS.index(kind) for kind in kinds)


def _rank(declaration: Declaration) -> int:
    top = declaration.cards[-1]
    if declaration.kind == "four":
        return 64 + "QKTA9J".index(top[0])
    return 16 * _KINDS.index(declaration.kind) + 2 * RANKS.index(top[0]) + (top[1] == "C")


def _row(cards: list[str]) -> tuple[int, int, int, int]:
    found = declared_by(0, cards)
    return (
        signature(d.kind for d in found),
        sum(d.points for d in found),
        max(map(_rank, found), default=0),
        mask((card for d in found for card in d.cards), "C"),
    )


_FOURS: Final = np.array([_row([card for card in DECK if card[0] == rank]) for rank in "J9ATKQ"])
_RUNS: Final = np.array(
    [
        _row([card for card in DECK if card[1] == suit and byte >> INDEX["C"][card] % 8 & 1])
        for suit in "SC"
        for byte in range(256)
    ]
)


@called
def declared(hand: int) -> tuple[int, int, int, int]:
    """A hand's signature, its points, the rank of its best declaration, and the cards in them."""
    kinds = points = rank = cards = 0
    for n in range(len(_FOURS)):
        if hand & _FOURS[n, 3] == _FOURS[n, 3]:
            kinds, points = kinds + _FOURS[n, 0], points + _FOURS[n, 1]
            rank, cards = max(rank, _FOURS[n, 2]), cards | _FOURS[n, 3]
    rest = hand & ~cards
    for shift in range(0, 32, 8):
        n = 256 * (shift == 24) + (rest >> shift & 255)
        kinds, points = kinds + _RUNS[n, 0], points + _RUNS[n, 1]
        rank, cards = max(rank, _RUNS[n, 2]), cards | _RUNS[n, 3] << shift % 24
    return kinds, points, rank, cards
