"""Which card the search tries first. The weights change its speed, and never its result."""

from typing import Final

from belote_hub.bots.engine.bitboards import (
    POINTS,
    better,
    contenders,
    count,
    highest,
    lowest,
    suit_of,
    trumps_of,
)
from belote_hub.bots.engine.compiler import inlined

_LEAD_WINS: Final = 136
_LEAD_WINS_ITSELF: Final = 30
_LEAD_POINTS_WON: Final = 4
_LEAD_POINTS_LOST: Final = -5
_LEAD_CATCH: Final = 5
_LEAD_GIFT: Final = 5
_LEAD_REPLIES: Final = -41
_LEAD_TRUMP: Final = 30
_LEAD_IDLE_TRUMP: Final = -112
_LEAD_FORCES_RUFF: Final = -24
_LEAD_PARTNER_RUFFS: Final = 52
_LEAD_LENGTH: Final = -13
_LEAD_NEXT_HAS_MASTER: Final = 38
_LEAD_MASTER_TRUMP: Final = -85
_LEAD_PARTNER_TRUMPS: Final = -68

_WINS: Final = 258
_POINTS_WON: Final = 7
_POINTS_LOST: Final = -18
_RANK: Final = 4
_TRUMP_SPENT: Final = -118
_MASTER_TRUMP_SPENT: Final = -97
_MASTER_THROWN: Final = -137
_TAKES_OVER: Final = 16
_PUSHES: Final = 26
_VOIDS: Final = 98
_UNGUARDS: Final = -37
_THROWN_LENGTH: Final = -4


@inlined
def pick_lead(todo: int, hand: int, second: int, partner: int, fourth: int, kind: int) -> int:
    chosen, trumps, first = -1 << 30, trumps_of(kind), 32 * kind
    while todo:
        led = suit_of(lowest(todo))
        cards = todo & led
        todo ^= cards
        replies2, replies4 = contenders(second, led, trumps), contenders(fourth, led, trumps)
        threat, backing = replies2 | replies4, contenders(partner, led, trumps)
        base = _LEAD_REPLIES * (count(replies2 or second) + count(replies4 or fourth))
        base += _LEAD_LENGTH * count(hand & led)
        if led == trumps:
            base += _LEAD_TRUMP if threat else _LEAD_IDLE_TRUMP
            base += _LEAD_PARTNER_TRUMPS * (backing != 0)
        else:
            base += _LEAD_FORCES_RUFF * (threat & trumps != 0)
            base += _LEAD_PARTNER_RUFFS * (backing & trumps != 0)
        base += _LEAD_NEXT_HAS_MASTER * (replies2 > replies4 | backing | cards)
        catch = _cheapest(second & led, first) + _cheapest(fourth & led, first)
        gift = _cheapest(partner & led, first)
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if 1 << card | backing > threat:
                score = _LEAD_WINS + _LEAD_POINTS_WON * POINTS[first + card] + _LEAD_CATCH * catch
                if 1 << card > threat:
                    score += _LEAD_WINS_ITSELF + _LEAD_MASTER_TRUMP * (led == trumps)
            else:
                score = _LEAD_POINTS_LOST * POINTS[first + card] + _LEAD_GIFT * gift
            chosen = max(chosen, (base + score) << 5 | card)
    return chosen & 31


@inlined
def _cheapest(cards: int, first: int) -> int:
    return int(POINTS[first + lowest(cards)]) if cards else 0


@inlined
def pick_reply(
    todo: int, hand: int, theirs: int, led: int, best: int, ours: int, threat: int, kind: int
) -> int:
    """`ours` and `threat` are each team's other cards that could win the trick."""
    if not todo & (todo - 1):
        return lowest(todo)
    chosen, trumps, first = -1 << 30, trumps_of(kind), 32 * kind
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        suit = suit_of(card)
        takes_over = better(best, card, led, trumps) == card
        score = _RANK * (card & 7)
        if takes_over << card | ours > threat:
            score += _WINS + _POINTS_WON * POINTS[first + card] + _TAKES_OVER * takes_over
        else:
            score += _POINTS_LOST * POINTS[first + card] + _PUSHES * takes_over
        master = 1 << card > theirs & suit
        if suit == trumps:
            score += _TRUMP_SPENT + _MASTER_TRUMP_SPENT * master * POINTS[first + card] // 10
        elif suit != led:
            length = count(hand & suit)
            score += _MASTER_THROWN * master + _THROWN_LENGTH * length
            score += _VOIDS * (length == 1 and hand & trumps != 0)
            score += _UNGUARDS * (length == 2 and highest(hand & suit) == (card & 24) + 6 != card)
        chosen = max(chosen, score << 5 | card)
    return chosen & 31
