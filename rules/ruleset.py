"""The parts that make a game, and the one place where the options choose them.

A part is any module or object with the functions of its protocol.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from belote_hub.rules import bidding, dealing, declarations, scoring, tricks
from belote_hub.rules.cards import Card, Deck, Hands, Move, Suit, Trump
from belote_hub.rules.coinche import auction as coinche_auction
from belote_hub.rules.coinche import dealing as coinche_dealing
from belote_hub.rules.coinche import scoring as coinche_scoring
from belote_hub.rules.contract import Terms
from belote_hub.rules.counting import Account, Count
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.errors import IllegalMove
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Seat, Team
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
        self, seat: Seat, hand: Sequence[Card], trump: Trump
    ) -> tuple[Declaration, ...]: ...
    def scoring_declarations(
        self, declarations: Sequence[Declaration], trump: Trump
    ) -> tuple[Declaration, ...]: ...
    def belote_suits(self, trump: Trump) -> Sequence[Suit]: ...


class TrickRule(Protocol):
    """What may be played to a trick, who wins it, and what it is worth."""

    def legal_cards(
        self, hand: Sequence[Card], trick: Sequence[Card], trump: Trump, *, undertrump: bool
    ) -> tuple[Card, ...]: ...
    def broken_rules(
        self, hand: Sequence[Card], legal: Sequence[Card], trick: Sequence[Card], trump: Trump
    ) -> dict[Card, str]: ...
    def refuse_card(self, rule: str, trick: Sequence[Card], trump: Trump) -> IllegalMove: ...
    def gather(self, leader: Seat, cards: tuple[Card, ...], trump: Trump) -> Trick: ...


class Scoring(Protocol):
    """Whether a contract is made, and what each team gets for the deal."""

    def account(self, options: Options, terms: Terms, takers: Team, count: Count) -> Account: ...


@dataclass(frozen=True, slots=True)
class Ruleset:
    dealing: Dealing
    auction: Auction
    declaring: Declaring
    tricks: TrickRule
    scoring: Scoring


_CLASSIC = Ruleset(dealing, bidding, declarations, tricks, scoring)
_COINCHE = Ruleset(coinche_dealing, coinche_auction, declarations, tricks, coinche_scoring)


def ruleset_of(options: Options) -> Ruleset:
    """The ruleset that these options choose. Every move calls this, so it never builds one."""
    return _CLASSIC if options.variant == "classic" else _COINCHE


def terms_of(options: Options, bids: Sequence[Move]) -> Terms | None:
    """The highest take or bid so far, and so the contract's once the auction is over."""
    return ruleset_of(options).auction.terms(bids)
