"""The parts of a room, as snapshots, events and listings show them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, UnsetType

from belote_hub.protocol.allowances import Allowance
from belote_hub.protocol.base import CardName, SeatNumber, Shape, Somebody, TeamNumber
from belote_hub.rules.cards import Move, Suit, Trump
from belote_hub.rules.counting import Item, Outcome, Why
from belote_hub.rules.declarations import Kind as DeclarationKind
from belote_hub.rules.game import WhyStopped
from belote_hub.rules.options import MAX_DEALS, MAX_TARGET, Capot, Scoring, ThrownIn, Tie, Variant
from belote_hub.rules.seats import Pair
from belote_hub.rules.signals import Signals

RoomKind: TypeAlias = Literal["friends", "solo", "quick", "daily", "contest"]
RoomPhase: TypeAlias = Literal["waiting", "playing", "over"]
Visibility: TypeAlias = Literal["private", "public"]
WhyUnranked: TypeAlias = Literal[
    "rules", "bots", "coach", "clock", "offline", "unasked",
    "busy", "hint", "newcomer", "secret", "day", "undo", "practice", "contest", "program",
]  # fmt: skip
WhyUnrated: TypeAlias = Literal["address", "offline"]
Lesson: TypeAlias = Literal["belote", "coinche"]


class GameOptions(Shape, frozen=True):
    """The rules that a game is played by. An option of rules 2 is left out at its default."""

    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)]
    declarations: bool
    tie: Tie
    undertrump: bool
    variant: Variant | UnsetType = UNSET
    no_and_all_trump: bool | UnsetType = UNSET
    deals: Annotated[int, Meta(ge=0, le=MAX_DEALS)] | UnsetType = UNSET
    rounding: bool | UnsetType = UNSET
    safe_belote: bool | UnsetType = UNSET
    thrown_in: ThrownIn | UnsetType = UNSET
    capot: Capot | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    must_beat_defence: bool | UnsetType = UNSET


class RoomSettings(Shape, frozen=True):
    """How a room is run."""

    visibility: Visibility
    clock: int
    """Seconds for a turn; 0 is no clock."""
    coach: bool
    spectators: bool
    bots: Sequence[str]
    """The level of the bot that would fill each seat."""
    signals: Signals
    """What a low first discard asks for. A hub of the first release leaves it out."""


class SeatFacts(Somebody, frozen=True):
    """A seat, and who is in it."""

    seat: SeatNumber
    name: str | None
    """Null for an empty seat."""
    bot: bool
    online: bool
    player: str | None
    """A person's public id."""
    level: str | None
    """A bot's level."""
    stand_in: bool
    """A bot is playing for this person."""
    left: bool = False
    """This person has left the room, and may yet come back."""
    chosen: bool = False
    """They asked for the stand-in themselves."""


class PlayedBy(Somebody, frozen=True):
    """Who plays a seat of the game in play, or played it in the game just over."""

    seat: SeatNumber
    name: str
    player: str | None
    bot: bool
    level: str | None


class Person(Somebody, frozen=True):
    """Somebody who has no seat."""

    player: str
    name: str


class SwapFacts(Shape, frozen=True):
    """A player's request to change seats with the `other`."""

    player: str
    other: str


class Outlook(Shape, frozen=True):
    """Whether a game that the host started now would be ranked."""

    ranked: bool
    reason: WhyUnranked | None
    unasked: Sequence[SeatNumber]
    """The seats of those who have not said yes to the table's terms."""


class Knocker(Somebody, frozen=True):
    """Somebody who has asked the host for a seat."""

    player: str
    name: str
    seat: SeatNumber


class ProofFacts(Shape, frozen=True):
    """What a client needs to check that the hub chose no card."""

    label: str
    commitment: str
    seats: Sequence[str]
    promises: Sequence[str | None]
    nonces: Sequence[str | None]
    secret: str | None
    """Null until it may be known."""


class FairnessFacts(ProofFacts, frozen=True):
    """A game's proof, as far as it has been made."""

    stage: Literal["promising", "revealing", "dealt", "revealed"]
    expected: Sequence[SeatNumber]
    """The seats that are asked for a nonce."""


class TurnFacts(Shape, frozen=True):
    """Whose move it is."""

    number: int
    seat: SeatNumber
    deadline: int | None
    """Null where no clock runs."""
    legal: Sequence[Move] | UnsetType = UNSET
    """Only for the seat to play: its moves."""
    forbidden: Mapping[str, str] | UnsetType = UNSET
    """Only for the seat to play: the rule against each of its other cards."""
    claim: bool | UnsetType = UNSET
    """Only for the seat to play: present, and true, when it may `claim`."""


class Bid(Shape, frozen=True):
    """A move of the auction."""

    seat: SeatNumber
    move: Move


class PlayedCard(Shape, frozen=True):
    """A card on the table."""

    seat: SeatNumber
    card: CardName


class TrickFacts(Shape, frozen=True):
    """A finished trick."""

    leader: SeatNumber
    winner: SeatNumber
    cards: Sequence[CardName]
    """In the order played."""
    points: int
    """Without the last trick's bonus."""


class BeloteWord(Shape, frozen=True):
    """What the holder of the king and queen of trump says on playing one."""

    seat: SeatNumber
    word: Literal["belote", "rebelote"]
    suit: Suit | UnsetType = UNSET
    """Only in all-trump, where every suit has a belote."""


class Shown(Shape, frozen=True):
    """A declaration that scores, with its cards."""

    seat: SeatNumber
    kind: DeclarationKind
    cards: Sequence[CardName]
    points: int


class Declarations(Shape, frozen=True):
    """The declarations that score in a deal."""

    team: TeamNumber | None
    """Null, with nothing shown, when the two teams' best are equal."""
    shown: Sequence[Shown]


class DealFacts(Shape, frozen=True, kw_only=True):
    """What everybody has seen of a deal."""

    number: int
    dealer: SeatNumber
    upcard: CardName | None
    """Null in Coinche."""
    bids: Sequence[Bid]
    taker: SeatNumber | None
    trump: Trump | None
    tricks: Sequence[TrickFacts]
    trick: Sequence[PlayedCard]
    """The trick being played."""
    declared: Sequence[Sequence[DeclarationKind]]
    """The kinds that each seat has announced."""
    declarations: Declarations | None
    belote: Sequence[BeloteWord]
    value: int | UnsetType = UNSET
    """Once Coinche's auction is won: the points bid. A capot counts as 250."""
    multiplier: int | UnsetType = UNSET
    """With `value`: 1, or 2 if doubled, or 4 if redoubled."""


class ScoreLine(Shape, frozen=True):
    """One part of what each team scores for a deal."""

    item: Item
    points: Pair


class SheetRow(Shape, frozen=True, kw_only=True):
    """A finished deal's score. Each pair is North-South, then East-West."""

    number: int
    outcome: Outcome
    capot: TeamNumber | None
    cards: Pair
    declarations: Pair
    belote: Pair
    scored: Pair
    held: int
    """The points that stay held after this deal."""
    totals: Pair
    taker: SeatNumber | None
    trump: Trump | None
    last_trick: Pair
    """Already inside `cards`."""
    collected: Pair
    """Held points won, already inside `scored`."""
    why: Why | None
    """What decided the `outcome`. Null if the deal was thrown in."""
    lines: Sequence[ScoreLine]
    """They add up to `scored`."""
    value: int | UnsetType = UNSET
    """Like `multiplier`, as in the deal."""
    multiplier: int | UnsetType = UNSET


class StopFacts(Shape, frozen=True):
    """How a game ended before its time."""

    why: WhyStopped
    winner: TeamNumber | None


class PracticeFacts(Shape, frozen=True):
    """What a table for one practice deal plays: a `lesson`, or else another try at a `game`."""

    lesson: Lesson | None
    game: str | None
    deal: int
    index: int
    """With `game` and `deal`, as in `retry`."""
    scored: Pair
    """What that deal scored in that game."""


class FixtureFacts(Shape, frozen=True):
    """Which table of which contest this is."""

    contest: str
    round: int
    table: int
    ending: bool
    """An organiser has said that it ends after this deal."""


class RoomFacts(Shape, frozen=True):
    """The fields of a snapshot that all see alike, and that `room` events keep current."""

    phase: RoomPhase
    game: str | None
    """The id of the game in play or just over."""
    options: GameOptions
    settings: RoomSettings
    allows: Sequence[Allowance]
    """What this table allows. A hub of the first release leaves it out."""
    host: str | None
    spectators: int
    solo: bool
    """One person in a private room: the game waits for them."""
    ranked: bool
    coach: bool
    """Hints may be asked for."""
    paused: bool
    starts_at: int | None
    """When bots will fill a quick-play table, or stand in at a contest's."""
    patient: Sequence[SeatNumber]
    """The seats that offer to wait longer for people, at a quick-play table."""
    knocks: Sequence[Knocker]
    rematch: Sequence[SeatNumber]
    """The seats that asked for one."""
    awaiting: Sequence[SeatNumber]
    """The seats yet to send `ready`."""
    fairness: FairnessFacts | None
    terms: int
    """Rises when the options, settings or partners change, and when programs come or go."""
    next_game: Outlook | None
    """Null during a game, and at a table that plays no more."""
    unranked: WhyUnranked | None
    """Why the game is not ranked, where that is known."""
    rated: bool
    unrated: WhyUnrated | None
    """Why a ranked game of four people is not rated."""
    spared: Sequence[SeatNumber]
    """The seats for which a loss will not count."""
    played_by: Sequence[PlayedBy] | None
    played_options: GameOptions | None
    """Those of the game just over, once `options` have changed."""
    waiting_for: SeatNumber | None
    """The seat whose player's return ends the pause."""
    queue: Sequence[Person]
    """Who waits for a seat, by `reserve`."""
    swaps: Sequence[SwapFacts]
    conceding: Sequence[SeatNumber]
    """The seats that offer to concede, and wait for their partners."""
    stopped: StopFacts | None
    undos: int
    """How often a move has been taken back at this table."""
    practice: PracticeFacts | None
    fixture: FixtureFacts | None


class Listing(Shape, frozen=True):
    """A room, seen from outside."""

    room: str
    kind: RoomKind
    visibility: Visibility
    phase: RoomPhase
    options: GameOptions
    seats: Sequence[SeatFacts]
    totals: Pair
    free: int
    """How many seats can be taken."""
    watchable: bool
    allows: Sequence[str] | UnsetType = UNSET
    """As in a snapshot. The hub that listed the room may be older, or newer, than this one."""
    clock: int | UnsetType = UNSET
    coach: bool | UnsetType = UNSET
    terms: int | UnsetType = UNSET
    host: str | UnsetType | None = UNSET
    ranked: bool | UnsetType = UNSET
    """The game in play is ranked. Between games: the terms allow a ranked game."""
    unranked: str | UnsetType = UNSET
    """Why not, where that is known. The reasons are a snapshot's."""
    attended: bool | UnsetType = UNSET
    """Somebody is there who can answer a `knock`."""
    queued: int | UnsetType = UNSET
    """How many wait for a seat."""
    fixture: FixtureFacts | UnsetType = UNSET


class OwnTable(Shape, frozen=True):
    """A room where a player holds a seat, or which they host without one."""

    listing: Listing
    seat: SeatNumber | None
    hosting: bool
    day: str | None
    """The Daily's date."""
    changed: int
    """When something last happened there."""
    deals: int
    """How many its game has finished."""
