"""The closed list of what can happen in a room."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import UNSET, UnsetType

from belote_hub.protocol import shapes
from belote_hub.protocol.allowances import Allowance
from belote_hub.protocol.base import CardName, Face, SeatNumber, Shape, TeamNumber
from belote_hub.rules.cards import Trump
from belote_hub.rules.declarations import Kind as DeclarationKind
from belote_hub.rules.seats import Pair


class _Event(Shape, frozen=True, tag_field="event"):
    pass


class RoomEvent(_Event, frozen=True, tag="room"):
    """Each field that is present replaces the snapshot's field of that name."""

    phase: shapes.RoomPhase | UnsetType = UNSET
    game: str | UnsetType | None = UNSET
    options: shapes.GameOptions | UnsetType = UNSET
    settings: shapes.RoomSettings | UnsetType = UNSET
    allows: Sequence[Allowance] | UnsetType = UNSET
    host: str | UnsetType | None = UNSET
    spectators: int | UnsetType = UNSET
    solo: bool | UnsetType = UNSET
    ranked: bool | UnsetType = UNSET
    coach: bool | UnsetType = UNSET
    paused: bool | UnsetType = UNSET
    starts_at: int | UnsetType | None = UNSET
    patient: Sequence[SeatNumber] | UnsetType = UNSET
    knocks: Sequence[shapes.Knocker] | UnsetType = UNSET
    rematch: Sequence[SeatNumber] | UnsetType = UNSET
    awaiting: Sequence[SeatNumber] | UnsetType = UNSET
    fairness: shapes.FairnessFacts | UnsetType | None = UNSET
    terms: int | UnsetType = UNSET
    next_game: shapes.Outlook | UnsetType | None = UNSET
    unranked: shapes.WhyUnranked | UnsetType | None = UNSET
    rated: bool | UnsetType = UNSET
    unrated: shapes.WhyUnrated | UnsetType | None = UNSET
    spared: Sequence[SeatNumber] | UnsetType = UNSET
    played_by: Sequence[shapes.PlayedBy] | UnsetType | None = UNSET
    played_options: shapes.GameOptions | UnsetType | None = UNSET
    waiting_for: SeatNumber | UnsetType | None = UNSET
    queue: Sequence[shapes.Person] | UnsetType = UNSET
    swaps: Sequence[shapes.SwapFacts] | UnsetType = UNSET
    conceding: Sequence[SeatNumber] | UnsetType = UNSET
    stopped: shapes.StopFacts | UnsetType | None = UNSET
    undos: int | UnsetType = UNSET
    practice: shapes.PracticeFacts | UnsetType | None = UNSET
    fixture: shapes.FixtureFacts | UnsetType | None = UNSET
    deal: shapes.DealFacts | UnsetType | None = UNSET
    hand: Sequence[CardName] | UnsetType = UNSET
    turn: shapes.TurnFacts | UnsetType | None = UNSET
    sheet: Sequence[shapes.SheetRow] | UnsetType = UNSET
    totals: Pair | UnsetType = UNSET
    held: int | UnsetType = UNSET
    winner: TeamNumber | UnsetType | None = UNSET


class SeatEvent(shapes.SeatFacts, _Event, frozen=True, tag="seat"):
    """Replaces that item of `seats`."""


class DealEvent(_Event, frozen=True, tag="deal"):
    """A new deal begins. Clears `awaiting`."""

    game: str
    number: int
    dealer: SeatNumber
    upcard: CardName | None
    hand: Sequence[CardName]


class TurnEvent(shapes.TurnFacts, _Event, frozen=True, tag="turn"):
    """Replaces `turn`."""


class ClockEvent(_Event, frozen=True, tag="clock"):
    """Replaces the turn's `deadline`."""

    deadline: int | None


class BidEvent(shapes.Bid, _Event, frozen=True, tag="bid"):
    """Joins `deal.bids`, and clears `turn`."""

    auto: bool | UnsetType = UNSET
    """Present, and true, when a bot moved for a person."""


class ContractEvent(_Event, frozen=True, tag="contract"):
    """The auction is won, and `hand` is complete."""

    taker: SeatNumber
    trump: Trump
    hand: Sequence[CardName]
    value: int | UnsetType = UNSET
    multiplier: int | UnsetType = UNSET


class CardEvent(shapes.PlayedCard, _Event, frozen=True, tag="card"):
    """Joins `deal.trick`, leaves its player's `hand`, and clears `turn`."""

    auto: bool | UnsetType = UNSET
    """Present, and true, when a bot moved for a person."""


class BeloteEvent(shapes.BeloteWord, _Event, frozen=True, tag="belote"):
    """Joins `deal.belote`."""


class DeclaredEvent(_Event, frozen=True, tag="declared"):
    """Sets that seat's item of `deal.declared`."""

    seat: SeatNumber
    kinds: Sequence[DeclarationKind]


class TrickEvent(shapes.TrickFacts, _Event, frozen=True, tag="trick"):
    """Joins `deal.tricks`, and empties `deal.trick`."""


class DeclarationsEvent(shapes.Declarations, _Event, frozen=True, tag="declarations"):
    """Sets `deal.declarations`."""


class ScoreEvent(shapes.SheetRow, _Event, frozen=True, tag="score"):
    """Joins `sheet`, and sets `totals`, `held` and `awaiting`."""

    awaiting: Sequence[SeatNumber]


class GameOverEvent(_Event, frozen=True, tag="game_over"):
    """Sets `phase` to `over`, and `winner`."""

    game: str
    winner: TeamNumber | None
    """Null for a draw, or if the game was abandoned."""
    totals: Pair
    draw: bool | UnsetType = UNSET
    """Present, and true, when the last of a fixed number of deals leaves the totals equal."""
    stopped: shapes.StopFacts | UnsetType = UNSET
    """Present when the game ended early. A `room` event before this one has set it."""


class ClaimEvent(_Event, frozen=True, tag="claim"):
    """That seat has claimed. It changes nothing: the cards follow, with no `turn` between them."""

    seat: SeatNumber


class ReactionEvent(_Event, frozen=True, tag="reaction"):
    """A player's `react`. It changes nothing."""

    seat: SeatNumber
    phrase: str


class FaceEvent(_Event, frozen=True, tag="face"):
    """Somebody in the room has chosen another face. It changes nothing."""

    player: str
    face: Face | None


class ThinkingEvent(_Event, frozen=True, tag="thinking"):
    """A bot is taking longer than usual. It changes nothing."""

    seat: SeatNumber
    compiling: int | UnsetType = UNSET
    """While a new hub prepares its experts and its coach: the percentage done."""


Event: TypeAlias = (
    RoomEvent
    | SeatEvent
    | DealEvent
    | TurnEvent
    | ClockEvent
    | BidEvent
    | ContractEvent
    | CardEvent
    | BeloteEvent
    | DeclaredEvent
    | TrickEvent
    | DeclarationsEvent
    | ScoreEvent
    | GameOverEvent
    | ClaimEvent
    | ReactionEvent
    | FaceEvent
    | ThinkingEvent
)
