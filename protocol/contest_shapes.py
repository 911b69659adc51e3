"""The parts of a contest, as its state shows them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import UNSET, UnsetType, field

from belote_hub.protocol.base import SeatNumber, Shape
from belote_hub.protocol.shapes import GameOptions
from belote_hub.rules.seats import Pair

ContestPhase: TypeAlias = Literal["entering", "playing", "between", "over"]
Entry: TypeAlias = Literal["pairs", "melee"]
Pairing: TypeAlias = Literal["standings", "draw"]
Ranking: TypeAlias = Literal["points", "wins"]
Odd: TypeAlias = Literal["bye", "bots"]


class ContestFormat(Shape, frozen=True):
    """How a contest is run. `clock` and `break` are seconds, and 0 is none."""

    rounds: int
    entry: Entry
    pairing: Pairing
    ranking: Ranking
    odd: Odd
    clock: int
    rest: int = field(name="break")


class ContestSummary(Shape, frozen=True):
    """A contest, seen from outside."""

    contest: str
    name: str
    options: GameOptions
    format: ContestFormat
    organisers: Sequence[str]
    phase: ContestPhase
    round: int
    """The latest that has been drawn; 0 before the first."""
    ended: int | None


class OwnPlace(Shape, frozen=True):
    """The viewer's part in a contest."""

    entrant: str | None
    room: str | None
    """Where they have a seat to play now."""
    seat: SeatNumber | None
    invite: str | UnsetType = UNSET
    """While their pair lacks a partner."""


class StandingRow(Shape, frozen=True):
    """An entrant, with its results in the finished rounds. What is false or empty is left out."""

    rank: int
    entrant: str
    players: Sequence[str]
    names: Sequence[str]
    points: int
    wins: float
    withdrawn: bool
    conceded: int
    scores: Sequence[int]
    """The points of each round."""
    away: Sequence[str] | UnsetType = UNSET
    """Its players who do not follow the contest just now."""
    title: str | UnsetType = UNSET
    """The name that an organiser gave it."""
    alone: bool | UnsetType = UNSET
    """It asks the organiser for a partner."""
    undrawn: bool | UnsetType = UNSET
    """It has had neither a table nor a bye."""
    why: Literal["own", "organiser", "absent"] | UnsetType = UNSET
    """Why it is withdrawn."""


class ContestPerson(Shape, frozen=True):
    """Somebody who has a part in a contest, and is in no entrant."""

    player: str
    name: str
    here: bool
    helping: bool
    """They have offered to substitute or to organise."""


class ContestTableFacts(Shape, frozen=True):
    """One table of a round. What is false or empty after `seats` is left out."""

    table: int
    room: str
    game: str | None
    entrants: Sequence[str | None]
    """By team, or in a mêlée by seat. Here and in `seats` a bot is null."""
    totals: Pair
    over: bool
    seats: Sequence[str | None]
    deal: int | UnsetType = UNSET
    """The deal in play, without those that were thrown in."""
    awaited: Sequence[SeatNumber] | UnsetType = UNSET
    """The seats that keep the table waiting."""
    absent: Sequence[SeatNumber] | UnsetType = UNSET
    """The seats whose player has yet to come."""
    replaceable: Sequence[SeatNumber] | UnsetType = UNSET
    """The seats that a substitute may be given."""
    paused: bool | UnsetType = UNSET
    ending: bool | UnsetType = UNSET
    """It ends after this deal."""
    stopped: bool | UnsetType = UNSET
    """It ended before its last deal."""
    forfeits: Sequence[str] | UnsetType = UNSET
    """The entrants who never came."""
    corrected: bool | UnsetType = UNSET


class _Amendment(Shape, frozen=True, tag_field="kind"):
    round: int
    table: int
    by: str
    """The organiser."""
    entrants: Sequence[str]
    """Those whose result it bears on."""


class CorrectionFacts(_Amendment, frozen=True, tag="correction"):
    """A result that an organiser changed."""

    played: Pair
    totals: Pair


class SubstitutionFacts(_Amendment, frozen=True, tag="substitution"):
    """A seat that an organiser gave to another player."""

    seat: SeatNumber
    player: str
    replaces: str
    stays: bool
    seated: bool
    """False until the next deal."""
