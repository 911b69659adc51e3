"""A room's state: all that its log adds up to. Times are milliseconds since 1970.

All but `TableState` is stored, so none of it holds a type of the rules: what changes there must
not change stored bytes unseen.
"""

from functools import reduce
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec.structs import asdict

from belote_hub.protocol.shapes import RoomPhase
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.options import Options
from belote_hub.rules.scoring import Score
from belote_hub.rules.seats import SEATS, Pair, Seat, Team
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.view import View, view_of
from belote_hub.server.formats import Stored
from belote_hub.server.table.policy import POLICIES, Policy, PolicyName, TableKind, Visibility

Level: TypeAlias = Literal["random", "beginner", "basic", "expert"]
Stage: TypeAlias = Literal["promising", "revealing", "dealt", "revealed"]

MAX_TIMEOUTS = 2


class StoredOptions(Stored, frozen=True):
    target: int = 1000
    declarations: bool = True
    tie: Literal["litige", "made", "dedans"] = "litige"
    undertrump: bool = True

    @classmethod
    def of(cls, options: Options) -> "StoredOptions":
        return cls(**options.to_dict())

    def for_rules(self) -> Options:
        return Options(**asdict(self))


class ScoreRow(NamedTuple):
    """A deal's score as it is stored. The rules' `Score` explains the fields."""

    outcome: Literal["made", "dedans", "litige", "passed"]
    capot: Team | None
    cards: Pair
    declarations: Pair
    belote: Pair
    scored: Pair
    held: int
    totals: Pair
    taker: Seat | None
    trump: Literal["S", "H", "D", "C"] | None
    last_trick: Pair
    collected: Pair


class Settings(Stored, frozen=True):
    visibility: Visibility = "private"
    clock: int = 0
    coach: bool = False
    spectators: bool = True
    bots: tuple[Level, ...] = ("expert",) * 4


class Sitter(Stored, frozen=True, omit_defaults=True):
    """A person, who has a `player` id, or a bot, which has a `level`."""

    name: str
    player: str | None = None
    level: Level | None = None
    stand_in: bool = False
    left: bool = False
    timeouts: int = 0
    """Turns in a row that a bot played for this person, counted up to `MAX_TIMEOUTS`."""


Seats: TypeAlias = tuple[Sitter | None, ...]


class Knock(Stored, frozen=True):
    """A latecomer's request for a seat during a game."""

    player: str
    name: str
    seat: Seat


class Fairness(Stored, frozen=True):
    """How far a game's proof of fair deals has got. See docs/fair-deals.md."""

    stage: Stage
    label: str
    commitment: str
    seats: tuple[str, ...]
    secret: str
    expected: tuple[Seat, ...] = ()
    promises: tuple[str | None, ...] = (None,) * 4
    nonces: tuple[str | None, ...] = (None,) * 4


class Played(Stored, frozen=True, array_like=True):
    """A finished deal, with its deck and moves as a record spells them."""

    number: int
    dealer: Seat
    deck: str
    moves: str
    score: ScoreRow


class Match(Stored, frozen=True):
    """One game at a table."""

    id: str
    started: int
    options: StoredOptions
    players: tuple[Sitter, ...]
    """Who had each seat at the start."""
    fairness: Fairness
    bot_key: str
    solo: bool
    coach: bool
    ranked: bool
    played: tuple[Played, ...] = ()
    ended: int | None = None
    winner: Team | None = None
    gone: tuple[Seat, ...] = ()
    """The seats whose first player was no longer playing at the end."""
    settled: bool = False
    """Whether its result has been stored, apart from the room."""

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: sitter.player for seat, sitter in enumerate(self.players) if sitter.player}

    def sheet(self) -> Sheet:
        scores = tuple(Score._make(played.score) for played in self.played)
        return Sheet(self.options.for_rules(), scores)

    def standing(self, deals: int | None = None) -> tuple[Pair, int]:
        """The totals and the held points after that many deals; by default, now."""
        count = len(self.played) if deals is None else deals
        if count == 0:
            return (0, 0), 0
        score = self.played[count - 1].score
        return score.totals, score.held


class _Common(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """The fields that are the same in memory and in a checkpoint."""

    code: str
    kind: TableKind
    """Only a label, for clients and results. What the table allows is in its policy."""
    policy_name: PolicyName
    creator: str
    host: str | None
    settings: Settings
    seats: Seats
    day: str | None = None
    starts_at: int | None = None
    knocks: tuple[Knock, ...] = ()
    banned: tuple[str, ...] = ()
    match: Match | None = None
    previous_game: str | None = None
    deal_number: int = 0
    turn_number: int = 0
    since: int = 0
    """When the present wait began: for a move, or for the next deal."""
    paused: bool = False
    refreshed: bool = False
    """Whether this turn's clock has already begun again because people came back."""
    awaiting: tuple[Seat, ...] = ()
    """The seats that are still reading the last deal's score."""
    rematch: tuple[Seat, ...] = ()
    """The seats that have voted for another game."""
    turn_began: int = 0
    """Unlike `since`, no pause or fresh clock moves it."""


class TableState(_Common, frozen=True, kw_only=True):
    options: Options
    """For the game in play, or else the next."""
    deal: Deal | None = None

    @property
    def policy(self) -> Policy:
        return POLICIES[self.policy_name]

    @property
    def phase(self) -> RoomPhase:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.ended is None else "over"

    @property
    def game(self) -> Match:
        """`match`, where a game is known to have started."""
        assert self.match is not None
        return self.match

    @property
    def solo(self) -> bool:
        """The game began as one person's, and nobody has joined them."""
        return self.match is not None and self.match.solo and len(self.people) <= 1

    @property
    def turn(self) -> Seat | None:
        return None if self.deal is None else self.deal.turn

    @property
    def deadline(self) -> int | None:
        if not self.settings.clock or self.paused or (seat := self.turn) is None:
            return None
        return self.since + 1000 * self.settings.clock if self.player_at(seat) else None

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: player for seat in SEATS if (player := self.player_at(seat))}

    def player_at(self, seat: Seat) -> str | None:
        sitter = self.seats[seat]
        return None if sitter is None else sitter.player

    def sitter(self, seat: Seat) -> Sitter:
        """Who is in a seat that is known to be filled, as all are during a game."""
        sitter = self.seats[seat]
        assert sitter is not None
        return sitter

    def seat_of(self, player: str) -> Seat | None:
        for seat, sitter in enumerate(self.seats):
            if sitter is not None and sitter.player == player:
                return seat
        return None

    def view(self, seat: Seat | None) -> View:
        assert self.deal is not None
        before = len(self.game.played) - (self.deal.turn is None)
        return view_of(self.deal, seat, *self.game.standing(before))


class Checkpoint(_Common, frozen=True, kw_only=True):
    """A `TableState` as it is stored."""

    options: StoredOptions
    dealt: tuple[Seat, str, str] | None = None
    """The latest deal's dealer, deck and moves."""

    @classmethod
    def of(cls, table: TableState) -> "Checkpoint":
        fields: dict[str, Any] = asdict(table) | {"options": StoredOptions.of(table.options)}
        if (deal := fields.pop("deal")) is not None:
            fields["dealt"] = deal.dealer, " ".join(deal.deck), " ".join(deal.moves)
        return cls(**fields)

    def restore(self) -> TableState:
        fields: dict[str, Any] = asdict(self) | {"options": self.options.for_rules()}
        if (dealt := fields.pop("dealt")) is not None:
            assert self.match is not None
            dealer, deck, moves = dealt
            start = Deal.start(deck, dealer, self.match.options.for_rules())
            fields["deal"] = reduce(advance, moves.split(), start)
        return TableState(**fields)


def with_sitter(seats: Seats, seat: Seat, sitter: Sitter | None) -> Seats:
    return (*seats[:seat], sitter, *seats[seat + 1 :])
