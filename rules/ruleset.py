"""The parts that make a game, and the one place where the options choose them.

A part is any module or object with the functions of its protocol.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from belote_hub.rules import bidding, dealing, declarations, scoring, tricks
from belote_hub.rules.cards import Card, Deck, Hands, Move, Suit
from belote_hub.rules.contract import Contract, Terms
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.options import Options
from belote_hub.rules.scoring import Score
from belote_hub.rules.seats import Pair, Seat
from belote_hub.rules.tricks import Trick


class Dealing(Protocol):
    """Who gets which cards, before the auction and after it, and which, if any, lie face up."""

    def face_up(self, deck: Deck) -> tuple[Card, ...]: ...
    def first_hands(self, deck: Deck, dealer: Seat) -> Hands: ...
    def full_hands(self, deck: Deck, dealer: Seat, taker: Seat) -> Hands: ...


class Auction(Protocol):
    """What seats may say, in turn from the dealer's right until no bid is legal, and who won."""

    def legal_bids(
        self, options: Options, deck: Deck, bids: Sequence[Move]
    ) -> tuple[Move, ...]: ...
    def refuse_bid(
        self, options: Options, deck: Deck, bids: Sequence[Move], move: Move
    ) -> IllegalMove: ...
    def terms(self, bids: Sequence[Move]) -> Terms | None: ...


class Declaring(Protocol):
    """What a hand declares, whose declarations score, and which suits can make a belote."""

    def declared_by(
        self, seat: Seat, hand: Sequence[Card], trump: Suit
    ) -> tuple[Declaration, ...]: ...
    def scoring_declarations(
        self, declarations: Sequence[Declaration], trump: Suit
    ) -> tuple[Declaration, ...]: ...
    def belote_suits(self, trump: Suit) -> Sequence[Suit]: ...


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
    """What a deal that was played out adds to the score sheet."""

    def score_contract(
        self,
        options: Options,
        terms: Terms,
        contract: Contract,
        tricks: Sequence[Trick],
        totals: Pair,
        held: int,
    ) -> Score:
        """The deal's row. Of the declarations, `contract` has only those that score."""


@dataclass(frozen=True, slots=True)
class Ruleset:
    dealing: Dealing
    auction: Auction
    declaring: Declaring
    tricks: TrickRule
    scoring: Scoring


_CLASSIC = Ruleset(dealing, bidding, declarations, tricks, scoring)


def ruleset_of(options: Options) -> Ruleset:
    """The ruleset that these options choose. Every move calls this, so it never builds one."""
    return _CLASSIC
