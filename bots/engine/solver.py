"""The exact double-dummy solver: what each card is worth if all four hands are open."""

from typing import TypeAlias

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import POINTS, Numbers, count, lowest, touching
from belote_hub.bots.engine.compiler import compiled, inlined, int64
from belote_hub.bots.engine.search import UNDERTRUMP, search
from belote_hub.bots.engine.stakes import ALL_POINTS
from belote_hub.bots.engine.transpositions import SWEEP

Hands: TypeAlias = tuple[int, int, int, int]


@inlined
def _band(
    table: Numbers,
    hands: Hands,
    position: tuple[int, int, int],
    grain: int,
    low: int,
    high: int,
    guess: int,
) -> int:
    """The value divided by `grain`, in which unit the bounds and the guess are given too.

    It closes in with null windows: by growing steps from the guess, then by halves.
    """
    (a, b, c, d), (left, forced, mode) = hands, position
    step, rose, fell = 0, False, False
    while low < high:
        band = min(max(guess, low + 1), high)
        found = search(table, a, b, c, d, left, band * grain, forced, mode) // grain
        if found >= band:
            low, rose, guess = found, True, found + 1 + step
        else:
            high, fell, guess = found, True, found - step
        step = 2 * step + (2 if grain == 1 else 1)
        if rose and fell:
            guess = (low + high + 1) // 2
    return low


@inlined
def _hand(state: Numbers, place: int) -> int:
    """The hand of the seat at this place in the trick, with its card on the table taken back."""
    hand: int = state[st.HAND + (state[st.TURN] - state[st.PLACE] + place & 3)]
    return hand | (1 << (state[st.TABLE] >> 5 * place & 31) if place < state[st.PLACE] else 0)


@inlined
def _hands(state: Numbers) -> Hands:
    a, b = _hand(state, int64(0)), _hand(state, int64(1))
    return a, b, _hand(state, int64(2)), _hand(state, int64(3))


@compiled("void(int64[::1], int64[::1], int64, int64, int64[::1])")
def solve(table: Numbers, state: Numbers, cards: int, grain: int, results: Numbers) -> None:
    """For each of these legal cards, set `results[card]` to `state.result` after perfect play.

    A `grain` of 1 is exact. A larger one is quicker, and errs by half of it at most, never about a
    capot.
    """
    a, b, c, d = hands = _hands(state)
    live, mode = a | b | c | d, state[st.KIND] | UNDERTRUMP * state[st.MAY_UNDERTRUMP]
    trick = live ^ state[st.HAND] ^ state[st.HAND + 1] ^ state[st.HAND + 2] ^ state[st.HAND + 3]
    others, size = live & ~state[st.HAND + state[st.TURN]], count(live)
    leaders = state[st.TURN] - state[st.PLACE] & 1
    left = ALL_POINTS - state[st.WON] - state[st.WON + 1]
    previous, top, band = -1, left // grain, left // grain // 2
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        low, high = 0, top
        if previous >= 0 and touching(card, 1 << previous, others):
            gap = POINTS[32 * state[st.KIND] + card] - POINTS[32 * state[st.KIND] + previous]
            bands = (gap + grain - 1) // grain
            low, high = max(low, band - bands), min(high, band + bands)
        forced, previous = trick | 1 << card, card
        band = _band(table, hands, (left, forced, mode), grain, low, high, band)
        points = state[st.WON + leaders] + min(band * grain + grain // 2, left)
        # Winning every point is not always a capot: a trick of sevens and eights has no points.
        if band == top and not state[st.TRICKS + 1 - leaders]:
            if search(table, a, b, c, d, size, size, forced, mode | SWEEP) == size:
                points = ALL_POINTS + st.CAPOT_BONUS
        elif band == 0 and not state[st.TRICKS + leaders]:
            most = search(table, a, b, c, d, size, int64(1), forced, mode | SWEEP)
            points = points if most else -st.CAPOT_BONUS
        results[card] = ALL_POINTS - points if leaders else points
