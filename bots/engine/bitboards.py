"""Sets of cards as 32 bits: a byte for each suit, weakest card lowest, trumps in the top byte.

So of two disjoint sets of cards that could win a trick, the larger number holds the winner. In
no-trump and all-trump the top byte is a suit like any other.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Final, TypeAlias

import numpy as np
from numba import int64
from numba.core.cgutils import false_bit
from numba.extending import intrinsic
from numpy.typing import NDArray

from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.rules import DECK, points, strength
from belote_hub.rules.cards import SUITS, Card, Suit, Trump
from belote_hub.rules.cards import TRUMPS as TRUMP_NUMBERS

Numbers: TypeAlias = NDArray[np.int64]

ALL: Final = 0xFFFFFFFF
TRUMPS: Final = 0xFF000000
FIRST_TRUMP: Final = 24
EACH_SUIT: Final = 0x01010101

WITH_A_SUIT, NO_TRUMP, ALL_TRUMP = range(3)
"""The kinds of contract. A trump is a number too: the four suits, no-trump, then all-trump."""
KINDS: Final = ("C", "NT", "AT")
"""A trump of each kind, under which the suits keep their usual order."""

INDEX: Final[Mapping[Trump, Mapping[Card, int]]] = {
    trump: {
        card: 8 * (SUITS.replace(trump, "") + trump).index(card[1]) + strength(card, trump)
        for card in DECK
    }
    for trump in TRUMP_NUMBERS
}
"""For each trump, each card's bit."""
POINTS: Final = np.array(
    [points(card, trump) for trump in KINDS for card in sorted(DECK, key=INDEX[trump].__getitem__)]
)
"""At 32 * kind + card."""


def _reordering(source: Suit, destination: Suit) -> Numbers:
    """Turns the byte of a holding in clubs from its order under one trump to that under another."""
    clubs = [(strength(c, source), strength(c, destination)) for c in DECK if c[1] == "C"]
    return np.array([sum((byte >> old & 1) << new for old, new in clubs) for byte in range(256)])


_AS_TRUMP: Final = _reordering("S", "C")
_AS_PLAIN: Final = _reordering("C", "S")


def mask(cards: Iterable[Card], trump: Trump) -> int:
    return sum(1 << INDEX[trump][card] for card in set(cards))


if TYPE_CHECKING:

    def lowest(cards: int) -> int: ...
    def highest(cards: int) -> int: ...
    def count(cards: int) -> int: ...

else:

    @intrinsic
    def lowest(typing, cards):
        """The index of the lowest bit, or 64 if there is none."""
        return int64(int64), lambda c, b, _, args: b.cttz(args[0], false_bit)

    @intrinsic
    def highest(typing, cards):
        """The index of the highest bit, or -1 if there is none."""

        def build(context, builder, _, args):
            zeros = builder.ctlz(args[0], false_bit)
            return builder.sub(context.get_constant(int64, 63), zeros)

        return int64(int64), build

    @intrinsic
    def count(typing, cards):
        return int64(int64), lambda c, b, _, args: b.ctpop(args[0])


@inlined
def suit_of(card: int) -> int:
    return 0xFF << (card & 24)


@inlined
def above(card: int) -> int:
    return -2 << card


@inlined
def nth(cards: int, n: int) -> int:
    """The index of the n-th lowest bit, counted from 0."""
    for _ in range(n):
        cards &= cards - 1
    return lowest(cards)


@inlined
def kind_of(trump: int) -> int:
    return max(0, trump - 3)


@inlined
def trumps_of(kind: int) -> int:
    """The cards that can ruff."""
    return 0 if kind else TRUMPS


@inlined
def better(best: int, card: int, led: int, trumps: int) -> int:
    """The card that is winning a trick once `card` has been played to it."""
    return card if card > best and (1 << card) & (led | trumps) else best


@inlined
def legal(
    hand: int, led: int, best: int, partner_is_winning: bool, undertrump: int, kind: int
) -> int:
    """`rules.legal_cards`, for any seat but the leader."""
    if kind:
        return hand & led & (above(best) if kind == ALL_TRUMP else 0) or hand & led or hand
    if led != TRUMPS and hand & led:
        return hand & led
    trumps = hand & TRUMPS
    if not trumps or (partner_is_winning and led != TRUMPS):
        return hand
    if trumps & above(best):
        return trumps & above(best)
    return trumps if led == TRUMPS or undertrump else hand


@inlined
def contenders(hand: int, led: int, trumps: int) -> int:
    """The cards with which a hand could try to win a trick."""
    return hand & led or hand & trumps


@inlined
def touching(card: int, hand: int, others: int) -> int:
    """The cards of a hand's suit with none of `others` between them and `card`."""
    higher = others & above(card)
    lower = others & ((1 << card) - 1)
    return hand & suit_of(card) & ((higher & -higher) - 1) & (-1 << (highest(lower) + 1))


@inlined
def _each_suit(cards: int, order: Numbers) -> int:
    low: int = order[cards & 255] | order[cards >> 8 & 255] << 8
    high: int = order[cards >> 16 & 255] | order[cards >> 24] << 8
    return low | high << 16


@called
def with_trump(cards: int, trump: int) -> int:
    """From four plain suits, as they are in the bidding, to the layout under a trump."""
    if kind_of(trump):
        return cards if kind_of(trump) == NO_TRUMP else _each_suit(cards, _AS_TRUMP)
    shift = 8 * trump
    plain = cards & (1 << shift) - 1 | cards >> shift + 8 << shift
    trumps: int = _AS_TRUMP[cards >> shift & 255]
    return plain | trumps << FIRST_TRUMP


@called
def without_trump(cards: int, trump: int) -> int:
    """Back from the layout under a trump to four plain suits."""
    if kind_of(trump):
        return cards if kind_of(trump) == NO_TRUMP else _each_suit(cards, _AS_PLAIN)
    shift, plain = 8 * trump, cards & ~TRUMPS
    trumps: int = _AS_PLAIN[cards >> FIRST_TRUMP]
    return plain & (1 << shift) - 1 | trumps << shift | plain >> shift << shift + 8
