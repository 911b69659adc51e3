"""Draws the hands that the other seats could hold, and weighs each by how they bid and played.

A world is one way in which the unseen cards could lie.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import Numbers, count, without_trump
from belote_hub.bots.engine.compiler import called, compiled, inlined, int64
from belote_hub.bots.engine.declarations import declared
from belote_hub.bots.engine.features import FALSE_CALL, call_of
from belote_hub.bots.engine.policy import NETWORK, Network, card_likelihood
from belote_hub.bots.engine.randomness import fraction, some_of
from belote_hub.bots.engine.reading import bids_likelihood, two_others

# The places of `facts`, which is all that is known of the cards.
PLAYED: Final = 0
"""For each seat, the cards that it has played; for the viewer, its whole hand as well."""
ANNOUNCED: Final = 4
"""For each seat, the signature of what it announced, or -1 if that is not known."""
SHOWN: Final = 8
"""For each seat, the cards that it has shown, or -1 if that is not known."""
MAY_HOLD: Final = 12
"""For each other seat, the unseen cards that it may hold."""
VIEWER, CARDS = 16, 17
"""`CARDS` is how many have been played; they follow it, in order."""

_SPLITS: Final = 3
_FALSE_CALL_FIT: Final = 0.4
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
        heard = facts[ANNOUNCED + seat]
        if heard != -1 and heard != declared(state[st.HAND + seat], state[st.KIND])[0]:
            return False
    st.start(state)
    agree = True
    for seat in range(4):
        agree &= facts[SHOWN + seat] in (-1, state[st.SHOWN + seat])
    return agree


@called
def _seat_likelihood(
    network: Network, generator: Numbers, history: Numbers, state: Numbers, seat: int
) -> float:
    """In classic Belote a seat bid on five of its cards; which is not known, so a few are tried."""
    cards = without_trump(state[st.HAND + seat] & ~state[st.TURNED], state[st.TRUMP])
    if not state[st.TURNED]:
        return bids_likelihood(network, history, seat, cards)
    total = 0.0
    for _ in range(_SPLITS):
        hand = cards ^ some_of(generator, cards, count(cards) - 5)
        total += bids_likelihood(network, history, seat, hand)
    return total / _SPLITS


@compiled(
    f"UniTuple(int64, 2)({NETWORK}, int64[::1], int64[::1], int64[:, ::1], int64[:, ::1],"
    " int64[:, :, ::1], int64[::1], int64[:, ::1], float64[::1])"
)
def draw(
    network: Network,
    generator: Numbers,
    facts: Numbers,
    history: Numbers,
    layouts: Numbers,
    ways: Numbers,
    state: Numbers,
    hands: Numbers,
    weights: NDArray[np.float64],
) -> tuple[int, int]:
    """Fill `hands`, and weigh them by the bids. Returns how many, and how many there are in all.

    A layout gives, for each seat, the unseen cards that it may hold. The layouts' worlds are
    numbered and cut into equal runs, and one is drawn from each run. So no world is drawn twice,
    and late in a deal every one is.
    """
    au.settle(history[-1], state)
    total = 0
    for n in range(len(layouts)):
        total += _count_ways(ways, facts, layouts[n])
    draws = min(len(hands), total)
    found = 0
    n, first, end = -1, 0, 0
    for run in range(draws):
        low, high = run * total // draws, (run + 1) * total // draws
        number = low + int(fraction(generator) * (high - low))
        while number >= end:
            n += 1
            first, end = end, end + _count_ways(ways, facts, layouts[n])
        _deal(ways, facts, layouts[n], number - first, state)
        if state[st.DECLARING] and not _begin(facts, state):
            continue
        weights[found] = 1.0
        for seat in range(4):
            hands[found, seat] = state[st.HAND + seat]
            if seat != facts[VIEWER]:
                weights[found] *= _seat_likelihood(network, generator, history, state, seat)
        found += 1
    return found, total


@inlined
def _swap_cards(
    network: Network, generator: Numbers, facts: Numbers, history: Numbers, state: Numbers
) -> None:
    """One Metropolis step, which keeps worlds in proportion to how well they fit the auction."""
    one, two = two_others(generator, facts[VIEWER])
    # What could be in either hand. A swap leaves its count in each the same, so it is reversible.
    free = facts[MAY_HOLD + one] & facts[MAY_HOLD + two]
    ones, twos = state[st.HAND + one] & free, state[st.HAND + two] & free
    if not ones or not twos:
        return
    cards = some_of(generator, ones, int64(1)) | some_of(generator, twos, int64(1))
    before = after = 1.0
    for seat in (one, two):
        before *= _seat_likelihood(network, generator, history, state, seat)
        state[st.HAND + seat] ^= cards
        after *= _seat_likelihood(network, generator, history, state, seat)
    if fraction(generator) * before >= after or (state[st.DECLARING] and not _begin(facts, state)):
        state[st.HAND + one] ^= cards
        state[st.HAND + two] ^= cards


@inlined
def _card_fit(network: Network, state: Numbers, card: int, by_partner: bool) -> float:
    """A partner is taken to mean a call. An opponent may not signal, so theirs is not read."""
    calls = state[st.CALLS]
    state[st.CALLS] = calls * by_partner
    fit = card_likelihood(network, state, card)
    fit *= _FALSE_CALL_FIT if call_of(state, card) == FALSE_CALL else 1.0
    state[st.CALLS] = calls
    return fit


@compiled(
    f"void({NETWORK}, int64[::1], int64[::1], int64[:, ::1], int64, int64[:, ::1], float64[::1])"
)
def play_up(
    network: Network,
    generator: Numbers,
    facts: Numbers,
    history: Numbers,
    swaps: int,
    states: Numbers,
    weights: NDArray[np.float64],
) -> None:
    """Play each world up to the viewer's turn, and weigh it by the others' cards as well.

    `swaps` cards are tried in other hands first, to make different worlds of copies of one.
    """
    for n in range(len(states)):
        state = states[n]
        for _ in range(swaps):
            _swap_cards(network, generator, facts, history, state)
        st.start(state)
        for index in range(facts[CARDS]):
            card = facts[CARDS + 1 + index]
            if state[st.TURN] != facts[VIEWER]:
                weights[n] *= _card_fit(network, state, card, state[st.TURN] == facts[VIEWER] ^ 2)
            st.play(state, card)
