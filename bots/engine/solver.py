"""The exact double-dummy solver: what each card is worth if all four hands are open."""

from typing import TypeAlias

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import POINTS, Numbers, count, lowest, touching
from belote_hub.bots.engine.compiler import compiled, inlined, int64
from belote_hub.bots.engine.search import SWEEP, search
from belote_hub.bots.engine.stakes import ALL_POINTS

Hands: TypeAlias = tuple[int, int, int, int]


@inlined
def _exact(
    table: Numbers, hands: Hands, left: int, forced: int, mode: int, low: int, high: int, guess: int
) -> int:
    """Close in on the value with null windows: by growing steps from a guess, then by halves."""
    a, b, c, d = hands
    step, rose, fell = 0, False, False
    while low < high:
        need = min(max(guess, low + 1), high)
        found = search(table, a, b, c, d, left, need, forced, mode)
        if found >= need:
            low, rose, guess = found, True, found + 1 + step
        else:
            high, fell, guess = found, True, found - step
        step = 2 * step + 2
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


@compiled("void(int64[::1], int64[::1], int64, int64[::1])")
def solve(table: Numbers, state: Numbers, cards: int, results: Numbers) -> None:
    """For each of these legal cards, set `results[card]` to `state.result` after perfect play."""
    a, b, c, d = hands = _hands(state)
    live, mode = a | b | c | d, state[st.MAY_UNDERTRUMP]
    trick = live ^ state[st.HAND] ^ state[st.HAND + 1] ^ state[st.HAND + 2] ^ state[st.HAND + 3]
    others, size = live & ~state[st.HAND + state[st.TURN]], count(live)
    leaders = state[st.TURN] - state[st.PLACE] & 1
    left = ALL_POINTS - state[st.WON] - state[st.WON + 1]
    previous, value = -1, left // 2
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        low, high = 0, left
        if previous >= 0 and touching(card, 1 << previous, others):
            gap = POINTS[card] - POINTS[previous]
            low, high = max(low, value - gap), min(high, value + gap)
        forced, previous = trick | 1 << card, card
        value = _exact(table, hands, left, forced, mode, low, high, value)
        points = state[st.WON + leaders] + value
        # Winning every point is not always a capot: a trick of sevens and eights has no points.
        if value == left and not state[st.TRICKS + 1 - leaders]:
            fewest = search(table, a, b, c, d, size, size, forced, mode | SWEEP)
            points += st.CAPOT_BONUS * (fewest == size)
        elif value == 0 and not state[st.TRICKS + leaders]:
            most = search(table, a, b, c, d, size, int64(1), forced, mode | SWEEP)
            points -= st.CAPOT_BONUS * (most == 0)
        results[card] = ALL_POINTS - points if leaders else points
