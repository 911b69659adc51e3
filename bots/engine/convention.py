"""The bidding convention on bitboards: what a hand would say, and how well it fits what was said.

Its figures come from `bots/convention.py`, and a test holds the two to the same bids.
"""

from itertools import product
from typing import Final

import numpy as np

from belote_hub.bots import convention
from belote_hub.bots.convention import HIGHEST, STEP, STRETCH, appraise
from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine.auction import DOUBLE, PASS
from belote_hub.bots.engine.bitboards import EACH_SUIT, NO_TRUMP, Numbers, count, kind_of
from belote_hub.bots.engine.compiler import called, inlined
from belote_hub.rules import DECK, strength
from belote_hub.rules.cards import SUITS
from belote_hub.rules.coinche.auction import LOWEST_BID

_ACES, _TENS, _KINGS, _JACKS, _NINES = (EACH_SUIT << strength(rank + "S", None) for rank in "ATKJ9")
# By the holding in trumps, and the number of side aces.
_WITH_A_SUIT: Final = np.array(
    [
        appraise([*(c for c in DECK[:8] if byte >> strength(c, None) & 1), *aces], "S")
        for byte in range(256)
        for aces in (["AH", "AD", "AC"][:n] for n in range(4))
    ]
)
# By the number of best cards, of second cards beside them, and of belotes.
_WITHOUT_A_SUIT: Final = np.array(
    [
        appraise(
            [r + s for r, n in zip("J9KQ", (*ns, ns[2]), strict=True) for s in SUITS[:n]], "AT"
        )
        for ns in product(range(5), repeat=3)
    ]
)
_bounds = inlined(convention.bounds)
_should_double = inlined(convention.should_double)


@inlined
def appraisal(hand: int, trump: int) -> tuple[int, int, int, int]:
    """`convention.appraise`."""
    if kind_of(trump) == NO_TRUMP:
        row = _WITHOUT_A_SUIT[25 * count(hand & _ACES) + 5 * count(hand & hand << 1 & _ACES)]
    elif kind_of(trump):
        backed, belotes = count(hand & hand << 1 & _JACKS), count(hand & hand << 1 & _KINGS)
        row = _WITHOUT_A_SUIT[25 * count(hand & _JACKS) + 5 * backed + belotes]
    else:
        aces = count(hand & _ACES & ~(255 << 8 * trump))
        row = _WITH_A_SUIT[4 * (hand >> 8 * trump & 255) + aces]
    return row[0], row[1], row[2], row[3]


@called
def _option(auction: Numbers, hand: int, trump: int) -> tuple[int, int]:
    """The `natural` bid and the `limit` of a `convention.Option`."""
    seat, standing = auction[au.TURN], auction[au.VALUE]
    mine, partners = au.first_bid(auction, seat, trump), au.first_bid(auction, seat ^ 2, trump)
    theirs = au.first_bid(auction, seat ^ 1, trump) | au.first_bid(auction, seat ^ 3, trump)
    if theirs and not (mine or partners):
        return 0, 0
    worth, opening, support, _ = appraisal(hand, trump)
    value, limit = _bounds(worth, opening, support, mine, partners)
    value, limit = min(value, HIGHEST), min(limit, HIGHEST)
    if au.opponents_lead(auction):
        value = max(value, standing + STEP)
    return value if standing < value <= limit else 0, limit


@called
def usual_bid(auction: Numbers, hand: int) -> int:
    """`convention.say`."""
    if auction[au.MULTIPLIER] > 1:
        return PASS
    defence = appraisal(hand, auction[au.TRUMP])[3]
    if au.opponents_lead(auction) and _should_double(auction[au.VALUE], defence):
        return DOUBLE
    bid, best = PASS, 0
    for trump in range(auction[au.OFFERED]):
        value, limit = _option(auction, hand, trump)
        rank = 2 * limit + (au.first_bid(auction, auction[au.TURN] ^ 2, trump) != 0)
        if value and rank > best:
            bid, best = 8 * value + trump, rank
    return bid


@inlined
def _fit_of_a_pass(auction: Numbers, hand: int, usual: int) -> float:
    """Many would not double, or stretch to outbid; few keep quiet with a sound bid."""
    if usual == DOUBLE:
        return 0.6
    stretch = STEP if au.first_bid(auction, auction[au.TURN] ^ 2, usual & 7) else STRETCH
    stretched = usual >> 3 > _option(auction, hand, usual & 7)[1] - stretch
    return 0.6 if stretched else 0.2 if auction[au.HOLDER] != au.NOBODY else 0.08


@inlined
def _fit_of_a_bid(auction: Numbers, hand: int, value: int, trump: int) -> float:
    natural, limit = _option(auction, hand, trump)
    if value == natural:
        return 0.5
    # Whatever system a person bids by, they name a trump in which they have length or high cards.
    if kind_of(trump):
        cards = appraisal(hand, trump)[3]
    else:
        held = hand & 255 << 8 * trump
        cards = count(held) + 2 * count(held & _JACKS) + count(held & _NINES)
    jump = 1 + (value - max(auction[au.VALUE] + STEP, LOWEST_BID)) // STEP
    any_system = 0.001 * (0.3 + cards * cards) / (jump * jump)
    if not limit:
        return float(any_system)
    steps = (value - (natural or limit)) / STEP
    if steps <= 0:
        return float(0.3 / max(1.0, -steps))
    again = au.first_bid(auction, auction[au.TURN], trump) != 0
    return float(any_system + (0.3 if again else 0.08) / (steps * steps * steps))


@called
def bid_fit(auction: Numbers, hand: int, bid: int) -> float:
    """How likely this hand was to say this, where 1 is the convention's own word. It is never 0."""
    usual = usual_bid(auction, hand)
    if bid == usual or auction[au.MULTIPLIER] > 1:
        return 1.0
    if bid == PASS:
        return _fit_of_a_pass(auction, hand, usual)
    if bid == DOUBLE:
        tricks = min(appraisal(hand, auction[au.TRUMP])[3] + 1, 5)
        return tricks * tricks * tricks / 125
    return _fit_of_a_bid(auction, hand, bid >> 3, bid & 7)
