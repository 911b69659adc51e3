"""What a move can cause. Everybody at the table may know all of it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from belote_hub.rules.cards import Card, Move, Suit, Trump
from belote_hub.rules.declarations import Declaration, Kind
from belote_hub.rules.seats import Seat, Team, team_of
from belote_hub.rules.tricks import Trick

# These are not frozen, because every move makes some and a frozen dataclass is slow to make.


@dataclass(slots=True)
class BidMade:
    seat: Seat
    move: Move


@dataclass(slots=True)
class ContractSettled:
    """The auction is over, and any cards that were left are dealt."""

    taker: Seat
    trump: Trump
    value: int = 0
    multiplier: int = 1


@dataclass(slots=True)
class CardPlayed:
    seat: Seat
    card: Card


@dataclass(slots=True)
class KindsAnnounced:
    seat: Seat
    kinds: tuple[Kind, ...]


@dataclass(slots=True)
class BeloteSaid:
    seat: Seat
    word: Literal["belote", "rebelote"]
    suit: Suit


@dataclass(slots=True)
class TrickWon:
    trick: Trick


@dataclass(slots=True)
class DeclarationsShown:
    shown: tuple[Declaration, ...]
    """The scoring team's declarations; none if the two teams' best are equal."""

    @property
    def team(self) -> Team | None:
        return team_of(self.shown[0].seat) if self.shown else None


Effect: TypeAlias = (
    BidMade
    | ContractSettled
    | CardPlayed
    | KindsAnnounced
    | BeloteSaid
    | TrickWon
    | DeclarationsShown
)
