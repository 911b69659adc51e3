"""The four parts that make a game, and the one place where the options choose them.

A part is any module or object with the functions of its protocol.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from belote_hub.rules import bidding, dealing, scoring, tricks
from belote_hub.rules.cards import Card, Move, Suit
from belote_hub.rules.dealing import Hands
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.options import Options
from belote_hub.rules.scoring import FinishedDeal, Score
from belote_hub.rules.seats import Pair, Seat
from belote_hub.rules.tricks import Trick


class Dealing(Protocol):
    """Who gets which cards of the deck, before the auction and after it."""

    def turned_card(self, deck: tuple[Card, ...]) -> Card: ...
    def first_hands(self, deck: tuple[Card, ...], dealer: Seat) -> Hands: ...
    def full_hands(self, deck: tuple[Card, ...], dealer: Seat, taker: Seat) -> Hands: ...


class Auction(Protocol):
    """Seats speak in turn from the dealer's right, until no bid is legal."""

    def legal_bids(self, upcard: Card, bids: Sequence[Move]) -> tuple[Move, ...]: ...
    def winning_bid(self, bids: Sequence[Move]) -> tuple[int, Suit] | None: ...
    def refuse_bid(self, upcard: Card, bids: Sequence[Move], move: Move) -> IllegalMove: ...


class TrickRule(Protocol):
    """What may be played to a trick, who wins it, and what it is worth."""

    def legal_cards(
        self, hand: Sequence[Card], trick: Sequence[Card], trump: Suit, *, undertrump: bool
    ) -> tuple[Card, ...]: ...
    def broken_rules(
        self, hand: Sequence[Card], legal: Sequence[Card], trick: Sequence[Card], trump: Suit
    ) -> dict[Card, str]: ...
    def refuse_card(self, rule: str, trick: Sequence[Card], trump: Suit) -> IllegalMove: ...
    def gather(self, leader: Seat, cards: tuple[Card, ...], trump: Suit) -> Trick: ...


class Scoring(Protocol):
    """What a finished deal adds to the score sheet."""

    def score_deal(self, deal: FinishedDeal, totals: Pair, held: int) -> Score: ...


@dataclass(frozen=True, slots=True)
class Ruleset:
    dealing: Dealing
    auction: Auction
    tricks: TrickRule
    scoring: Scoring


_CLASSIC = Ruleset(dealing, bidding, tricks, scoring)


def ruleset_of(options: Options) -> Ruleset:
    """Called for every move, so it picks a ruleset and never builds one."""
    return _CLASSIC
