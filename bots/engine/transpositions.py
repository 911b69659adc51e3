"""The transposition table. It finds a position by its shape, not by its exact cards.

Two positions have the same shape when each suit, read from the top, belongs to the same seats in
the same order. Every line of play in one is then a line in the other, with the same winners, so
their values differ by no more than their cards' points do. A bound found for one bounds them all.
"""

from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import POINTS, Numbers
from belote_hub.bots.engine.compiler import inlined

_MOST_BITS: Final = 14
_WORDS: Final = 8
"""A bucket is four entries of two words, newest first: a shape, then cards, bounds and a lead."""
NODES: Final = -1
"""The table's last word counts the tricks searched, which is the unit of the expert's work."""
NO_LEAD: Final = 8
_TOP_BITS: Final = 0x0080808080808080 - (1 << 63)
_EACH_BYTE: Final = 0x0101010101010101


def _squeezed() -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    """At 256 * live + held: the bits of `held`, without the places that are not in `live`."""
    live, held = np.divmod(np.arange(1 << 16), 256)
    result = np.zeros_like(live)
    for bit in range(7, -1, -1):
        result = np.where(live >> bit & 1, result << 1 | held >> bit & 1, result)
    return result.astype(np.uint8)


_SQUEEZED: Final = _squeezed()
# For each suit of each kind of contract: a byte with the points of each live card, in order.
_POINT_BYTES: Final = np.array(
    [
        int.from_bytes(bytes(POINTS[first + n] for n in range(8) if live >> n & 1), "little")
        for first in range(0, len(POINTS), 8)
        for live in range(256)
    ]
)
SWEEP: Final = 4
"""An entry's `game` is the kind of contract, plus this if the search counts cards for points."""


def new_table(tricks: int = 1 << 20) -> Numbers:
    """A table with room for a search of about so many tricks. A small one is quicker to make.

    One table serves any number of positions, so long as `undertrump` stays the same.
    """
    return np.zeros((_WORDS << min((tricks // 8).bit_length(), _MOST_BITS)) + 1, np.int64)


@inlined
def shape_of(leader: int, second: int, third: int, live: int) -> int:
    shape = 0
    for shift in (0, 8, 16, 24):
        row = (live >> shift & 255) << 8
        shape = shape << 8 | _SQUEEZED[row | (leader | second) >> shift & 255]
        shape = shape << 8 | _SQUEEZED[row | (leader | third) >> shift & 255]
    return shape


@inlined
def _lengths(live: int) -> int:
    live -= live >> 1 & 0x55555555
    live = (live & 0x33333333) + (live >> 2 & 0x33333333)
    return (live + (live >> 4)) & 0x0F0F0F0F


@inlined
def bucket_of(table: Numbers, shape: int, live: int) -> int:
    mixed = (shape ^ shape >> 29 ^ _lengths(live) << 20) * 0x2545F4914F6CDD1D
    return (mixed >> (64 - _MOST_BITS)) * _WORDS & len(table) - 2


@inlined
def _differences(live: int, other: int, kind: int) -> tuple[int, int]:
    """The points by which `live`'s cards exceed, and fall short of, those in `other`."""
    more = net = 0
    for shift in (0, 8, 16, 24):
        suit = 32 * (32 * kind + shift)
        ours = _POINT_BYTES[suit | live >> shift & 255]
        theirs = _POINT_BYTES[suit | other >> shift & 255]
        # Eight subtractions at once: a byte keeps its top bit where it needed no borrow.
        difference = (ours | _TOP_BITS) - theirs
        more += difference & (difference >> 7 & _EACH_BYTE) * 0x7F
        net += theirs - ours
    return more * _EACH_BYTE >> 56 & 255, (more + net) * _EACH_BYTE >> 56 & 255


@inlined
def recall(table: Numbers, bucket: int, shape: int, live: int, game: int) -> tuple[int, int, int]:
    """A lower bound, an upper bound, and the place in the leader's hand of a lead that worked."""
    low, high, lead = 0, 255, NO_LEAD
    for slot in range(bucket, bucket + _WORDS, 2):
        entry = table[slot + 1]
        other = entry & 0xFFFFFFFF
        if table[slot] == shape and entry >> 56 == game and _lengths(other) == _lengths(live):
            more, less = (
                (0, 0) if game & SWEEP or other == live else _differences(live, other, game)
            )
            low = max(low, (entry >> 32 & 255) - less)
            high = min(high, (entry >> 40 & 255) + more)
            if lead == NO_LEAD:
                lead = entry >> 48 & 15
    return low, high, lead


@inlined
def remember(
    table: Numbers, bucket: int, shape: int, live: int, game: int, low: int, high: int, lead: int
) -> None:
    entry = live | low << 32 | high << 40 | lead << 48 | game << 56
    key = shape
    for slot in range(bucket, bucket + _WORDS, 2):
        table[slot], key = key, table[slot]
        table[slot + 1], entry = entry, table[slot + 1]
        if key == shape and entry & 0xFFFFFFFF == live and entry >> 56 == game:
            break
