"""Alpha-beta with a null window, one whole trick to a call."""

from typing import Final

import numpy as np

from belote_hub.bots.engine.bitboards import (
    POINTS,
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
    trumps_of,
)
from belote_hub.bots.engine.compiler import compiled, inlined, int64
from belote_hub.bots.engine.ordering import pick_lead, pick_reply
from belote_hub.bots.engine.transpositions import (
    NO_LEAD,
    NODES,
    SWEEP,
    bucket_of,
    recall,
    remember,
    shape_of,
)

UNDERTRUMP: Final = 8
"""A search's `mode` is the kind of contract, plus this and `SWEEP` where they apply."""
_SWEEP_WORTH: Final = len(POINTS)
_WORTH: Final = np.concatenate([POINTS, np.ones(32, np.int64)])
"""For a sweep each card counts 1 and the last trick nothing: to win everything is then a capot."""


@inlined
def _last_trick(a: int, b: int, c: int, d: int, trumps: int) -> bool:
    """Whether the leader's team wins it."""
    able = suit_of(lowest(a)) | trumps
    return (a | c) & able > (b | d) & able


@inlined
def _worth_of(cards: int, scale: int) -> int:
    total = 0
    while cards:
        total += _WORTH[scale | lowest(cards)]
        cards &= cards - 1
    return total


@inlined
def _masters(ours: int, theirs: int, suit: int) -> int:
    return ours & suit & (-1 << (highest(theirs & suit) + 1))


@inlined
def _rule_out(
    card: int, todo: int, others: int, shortfall: int, won: bool, lost: bool, scale: int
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
        more = _WORTH[scale | other] - _WORTH[scale | card]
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
    kind, game, undertrump = mode & 3, mode & ~UNDERTRUMP, mode & UNDERTRUMP
    trumps, scale = trumps_of(kind), _SWEEP_WORTH if mode & SWEEP else 32 * kind
    if not a & (a - 1):
        return left if _last_trick(a, b, c, d, trumps) else 0
    # Trumps above all of the other team's win their points whenever they are played.
    sure = _masters(a | c, b | d, trumps)
    if kind and not forced:
        # With nobody to ruff, so do the masters of the seat on lead.
        for shift in range(0, 32, 8):
            sure |= _masters(a, b | c | d, 255 << shift)
        if sure == a:
            return left
    low = _worth_of(sure, scale)
    high = left - _worth_of(_masters(b | d, a | c, trumps), scale)
    if low >= need:
        return low
    if high < need:
        return high
    live = a | b | c | d
    shape = bucket = 0
    lead = NO_LEAD
    if not forced:
        shape = shape_of(a, b, c, live)
        bucket = bucket_of(table, shape, live)
        known_low, known_high, lead = recall(table, bucket, shape, live, game)
        low, high = max(low, known_low), min(high, known_high)
        if low >= need:
            return low
        if high < need:
            return high
    table[NODES] += 1

    value1, todo1 = -1, a & forced or a
    card1 = nth(a, lead) if lead != NO_LEAD else pick_lead(todo1, a, b, c, d, kind)
    while True:
        led = suit_of(card1)
        able2, able3 = contenders(b, led, trumps), contenders(c, led, trumps)
        able4 = contenders(d, led, trumps)
        value2, todo2 = 999, b & forced or legal(b, led, card1, False, undertrump, kind)
        while todo2:
            card2 = pick_reply(todo2, b, a | c, led, card1, able4, 1 << card1 | able3, kind)
            best2 = better(card1, card2, led, trumps)
            ours2 = (best2 == card1) << best2
            theirs2 = (best2 != card1) << best2
            value3, todo3 = -1, c & forced or legal(c, led, best2, best2 == card1, undertrump, kind)
            while todo3:
                card3 = pick_reply(todo3, c, b | d, led, best2, ours2, theirs2 | able4, kind)
                best3 = better(best2, card3, led, trumps)
                theirs3 = (best3 == card2) << best3
                ours3 = (best3 != card2) << best3
                points3 = _WORTH[scale | card1] + _WORTH[scale | card2] + _WORTH[scale | card3]
                a1, b1, c1 = a ^ 1 << card1, b ^ 1 << card2, c ^ 1 << card3
                value4, todo4 = (
                    999,
                    d & forced or legal(d, led, best3, best3 == card2, undertrump, kind),
                )
                while todo4:
                    card4 = pick_reply(todo4, d, a1 | c1, led, best3, theirs3, ours3, kind)
                    best = better(best3, card4, led, trumps)
                    points = points3 + _WORTH[scale | card4]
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
                        card4, todo4, others, value - need + 1, not won, won, scale
                    )
                    value4 = min(value4, value - gain)
                if value4 >= need:
                    value3 = value4
                    break
                others = a1 | b1 | d | 1 << best2
                todo3, gain = _rule_out(
                    card3, todo3, others, need - value4, ours3 > able4, theirs3 != 0, scale
                )
                value3 = max(value3, value4 + gain)
            if value3 < need:
                value2 = value3
                break
            won, lost = theirs2 > able3, ours2 > able4
            todo2, gain = _rule_out(card2, todo2, a | c | d, value3 - need + 1, won, lost, scale)
            value2 = min(value2, value3 - gain)
        if value2 >= need:
            low = value1 = value2
            lead = count(a & (1 << card1) - 1)
            break
        won = 1 << card1 > able2 | able4
        todo1, gain = _rule_out(card1, todo1, b | c | d, need - value2, won, False, scale)
        value1 = max(value1, value2 + gain)
        if not todo1:
            high = value1
            break
        card1 = pick_lead(todo1, a, b, c, d, kind)
    if not forced:
        remember(table, bucket, shape, live, game, low, high, lead)
    return value1
