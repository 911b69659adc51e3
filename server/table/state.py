"""A room's state: all that its log adds up to. Times are milliseconds since 1970.

These classes are stored in checkpoints, so a field may be added, with a default, but not renamed.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from belote_hub.rules.deal import Deal
from belote_hub.rules.options import Options
from belote_hub.rules.scoring import Score
from belote_hub.rules.seats import SEATS, Pair, Seat, Team
from belote_hub.rules.view import View, view_of

Kind: TypeAlias = Literal["friends", "solo", "quick", "daily"]
Phase: TypeAlias = Literal["waiting", "playing", "over"]
Stage: TypeAlias = Literal["promising", "revealing", "dealt", "revealed"]

MAX_TIMEOUTS = 2


class Settings(Struct, frozen=True, gc=False):
    visibility: Literal["private", "public"] = "private"
    clock: int = 0
    coach: bool = False
    spectators: bool = True
    bots: tuple[str, ...] = ("expert",) * 4


class Sitter(Struct, frozen=True, omit_defaults=True, gc=False):
    """A person, who has a `player` id, or a bot, which has a `level`."""

    name: str
    player: str | None = None
    level: str | None = None
    stand_in: bool = False
    left: bool = False
    timeouts: int = 0
    """Turns in a row that a bot played for this person, counted up to `MAX_TIMEOUTS`."""


Seats: TypeAlias = tuple[Sitter | None, ...]


class Knock(Struct, frozen=True, gc=False):
    player: str
    name: str
    seat: Seat


class Fairness(Struct, frozen=True, gc=False):
    stage: Stage
    label: str
    commitment: str
    seats: tuple[str, ...]
    secret: str
    expected: tuple[Seat, ...] = ()
    promises: tuple[str | None, ...] = (None,) * 4
    nonces: tuple[str | None, ...] = (None,) * 4


class Played(Struct, frozen=True, array_like=True, gc=False):
    """A finished deal, with its deck and moves as a record spells them."""

    number: int
    dealer: Seat
    deck: str
    moves: str
    score: Score


class Match(Struct, frozen=True, gc=False):
    """One game at a table."""

    id: str
    started: int
    options: Options
    players: tuple[Sitter, ...]
    """As seated at the start."""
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
    """Its result is written."""

    def standing(self, deals: int | None = None) -> tuple[Pair, int]:
        """The totals and the held points after that many deals; by default, now."""
        count = len(self.played) if deals is None else deals
        if count == 0:
            return (0, 0), 0
        score = self.played[count - 1].score
        return score.totals, score.held


class TableState(Struct, frozen=True, omit_defaults=True, gc=False):
    code: str
    kind: Kind
    creator: str
    host: str | None
    options: Options
    settings: Settings
    seats: Seats
    day: str | None = None
    starts_at: int | None = None
    knocks: tuple[Knock, ...] = ()
    banned: tuple[str, ...] = ()
    match: Match | None = None
    previous_game: str | None = None
    deal: Deal | None = None
    deal_number: int = 0
    turn_number: int = 0
    since: int = 0
    """When the present wait began: for a move, or for the next deal."""
    paused: bool = False
    refreshed: bool = False
    """This turn already had a fresh clock for people who came back."""
    awaiting: tuple[Seat, ...] = ()
    rematch: tuple[Seat, ...] = ()
    turn_began: int = 0
    """Unlike `since`, no pause or fresh clock moves it."""

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.ended is None else "over"

    @property
    def private(self) -> bool:
        return self.settings.visibility == "private"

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
        """For a seat that is known to be filled, as all are during a game."""
        sitter = self.seats[seat]
        assert sitter is not None
        return sitter

    def seat_of(self, player: str) -> Seat | None:
        for seat, sitter in enumerate(self.seats):
            if sitter is not None and sitter.player == player:
                return seat
        return None

    def view(self, seat: Seat | None) -> View:
        assert self.match is not None and self.deal is not None
        before = len(self.match.played) - (self.deal.turn is None)
        return view_of(self.deal, seat, *self.match.standing(before))


def with_sitter(seats: Seats, seat: Seat, sitter: Sitter | None) -> Seats:
    return (*seats[:seat], sitter, *seats[seat + 1 :])
