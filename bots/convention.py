"""The bots' bidding convention for Coinche: what a hand is worth, and what a bid promises.

`basic` bids it to the letter. The expert promises no more than it does, and reads the others by it.
How to play and docs/bots.md tell it to people, so change them with it.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from belote_hub.rules import View
from belote_hub.rules.cards import ALL_TRUMP, SUITS, Card, Move, Trump
from belote_hub.rules.coinche.auction import LOWEST_BID, trumps
from belote_hub.rules.notation import DOUBLE, PASS, bid, trump_named, value_named
from belote_hub.rules.seats import SEATS, partner_of, right_of

STEP: Final = 10
HIGHEST: Final = 160
"""The convention never bids above this."""
STRETCH: Final = 20
"""How far beyond its worth a hand may go to outbid an opponent."""
TO_DOUBLE: Final = 160
"""Double when the opponents' bid, and 10 for each of our sure tricks, come to this."""


class Appraisal(NamedTuple):
    """What a hand is worth with one trump."""

    worth: int
    """What it can bid alone, or 0 if that is less than 80."""
    opening: int
    """The first bid that describes it, or 0."""
    support: int
    """What it adds to a partner's bid."""
    defence: int
    """The tricks that it should win against an opponent's contract."""


def appraise(hand: Sequence[Card], trump: Trump) -> Appraisal:
    return _with_a_suit(hand, trump) if trump in SUITS else _without_a_suit(hand, trump)


def _with_a_suit(hand: Sequence[Card], trump: Trump) -> Appraisal:
    held = {card[0] for card in hand if card[1] == trump}
    jack, nine, belote = "J" in held, "9" in held, {"K", "Q"} <= held
    aces = sum(card[0] == "A" and card[1] != trump for card in hand)
    worth = 0
    if len(held) >= 3 and (jack or nine):
        worth = (90 if jack and nine else 80 if jack else 70) + 10 * (aces + len(held) - 3 + belote)
    support = 20 * jack + 10 * (nine + aces + belote) - 10 * (len(held) < 2)
    defence = 2 * jack + (nine and len(held) >= 2) + max(0, len(held) - 2) + aces
    return _appraisal(worth, jack and nine, support, defence)


def _without_a_suit(hand: Sequence[Card], trump: Trump) -> Appraisal:
    """Aces and tens in no-trump, and jacks and nines in all-trump, count alike."""
    best, second = "J9" if trump == ALL_TRUMP else "AT"
    tops = sum(best + suit in hand for suit in SUITS)
    backed = sum(best + suit in hand and second + suit in hand for suit in SUITS)
    belotes = sum("K" + suit in hand and "Q" + suit in hand for suit in SUITS)
    extras = backed + (belotes if trump == ALL_TRUMP else 0)
    worth = 30 + 20 * tops + 10 * extras if tops >= 2 else 0
    return _appraisal(worth, tops >= 3, 10 * (tops + extras), 2 * tops + backed)


def _appraisal(worth: int, strong: bool, support: int, defence: int) -> Appraisal:
    if worth < LOWEST_BID:
        return Appraisal(0, 0, max(0, support), defence)
    opening = max(90, worth - 10) if strong else LOWEST_BID
    return Appraisal(worth, opening, max(0, support), defence)


def bounds(worth: int, opening: int, support: int, mine: int, partners: int) -> tuple[int, int]:
    """What a seat has yet to say in a trump, or 0; and the most that it bids over an opponent.

    `mine` and `partners` are each one's first bid in that trump, or 0. The engine compiles this
    function, so it has whole numbers only.
    """
    # A partner's bid may have been stretched already, so what is built on it gets one step only.
    stretch = STEP if partners else STRETCH
    if partners and not 0 < mine < partners:
        raised = partners + support if support else 0
        return 0 if mine else raised, raised and raised + stretch
    if mine:
        return 0, max(worth, mine - STRETCH) + max(0, partners - mine) + stretch
    return opening, worth and worth + stretch


def should_double(value: int, defence: int) -> bool:
    """However high the bid, it takes three sure tricks. The engine compiles this too."""
    return defence >= 3 and value + 10 * defence >= TO_DOUBLE


class Option(NamedTuple):
    """What the convention lets a seat say in one trump."""

    trump: Trump
    natural: int
    """The bid that it makes if it chooses this trump, or 0 if it has none to make."""
    limit: int
    mine: int
    partners: int

    @property
    def is_stretched(self) -> bool:
        """Whether `natural` is more than the cards are worth."""
        return self.natural > self.limit - (STEP if self.partners else STRETCH)


def options(view: View) -> Iterator[Option]:
    """An option for each trump, except a suit that only the opponents have named."""
    assert view.seat is not None
    first = {(seat, trump): 0 for seat in SEATS for trump in trumps(view.options)}
    for place, move in reversed(list(enumerate(view.bids, 1))):
        if named := trump_named(move):
            first[right_of(view.dealer, place), named] = value_named(move)
    standing = view.terms.value if view.terms else 0
    for trump in trumps(view.options):
        mine, partners = first[view.seat, trump], first[partner_of(view.seat), trump]
        theirs = first[right_of(view.seat), trump] or first[right_of(view.seat, 3), trump]
        if theirs and not (mine or partners):
            continue
        worth, opening, support, _ = appraise(view.hand, trump)
        value, limit = (min(n, HIGHEST) for n in bounds(worth, opening, support, mine, partners))
        if opponents_lead(view):
            value = max(value, standing + STEP)
        yield Option(trump, value if standing < value <= limit else 0, limit, mine, partners)


def opponents_lead(view: View) -> bool:
    """Whether the highest bid so far is an opponent's."""
    return view.terms is not None and (len(view.bids) - view.terms.place) % 2 == 1


def say(view: View) -> Move:
    """The convention's bid, double or pass. It never redoubles."""
    terms = view.terms
    if terms and terms.multiplier > 1:
        return PASS
    if (
        terms
        and opponents_lead(view)
        and should_double(terms.value, appraise(view.hand, terms.trump).defence)
    ):
        return DOUBLE
    possible = [option for option in options(view) if option.natural]
    if not possible:
        return PASS
    best = max(possible, key=lambda option: (option.limit, option.partners > 0))
    return bid(best.natural, best.trump)
