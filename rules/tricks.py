"""Who wins a trick, and what may be played to it."""

from collections.abc import Sequence
from typing import NamedTuple

from belote_hub.rules.cards import (
    ALL_TRUMP,
    DECK,
    SUIT_NAMES,
    SUITS,
    TRUMP_NAMES,
    TRUMPS,
    Card,
    Suit,
    Trump,
    points,
    strength,
)
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.seats import Seat, right_of


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...]
    """The four cards, in the order played."""
    winner: Seat
    points: int
    """The points of its cards alone, without the last trick's bonus."""


def _power(card: Card, led: Suit, trump: Trump) -> int:
    if card[1] == trump:
        return 9 + strength(card, trump)
    return 1 + strength(card, trump) if card[1] == led else 0


_POWER = {
    trump: {led: {card: _power(card, led, trump) for card in DECK} for led in SUITS}
    for trump in TRUMPS
}
_POINTS = {trump: {card: points(card, trump) for card in DECK} for trump in TRUMPS}


def winning_card(trick: Sequence[Card], trump: Trump) -> Card:
    """The card that wins: the highest trump, else the highest card of the suit led."""
    best = trick[0]
    power = _POWER[trump][best[1]]
    # Nearly every move calls this, and the loop takes half the time of `max` with a key.
    for card in trick:
        if power[card] > power[best]:
            best = card
    return best


def gather(leader: Seat, cards: tuple[Card, ...], trump: Trump) -> Trick:
    winner = right_of(leader, cards.index(winning_card(cards, trump)))
    worth, (a, b, c, d) = _POINTS[trump], cards
    return Trick(leader, cards, winner, worth[a] + worth[b] + worth[c] + worth[d])


def legal_cards(
    hand: Sequence[Card], trick: Sequence[Card], trump: Trump, *, undertrump: bool = True
) -> tuple[Card, ...]:
    """The cards of `hand` that may be played to `trick`, in the hand's order."""
    if not trick:
        return tuple(hand)
    led = trick[0][1]
    if led != trump and (following := [card for card in hand if card[1] == led]):
        if trump != ALL_TRUMP:
            return tuple(following)
        power, best = _POWER[trump][led], winning_card(trick, trump)
        return tuple([card for card in following if power[card] > power[best]] or following)
    trumps = [card for card in hand if card[1] == trump]
    if not trumps:
        return tuple(hand)
    best = winning_card(trick, trump)
    partner_is_winning = len(trick) >= 2 and trick[-2] == best
    if partner_is_winning and led != trump:
        return tuple(hand)
    power = _POWER[trump][led]
    if higher := [card for card in trumps if power[card] > power[best]]:
        return tuple(higher)
    return tuple(trumps if led == trump or undertrump else hand)


def broken_rules(
    hand: Sequence[Card], legal: Sequence[Card], trick: Sequence[Card], trump: Trump
) -> dict[Card, str]:
    """For each card of `hand` outside `legal`, the name of the rule that forbids it."""
    allowed = legal[0]
    if allowed[1] == trick[0][1]:
        rule = "follow_suit"
    else:
        rule = "must_trump" if winning_card([*trick, allowed], trump) == allowed else "undertrump"
    broken = {}
    for card in hand:
        if card not in legal:
            broken[card] = "overtrump" if card[1] == allowed[1] else rule
    return broken


def refuse_card(rule: str, trick: Sequence[Card], trump: Trump) -> IllegalMove:
    led, trumps = SUIT_NAMES[trick[0][1]], TRUMP_NAMES[trump]
    if (rule, trump) == ("overtrump", ALL_TRUMP):
        return IllegalMove(rule, f"In all-trump you must beat the best of the {led} on the table")
    sentences = {
        "follow_suit": f"You must follow {led}",
        "overtrump": "You must play a higher trump than the best one on the table",
        "must_trump": f"You have no {led} and an opponent is winning: play a trump ({trumps})",
        "undertrump": f"You have no {led}: play a trump ({trumps}), even though it cannot win",
    }
    return IllegalMove(rule, sentences[rule])
