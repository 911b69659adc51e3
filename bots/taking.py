"""When a club player takes in classic Belote."""

from typing import Final

from belote_hub.bots.convention import appraise, opponents_lead
from belote_hub.rules import View
from belote_hub.rules.cards import SUITS, Card, Move, Suit
from belote_hub.rules.notation import PASS, trump_named

_TRUMP_WORTH: Final = {"J": 30, "9": 20, "A": 13, "T": 11, "K": 9, "Q": 9, "8": 8, "7": 8}
ENOUGH_TO_TAKE: Final = 48
ENOUGH_WITHOUT_A_SUIT: Final = 80
"""No-trump and all-trump are judged as they are in Coinche, and this is an opening there."""
ENOUGH_OVER_A_PARTNER: Final = 100


def hand_worth(cards: tuple[Card, ...], trump: Suit) -> int:
    """A hand's worth for taking: its trumps, belote, side aces and the tens that they guard."""
    worth = sum(_TRUMP_WORTH[card[0]] for card in cards if card[1] == trump)
    worth += 10 * ("K" + trump in cards and "Q" + trump in cards)
    for rank, suit in ((card[0], card[1]) for card in cards if card[1] != trump):
        if rank == "A":
            worth += 10
        elif rank == "T":
            worth += 6 if "A" + suit in cards else 2
    return worth


def say(view: View) -> Move:
    """The take that has most to spare, if it has enough or the seat may not pass."""
    cards = (*view.hand, view.upcard)
    over_partner = view.terms is not None and not opponents_lead(view)

    def to_spare(take: Move) -> int:
        trump = trump_named(take)
        assert trump is not None
        if trump in SUITS:
            return hand_worth(cards, trump) - ENOUGH_TO_TAKE
        enough = ENOUGH_OVER_A_PARTNER if over_partner else ENOUGH_WITHOUT_A_SUIT
        return appraise(cards, trump).worth - enough

    spare, take = max((to_spare(move), move) for move in view.legal if move != PASS)
    return take if spare >= 0 or PASS not in view.legal else PASS
