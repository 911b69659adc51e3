"""The closed list of what the hub sends. Frames are plain maps, which both codecs pack directly."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from belote_hub.rules.cards import Card, Move, Suit
from belote_hub.rules.declarations import Kind
from belote_hub.rules.scoring import Outcome
from belote_hub.rules.seats import Pair, Seat, Team

FRAMES = ("snapshot", "events", "matched", "hint", "failed", "verdict", "left")
"""Besides the replies `ok` and `error`."""


class RoomEvent(TypedDict):
    """Its other fields are any of a snapshot's."""

    event: Literal["room"]


class SeatFacts(TypedDict):
    seat: Seat
    name: str | None
    bot: bool
    online: bool
    player: str | None
    level: str | None
    stand_in: bool


class SeatEvent(SeatFacts):
    event: Literal["seat"]


class DealEvent(TypedDict):
    event: Literal["deal"]
    game: str
    number: int
    dealer: Seat
    upcard: Card
    hand: tuple[Card, ...]


class TurnEvent(TypedDict):
    event: Literal["turn"]
    number: int
    seat: Seat
    deadline: int | None
    legal: NotRequired[tuple[Move, ...]]
    forbidden: NotRequired[dict[Card, str]]


class ClockEvent(TypedDict):
    event: Literal["clock"]
    deadline: int | None


class BidEvent(TypedDict):
    event: Literal["bid"]
    seat: Seat
    move: Move
    auto: NotRequired[bool]


class ContractEvent(TypedDict):
    event: Literal["contract"]
    taker: Seat
    trump: Suit
    hand: tuple[Card, ...]


class CardEvent(TypedDict):
    event: Literal["card"]
    seat: Seat
    card: Card
    auto: NotRequired[bool]


class BeloteEvent(TypedDict):
    event: Literal["belote"]
    seat: Seat
    word: Literal["belote", "rebelote"]


class DeclaredEvent(TypedDict):
    event: Literal["declared"]
    seat: Seat
    kinds: tuple[Kind, ...]


class TrickEvent(TypedDict):
    event: Literal["trick"]
    leader: Seat
    winner: Seat
    cards: tuple[Card, ...]
    points: int


class Shown(TypedDict):
    seat: Seat
    kind: Kind
    cards: tuple[Card, ...]
    points: int


class DeclarationsEvent(TypedDict):
    event: Literal["declarations"]
    team: Team | None
    shown: list[Shown]


class ScoreEvent(TypedDict):
    event: Literal["score"]
    number: int
    outcome: Outcome
    capot: Team | None
    cards: Pair
    declarations: Pair
    belote: Pair
    scored: Pair
    held: int
    totals: Pair
    taker: Seat | None
    trump: Suit | None
    last_trick: Pair
    collected: Pair
    awaiting: tuple[Seat, ...]


class GameOverEvent(TypedDict):
    event: Literal["game_over"]
    game: str
    winner: Team | None
    totals: Pair


class ReactionEvent(TypedDict):
    event: Literal["reaction"]
    seat: Seat
    phrase: str


class ThinkingEvent(TypedDict):
    event: Literal["thinking"]
    seat: Seat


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
    | ReactionEvent
    | ThinkingEvent
)
