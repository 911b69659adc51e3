"""Draws the hands that the other seats could hold, and weighs each by how they bid and played.

A world is one way in which the unseen cards could lie.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, lowest, without_trump
from belote_hub.bots.engine.compiler import called, compiled
from belote_hub.bots.engine.declarations import declared
from belote_hub.bots.engine.policy import NETWORK, PASS, Network, bid_likelihood, card_likelihood
from belote_hub.bots.engine.randomness import fraction, some_of

# The places of `facts`, which is all that is known apart from who may hold which card.
PLAYED: Final = 0
"""For each seat, the cards that it has played; for the viewer, its whole hand as well."""
ANNOUNCED: Final = 4
"""For each seat, the signature of what it announced, or -1 if that is not known."""
SHOWN: Final = 8
"""For each seat, the cards that it has shown, or -1 if that is not known."""
VIEWER, LEADER, TAKER, UPCARD, PASSES, UNDERTRUMP, DECLARATIONS, CARDS = range(12, 20)
"""`CARDS` is how many have been played; they follow it, in order."""

_SPLITS: Final = 3
_UNLIKELY: Final = 0.1
WAYS: Final = (33, 9, 9)


@called
def _count_ways(ways: Numbers, facts: Numbers, layout: Numbers) -> int:
    """Fill in `ways[n, i, j]`: in how many ways the unseen cards below bit n can be dealt, with i
    of them for the next seat and j for the partner. Returns the number for all of them.
    """
    seat = facts[VIEWER]
    first, second, third = layout[seat + 1 & 3], layout[seat + 2 & 3], layout[seat + 3 & 3]
    unseen = ~(facts[PLAYED] | facts[PLAYED + 1] | facts[PLAYED + 2] | facts[PLAYED + 3])
    for i in range(9):
        for j in range(9):
            ways[0, i, j] = i == 0 and j == 0
            for n in range(32):
                total = ways[n, i, j] if (third | ~unseen) >> n & 1 else 0
                total += ways[n, i - 1, j] if i and first >> n & 1 else 0
                total += ways[n, i, j - 1] if j and second >> n & 1 else 0
                ways[n + 1, i, j] = total
    i, j = 8 - count(facts[PLAYED + (seat + 1 & 3)]), 8 - count(facts[PLAYED + (seat + 2 & 3)])
    return int(ways[32, i, j])


@called
def _deal(ways: Numbers, facts: Numbers, layout: Numbers, number: int, state: Numbers) -> None:
    """Put the hands of the world with this number, as they were at the first lead, in `state`."""
    seat = facts[VIEWER]
    first, second, third = seat + 1 & 3, seat + 2 & 3, seat + 3 & 3
    for other in range(4):
        state[st.HAND + other] = facts[PLAYED + other]
    i, j = 8 - count(facts[PLAYED + first]), 8 - count(facts[PLAYED + second])
    for n in range(31, -1, -1):
        to_first = ways[n, i - 1, j] if i and layout[first] >> n & 1 else 0
        to_second = ways[n, i, j - 1] if j and layout[second] >> n & 1 else 0
        if number < to_first:
            state[st.HAND + first] |= 1 << n
            i -= 1
        elif number < to_first + to_second:
            state[st.HAND + second] |= 1 << n
            j, number = j - 1, number - to_first
        else:
            state[st.HAND + third] |= layout[third] & 1 << n
            number -= to_first + to_second


@called
def _begin(facts: Numbers, state: Numbers) -> bool:
    """Start the deal. Returns whether these hands would have declared what was heard and seen."""
    for seat in range(4):
        if facts[ANNOUNCED + seat] not in (-1, declared(state[st.HAND + seat])[0]):
            return False
    st.start(
        state, facts[LEADER], facts[TAKER], facts[UPCARD], facts[UNDERTRUMP], facts[DECLARATIONS]
    )
    agree = True
    for seat in range(4):
        agree &= facts[SHOWN + seat] in (-1, state[st.SHOWN + seat])
    return agree


@called
def _bidding_likelihood(
    network: Network, generator: Numbers, facts: Numbers, state: Numbers
) -> float:
    """A seat bid on five of its eight cards; which five is not known, so a few are tried."""
    upcard = lowest(without_trump(1 << facts[UPCARD]))
    likelihood = 1.0
    for place in range(min(4, facts[PASSES] + 1)):
        seat = facts[LEADER] + place & 3
        if seat == facts[VIEWER]:
            continue
        cards, total = without_trump(state[st.HAND + seat]) & ~(1 << upcard), 0.0
        for _ in range(_SPLITS):
            hand, chance = cards ^ some_of(generator, cards, count(cards) - 5), 1.0
            for number in range(place, facts[PASSES] + 1, 4):
                bid = 3 if number == facts[PASSES] else PASS
                chance *= bid_likelihood(network, hand, upcard, number, bid)
            total += chance
        likelihood *= total / _SPLITS
    return likelihood


@compiled(
    f"UniTuple(int64, 2)({NETWORK}, int64[::1], int64[::1], int64[:, ::1], int64, int64[:, :, ::1],"
    " int64[:, ::1], float64[::1])"
)
def draw(
    network: Network,
    generator: Numbers,
    facts: Numbers,
    layouts: Numbers,
    draws: int,
    ways: Numbers,
    states: Numbers,
    weights: NDArray[np.float64],
) -> tuple[int, int]:
    """Fill `states` and `weights` with worlds. Returns how many, and how many there are in all.

    A layout gives, for each seat, the unseen cards that it may hold. The layouts' worlds are
    numbered and cut into `draws` equal runs, and one is drawn from each run. So no world is drawn
    twice, and late in a deal every one is.
    """
    total = 0
    for n in range(len(layouts)):
        total += _count_ways(ways, facts, layouts[n])
    draws = min(draws, total)
    found = 0
    n, first, end = -1, 0, 0
    for run in range(draws):
        low, high = run * total // draws, (run + 1) * total // draws
        number = low + int(fraction(generator) * (high - low))
        while number >= end:
            n += 1
            first, end = end, end + _count_ways(ways, facts, layouts[n])
        state = states[found]
        _deal(ways, facts, layouts[n], number - first, state)
        if not _begin(facts, state):
            continue
        weight = _bidding_likelihood(network, generator, facts, state)
        if found >= 100 and draws < total and weight < _UNLIKELY:
            # Keep a fair share of the unlikely worlds, and save the cost of replaying the rest.
            if fraction(generator) * _UNLIKELY >= weight:
                continue
            weight = _UNLIKELY
        for index in range(facts[CARDS]):
            card = facts[CARDS + 1 + index]
            if state[st.TURN] != facts[VIEWER]:
                weight *= card_likelihood(network, state, card)
            st.play(state, card)
        weights[found] = weight
        found += 1
    return found, total
