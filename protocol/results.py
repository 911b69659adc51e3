"""The parts of the answers about finished games: records, summaries, boards and reviews."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType

from belote_hub.protocol.base import CardName, SeatNumber, Shape, Somebody, TeamNumber
from belote_hub.protocol.shapes import DealFacts, GameOptions, ProofFacts, RoomKind, StopFacts
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Pair
from belote_hub.rules.signals import Signals


class RecordedDeal(Shape, frozen=True):
    """A deal's deck and moves, each with spaces between its items."""

    deck: str
    moves: str
    auto: Sequence[int] | UnsetType = UNSET
    """Which of the moves, counted from 0, a bot made for a person. Left out if none."""
    claimed: int | UnsetType = UNSET
    """The first of the moves that were played out after a claim."""


class GameRecord(Shape, frozen=True):
    """A game as `belote replay` and `belote verify` read it."""

    format: str
    version: int
    options: GameOptions
    first_dealer: SeatNumber
    deals: Sequence[RecordedDeal]
    game: str
    fairness: ProofFacts
    signals: Signals | UnsetType = UNSET
    """The table's. A game without it had none."""
    stopped: StopFacts | UnsetType = UNSET


class OpenDeal(DealFacts, frozen=True):
    """A finished deal with its cards face up, so that a client can replay it without the rules."""

    hands: Sequence[Sequence[CardName]]
    """Each seat's cards during the auction."""
    auto: Sequence[int]
    """Which of its moves, counted from 0 with the bids, a bot made for a person."""
    claimed: int | None
    """The first of those that were played out after a claim."""


class Joined(Somebody, frozen=True):
    """Somebody who took a seat during a game. A deleted player has no `name` or `player`."""

    name: str | None
    player: str | None
    deal: int
    """Counted from 1."""
    index: int
    """The move of that deal from which the seat was theirs, counted from 0."""


class SummarySeat(Somebody, frozen=True):
    """Who began a game in a seat. A deleted player has no `name`, `player` or `level`."""

    seat: SeatNumber
    name: str | None
    player: str | None
    level: str | None
    gone: bool
    """They were no longer playing at the end, and take a loss."""
    joined: Sequence[Joined]


class Summary(Shape, frozen=True):
    """A finished game in brief, for one reader."""

    game: str
    kind: RoomKind
    day: str | None
    ended: int
    target: int
    options: GameOptions
    ranked: bool
    abandoned: bool
    """Its room expired unfinished."""
    shareable: bool
    """Its link works for others."""
    deals: int
    totals: Pair
    winner: TeamNumber | None
    seats: Sequence[SummarySeat]
    seat: SeatNumber | None
    """The reader's. Like `won` and `rating_change`, it is null if they did not play."""
    won: bool | None
    rating_change: int | None
    void: bool
    """The game counts for nothing for the reader."""
    stopped: StopFacts | UnsetType = UNSET


class ExportedGame(Shape, frozen=True):
    """One game of an export."""

    summary: Summary
    record: GameRecord


class BoardRow(Shape, frozen=True):
    """A player's place on a leaderboard."""

    rank: int
    player: str
    name: str
    score: int
    game: str | None
    """Null except on a closed Daily."""


class DailyDeal(Shape, frozen=True):
    """One deal of a player's Daily, beside how others did with it."""

    deal: int
    scored: Pair
    margin: int
    field: float | None
    """The average margin of everybody's attempts."""
    expert: int | None
    """The expert's margin from the same seat."""


class ExpertGame(Shape, frozen=True):
    """How the expert did in a Daily."""

    totals: Pair
    margin: int


class ReasonFacts(Shape, frozen=True):
    """Why the coach advises a move, as a code that each client puts into words."""

    code: str
    params: Mapping[str, str | int | float]


class BestCard(Shape, frozen=True):
    """The best card with all hands known, and the points that the played one lost against it."""

    best: Move
    cost: int


class MarkFacts(Shape, frozen=True):
    """A costly decision, judged on what the seat could know."""

    deal: int
    """Counted from 1."""
    index: int
    """In the deal's moves, from 0, bids included."""
    played: Move
    better: Move
    cost: float
    values: Mapping[Move, float]
    reasons: Sequence[ReasonFacts]
    hindsight: BestCard | None
    """Null for a bid."""


class HindsightFacts(Shape, frozen=True):
    """A card that lost points, judged with all hands known."""

    deal: int
    index: int
    played: Move
    best: Move
    cost: int


class RecoveryFacts(Shape, frozen=True):
    """How a profile's recovery key stands."""

    made: int
    old_until: int | None
    """Until when an earlier key works too, because it was replaced without being shown."""


class DeviceFacts(Shape, frozen=True):
    """One holder of a token of the profile."""

    device: str
    name: str
    """What it said in `hello`. It may be empty."""
    added: int
    seen: int
    """Its last `hello`, to within a day."""
    this: bool
