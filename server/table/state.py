"""A room's state: all that its log adds up to. Times are milliseconds since 1970.

All but `TableState` is stored, so none of it holds a type of the rules: what changes there must
not change stored bytes unseen.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, Literal, TypeAlias

from msgspec.structs import asdict, replace

from belote_hub.protocol.shapes import RoomPhase
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.options import Options, rules_needed
from belote_hub.rules.score import Score
from belote_hub.rules.seats import Pair, Seat, Team
from belote_hub.rules.sheet import Sheet
from belote_hub.rules.view import View, view_of
from belote_hub.server.formats import Stored
from belote_hub.server.table.policy import (
    IN_RANKED_GAME,
    POLICIES,
    Policy,
    PolicyName,
    TableKind,
    Visibility,
)
from belote_hub.server.table.stored_rules import ScoreRow, StoredOptions

Level: TypeAlias = Literal["random", "beginner", "basic", "expert"]
Stage: TypeAlias = Literal["promising", "revealing", "dealt", "revealed"]
WhyUnranked: TypeAlias = Literal[
    "rules", "bots", "coach", "clock", "offline", "unasked",
    "busy", "hint", "newcomer", "secret", "day", "undo", "practice", "contest", "program",
]  # fmt: skip
WhyUnrated: TypeAlias = Literal["address", "offline"]
WhyStopped: TypeAlias = Literal["conceded", "organiser", "forfeit"]
Signals: TypeAlias = Literal["direct", "indirect", "none"]
Lesson: TypeAlias = Literal["belote", "coinche"]

MAX_TIMEOUTS = 2
SHORT_CLOCK = 5
"""Seconds for each turn of somebody who has let the clock run out `MAX_TIMEOUTS` times in a row."""


class Settings(Stored, frozen=True):
    visibility: Visibility = "private"
    clock: int = 0
    coach: bool = False
    spectators: bool = True
    bots: tuple[Level, ...] = ("expert",) * 4
    signals: Signals = "direct"


class Sitter(Stored, frozen=True, omit_defaults=True):
    """A person, who has a `player` id, or a bot, which has a `level`."""

    name: str
    player: str | None = None
    level: Level | None = None
    stand_in: bool = False
    left: bool = False
    timeouts: int = 0
    """Turns in a row that a bot played for this person, counted up to `MAX_TIMEOUTS`."""
    missed: int = 0
    """Those of the `timeouts` in which the clock really ran out."""
    chosen: bool = False
    """They asked for the stand-in themselves."""
    called_in: int = 0
    """The deal in which another player called the stand-in."""


Seats: TypeAlias = tuple[Sitter | None, ...]


class Knock(Stored, frozen=True):
    """A latecomer's request for a seat during a game."""

    player: str
    name: str
    seat: Seat
    tied: bool = False
    """It ends with its connection. The first release kept no note of who is asking."""


class Reservation(Stored, frozen=True):
    """A request for the next seat that a public table can give."""

    player: str
    name: str
    terms: int
    """The terms on which they would sit."""


class Swap(Stored, frozen=True):
    """A player's request to change seats with another."""

    player: str
    other: str


class Latecomer(Stored, frozen=True):
    """Somebody who took a seat during a game, and the move from which it was theirs."""

    seat: Seat
    player: str
    name: str
    deal: int
    """In the game, from 1."""
    index: int
    """In that deal's moves, from 0."""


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


class Played(Stored, frozen=True, array_like=True, omit_defaults=True):
    """A finished deal, with its deck and moves as a record spells them."""

    number: int
    dealer: Seat
    deck: str
    moves: str
    score: ScoreRow
    auto: tuple[int, ...] = ()
    """Which of the moves a bot made for a person."""
    claimed: int | None = None
    """The first of the moves that were played out after a claim."""


class Practice(Stored, frozen=True):
    """What a table for one deal plays: a lesson, or else a finished game's deal from some move."""

    lesson: Lesson | None = None
    game: str | None = None
    deal: int = 1
    index: int = 0
    scored: Pair = (0, 0)
    """What the deal scored in that game."""


class Substitute(Stored, frozen=True):
    """Somebody to whom a contest's organiser has given a seat, from the next deal."""

    order: int
    """Its place among the contest's substitutions."""
    seat: Seat
    player: str
    name: str
    seated: bool | None = None
    """None until then. False if the seat's player was back."""


class Fixture(Stored, frozen=True):
    """A table's part in a contest."""

    contest: str
    round: int
    table: int
    drawn: int
    by_pairs: bool
    came: tuple[str, ...] = ()
    """The players who have been in their seats."""
    teams_came: tuple[Team, ...] = ()
    substitutes: tuple[Substitute, ...] = ()
    ending: bool = False
    """The game ends after the deal in play."""
    substituted: int | None = None
    """When a substitute was last given a seat."""


class Match(Stored, frozen=True, omit_defaults=True):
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
    unranked: WhyUnranked | None = None
    unrated: WhyUnrated | None = None
    spared: tuple[Seat, ...] = ()
    """The seats for which the game is void unless they win it."""
    latecomers: tuple[Latecomer, ...] = ()
    signals: Signals | None = None
    """None in a game that began before tables had signals."""
    stopped: WhyStopped | None = None

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: sitter.player for seat, sitter in enumerate(self.players) if sitter.player}

    @property
    def lineup(self) -> tuple[Sitter, ...]:
        """Who plays each seat now, or played it last."""
        late = {each.seat: Sitter(each.name, each.player) for each in self.latecomers}
        return tuple(late.get(seat, sitter) for seat, sitter in enumerate(self.players))

    def seats_played_by(self, player: str) -> set[Seat]:
        began = {seat for seat, first in self.people.items() if first == player}
        return began.union(each.seat for each in self.latecomers if each.player == player)

    def renamed(self, name_of: Callable[[str, str], str]) -> "Match":
        """With `name_of(player, name)` for each person's name."""
        players = (
            replace(s, name=name_of(s.player, s.name)) if s.player else s for s in self.players
        )
        late = (replace(each, name=name_of(each.player, each.name)) for each in self.latecomers)
        return replace(self, players=tuple(players), latecomers=tuple(late))

    @property
    def rules(self) -> int:
        return rules_needed(self.options)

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
    """When the present wait began, or the turn's clock last began to run."""
    paused: bool = False
    refreshed: bool = False
    """Whether this turn's clock has already begun again because people came back."""
    awaiting: tuple[Seat, ...] = ()
    """The seats that are still reading the last deal's score."""
    rematch: tuple[Seat, ...] = ()
    """The seats that have voted for another game."""
    turn_began: int = 0
    """Unlike `since`, no pause or fresh clock moves it."""
    spent: int = 0
    """Milliseconds of this turn's clock that had run before `since`."""
    resumed: bool = False
    """Whether this turn's clock has already begun again after a pause."""
    waiting_for: Seat | None = None
    """The seat whose player's return ends the pause."""
    auto: tuple[int, ...] = ()
    """Which of this deal's moves a bot made for a person."""
    terms: int = 0
    """Rises with each change to what the players are asked to accept."""
    unasked: tuple[str, ...] = ()
    """The seated players who have not said yes to another game on these terms."""
    queue: tuple[Reservation, ...] = ()
    swaps: tuple[Swap, ...] = ()
    conceding: tuple[Seat, ...] = ()
    """The seats that offer to concede. An offer lapses when a deal is scored."""
    undos: int = 0
    practice: Practice | None = None
    fixture: Fixture | None = None
    patient: tuple[str, ...] = ()
    """Those who offer to wait longer for people, at a quick-play table."""
    unhurried: bool = False
    """`starts_at` was put off because all who sat were patient."""
    closed: bool = False
    """By the operator, for good."""
    programs: tuple[str, ...] = ()
    """Those who have a part here, or lately had, and are programs."""


class TableState(_Common, frozen=True, kw_only=True):
    options: Options
    """For the game in play, or else the next."""
    deal: Deal | None = None

    @property
    def policy(self) -> Policy:
        ranked = self.match is not None and self.match.ranked
        return (IN_RANKED_GAME if ranked else POLICIES)[self.policy_name]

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
    def rules(self) -> int:
        """The version of the rules that a viewer must know, for the next game and the last."""
        return max(self.options.rules, self.match.rules if self.match else 1)

    @property
    def solo(self) -> bool:
        """The game began as one person's, and nobody has joined them."""
        return self.match is not None and self.match.solo and len(self.people) <= 1

    @property
    def turn(self) -> Seat | None:
        return None if self.deal is None else self.deal.turn

    @property
    def deadline(self) -> int | None:
        clock = self.settings.clock
        if not clock or self.paused or (seat := self.turn) is None:
            return None
        sitter = self.sitter(seat)
        if sitter.missed >= MAX_TIMEOUTS:
            clock = min(clock, SHORT_CLOCK)
        return self.since + 1000 * clock - self.spent if sitter.player else None

    @property
    def people(self) -> dict[Seat, str]:
        return {seat: s.player for seat, s in enumerate(self.seats) if s and s.player}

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

    def held_seat(self, player: str) -> Seat | None:
        """The player's seat, unless they have left it."""
        seat = self.seat_of(player)
        return None if seat is None or self.sitter(seat).left else seat

    def is_asking(self, player: str) -> bool:
        """Whether the player has knocked, or is in the queue."""
        requests: tuple[Knock | Reservation, ...] = (*self.knocks, *self.queue)
        return any(request.player == player for request in requests)

    def view(self, seat: Seat | None) -> View:
        assert self.deal is not None
        match, before = self.game, len(self.game.played) - (self.deal.turn is None)
        taken = sum(played.score.taker is not None for played in match.played[:before])
        return view_of(self.deal, seat, *match.standing(before), taken, self.settings.signals)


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
