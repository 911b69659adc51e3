"""Alpha-beta with a null window, one whole trick to a call."""

from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import (
    POINTS,
    TRUMPS,
    Numbers,
    better,
    contenders,
    count,
    highest,
    legal,
    lowest,
    nth,
    suit_of,
    touching,
)
from belote_hub.bots.engine.compiler import compiled, inlined, int64
from belote_hub.bots.engine.ordering import pick_lead, pick_reply
from belote_hub.bots.engine.transpositions import (
    NO_LEAD,
    NODES,
    bucket_of,
    recall,
    remember,
    shape_of,
)

UNDERTRUMP: Final = 1
SWEEP: Final = 32
"""Count each card as 1 and the last trick as nothing: to win everything is then to win a capot."""
_WORTH: Final = np.concatenate([POINTS, np.ones(32, np.int64)])


@inlined
def _last_trick(a: int, b: int, c: int, d: int) -> bool:
    """Whether the leader's team wins it."""
    able = suit_of(lowest(a)) | TRUMPS
    return (a | c) & able > (b | d) & able


@inlined
def _sure_trumps(ours: int, theirs: int, sweep: int) -> int:
    """Trumps above all of the other team's win their points whenever they are played."""
    masters = ours & TRUMPS & (-1 << (highest(theirs) + 1))
    total = 0
    while masters:
        total += _WORTH[sweep | lowest(masters)]
        masters &= masters - 1
    return total


@inlined
def _rule_out(
    card: int, todo: int, others: int, shortfall: int, won: bool, lost: bool, sweep: int
) -> tuple[int, int]:
    """`card` fell short of its player's aim. Drop the cards touching it that must fall short too.

    Swapping two touching cards changes no trick's winner, so it gains at most their difference in
    points; and nothing, if it keeps points from a trick that is surely `won` or adds them to one
    surely `lost`. Returns what is left to try, and the most that a dropped card could gain.
    """
    todo ^= 1 << card
    near = touching(card, todo, others)
    most = 0
    while near:
        other = lowest(near)
        near &= near - 1
        more = _WORTH[sweep | other] - _WORTH[sweep | card]
        gain = max(0 if lost else more, 0 if won else -more)
        if gain < shortfall:
            todo ^= 1 << other
            most = max(most, gain)
    return todo, most


@compiled("int64(int64[::1], int64, int64, int64, int64, int64, int64, int64, int64)")
def search(
    table: Numbers, a: int, b: int, c: int, d: int, left: int, need: int, forced: int, mode: int
) -> int:
    """Can the leader's team win `need` of the `left` points? Hands come in order from the leader.

    A result of `need` or more is a lower bound of the true value; any other is an upper bound.
    A seat that holds a card of `forced` must play it now: so a search can start in mid-trick.
    """
    sweep, undertrump = mode & SWEEP, mode & UNDERTRUMP
    if not a & (a - 1):
        return left if _last_trick(a, b, c, d) else 0
    low = _sure_trumps(a | c, b | d, sweep)
    high = left - _sure_trumps(b | d, a | c, sweep)
    if low >= need:
        return low
    if high < need:
        return high
    live = a | b | c | d
    shape = bucket = 0
    lead = NO_LEAD
    if not forced:
        shape = shape_of(a, b, c, live)
        bucket = bucket_of(shape, live)
        known_low, known_high, lead = recall(table, bucket, shape, live, sweep >> 5)
        low, high = max(low, known_low), min(high, known_high)
        if low >= need:
            return low
        if high < need:
            return high
    table[NODES] += 1

    value1, todo1 = -1, a & forced or a
    card1 = nth(a, lead) if lead != NO_LEAD else pick_lead(todo1, a, b, c, d)
    while True:
        led = suit_of(card1)
        able2, able3, able4 = contenders(b, led), contenders(c, led), contenders(d, led)
        value2, todo2 = 999, b & forced or legal(b, led, card1, False, undertrump)
        while todo2:
            card2 = pick_reply(todo2, b, a | c, led, card1, able4, 1 << card1 | able3)
            best2 = better(card1, card2, led)
            ours2 = (best2 == card1) << best2
            theirs2 = (best2 != card1) << best2
            value3, todo3 = -1, c & forced or legal(c, led, best2, best2 == card1, undertrump)
            while todo3:
                card3 = pick_reply(todo3, c, b | d, led, best2, ours2, theirs2 | able4)
                best3 = better(best2, card3, led)
                theirs3 = (best3 == card2) << best3
                ours3 = (best3 != card2) << best3
                points3 = _WORTH[sweep | card1] + _WORTH[sweep | card2] + _WORTH[sweep | card3]
                a1, b1, c1 = a ^ 1 << card1, b ^ 1 << card2, c ^ 1 << card3
                value4, todo4 = 999, d & forced or legal(d, led, best3, best3 == card2, undertrump)
                while todo4:
                    card4 = pick_reply(todo4, d, a1 | c1, led, best3, theirs3, ours3)
                    best = better(best3, card4, led)
                    points = points3 + _WORTH[sweep | card4]
                    d1, rest = d ^ 1 << card4, left - points
                    won = best in (card1, card3)
                    if best == card1:
                        w, x, y, z = a1, b1, c1, d1
                    elif best == card2:
                        w, x, y, z = b1, c1, d1, a1
                    elif best == card3:
                        w, x, y, z = c1, d1, a1, b1
                    else:
                        w, x, y, z = d1, a1, b1, c1
                    aim = need - points if won else rest - need + 1
                    found = search(table, w, x, y, z, rest, aim, int64(0), mode)
                    value = points + found if won else rest - found
                    if value < need:
                        value4 = value
                        break
                    others = a1 | b1 | c1 | 1 << best3
                    todo4, gain = _rule_out(
                        card4, todo4, others, value - need + 1, not won, won, sweep
                    )
                    value4 = min(value4, value - gain)
                if value4 >= need:
                    value3 = value4
                    break
                others = a1 | b1 | d | 1 << best2
                todo3, gain = _rule_out(
                    card3, todo3, others, need - value4, ours3 > able4, theirs3 != 0, sweep
                )
                value3 = max(value3, value4 + gain)
            if value3 < need:
                value2 = value3
                break
            won, lost = theirs2 > able3, ours2 > able4
            todo2, gain = _rule_out(card2, todo2, a | c | d, value3 - need + 1, won, lost, sweep)
            value2 = min(value2, value3 - gain)
        if value2 >= need:
            low = value1 = value2
            lead = count(a & (1 << card1) - 1)
            break
        won = 1 << card1 > able2 | able4
        todo1, gain = _rule_out(card1, todo1, b | c | d, need - value2, won, False, sweep)
        value1 = max(value1, value2 + gain)
        if not todo1:
            high = value1
            break
        card1 = pick_lead(todo1, a, b, c, d)
    if not forced:
        remember(table, bucket, shape, live, sweep >> 5, low, high, lead)
    return value1
