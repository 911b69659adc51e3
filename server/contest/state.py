"""A contest's state: all that its log adds up to. Times are milliseconds since 1970."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from belote_hub.protocol.contest_shapes import ContestPhase
from belote_hub.rules.seats import Pair, Seat, team_of
from belote_hub.server.formats import Stored
from belote_hub.server.table.stored_rules import StoredOptions

WhyWithdrawn: TypeAlias = Literal["own", "organiser", "absent"]


class Programme(Stored, frozen=True):
    """What the protocol calls a contest's `format`."""

    rounds: int = 4
    entry: Literal["pairs", "melee"] = "pairs"
    pairing: Literal["standings", "draw"] = "standings"
    ranking: Literal["points", "wins"] = "points"
    odd: Literal["bye", "bots"] = "bye"
    clock: int = 45
    rest: int = 0
    """Seconds of the break between rounds. At 0 the next round waits for an organiser."""


class Details(Stored, frozen=True):
    """What changes without touching an entrant or a round."""

    name: str
    programme: Programme
    organisers: tuple[str, ...]
    """The creator comes first."""
    helpers: tuple[str, ...] = ()
    """People who have offered to substitute or to organise."""
    notice: str = ""
    closed: bool = False
    """Nobody new may enter."""
    barred: tuple[str, ...] = ()
    """Those whom the hub's operator has removed. They can only look on."""


class Entrant(Stored, frozen=True, omit_defaults=True):
    """A pair, or one person: in a mêlée, or until their partner comes."""

    id: str
    players: tuple[str, ...]
    lot: int
    """The last tie-break."""
    invite: str = ""
    alone: bool = False
    """They ask the organiser for a partner."""
    title: str = ""
    withdrawn: WhyWithdrawn | None = None


class Outcome(Stored, frozen=True, omit_defaults=True):
    """How a table's game ended."""

    game: str | None
    """None if its room was damaged."""
    totals: Pair
    stopped: bool = False
    absent: tuple[str, ...] = ()
    """The entrants who never came."""


class Correction(Stored, frozen=True):
    totals: Pair
    by: str


class DrawnTable(Stored, frozen=True, omit_defaults=True):
    room: str
    entrants: tuple[str | None, ...]
    """By team, or in a mêlée by seat. None is bots."""
    seats: tuple[str | None, ...]
    """As they were drawn, before any substitution."""
    outcome: Outcome | None = None
    correction: Correction | None = None

    @property
    def totals(self) -> Pair:
        """Of a finished table, as corrected."""
        assert self.outcome is not None
        return (self.correction or self.outcome).totals

    @property
    def absent(self) -> tuple[str, ...]:
        """Who forfeits. No pair does once an organiser has given its table a result."""
        excused = self.correction is not None and self.by_pairs
        return self.outcome.absent if self.outcome and not excused else ()

    @property
    def by_pairs(self) -> bool:
        return len(self.entrants) == 2

    def entrant_at(self, seat: Seat) -> str | None:
        return self.entrants[seat % len(self.entrants)]

    def goes_with(self, seat: Seat, holder: str | None) -> str | None:
        """The entrant whose withdrawal unseats `holder`. A mêlée's substitute has none."""
        return self.entrant_at(seat) if self.by_pairs or holder == self.seats[seat] else None

    def by_team(self) -> Iterator[tuple[str, int]]:
        """Each entrant, with its team."""
        return ((each, team_of(place)) for place, each in enumerate(self.entrants) if each)


class Round(Stored, frozen=True):
    tables: tuple[DrawnTable, ...]
    bye: str | None = None
    ended: int | None = None


class Substitution(Stored, frozen=True):
    round: int
    table: int
    """Like `round`, from 1."""
    seat: Seat
    player: str
    replaces: str
    by: str
    stays: bool
    """They also take that player's place in the pair, for the rounds to come."""
    seated: bool | None = None
    """None until the next deal. False if the seat's player was back by then."""


class Contest(Stored, frozen=True):
    code: str
    options: StoredOptions
    details: Details
    names: dict[str, str]
    """Of everybody who has a part in it, by player."""
    entrants: tuple[Entrant, ...] = ()
    entered: int = 0
    """How many entrants there have ever been. No id is used twice."""
    rounds: tuple[Round, ...] = ()
    drawn: Round | None = None
    """The next round, from its draw until all its rooms exist."""
    substitutions: tuple[Substitution, ...] = ()
    unattended_since: int | None = None
    """Since when no organiser has been online."""
    ended: int | None = None
    programs: tuple[str, ...] = ()
    """Those in `names` who are programs."""

    @property
    def programme(self) -> Programme:
        return self.details.programme

    @property
    def is_melee(self) -> bool:
        return self.programme.entry == "melee"

    @property
    def phase(self) -> ContestPhase:
        if self.ended is not None:
            return "over"
        if not self.rounds:
            return "entering"
        return "playing" if self.rounds[-1].ended is None else "between"

    @property
    def rounds_drawn(self) -> int:
        return len(self.rounds) + (self.drawn is not None)

    @property
    def under_way(self) -> Round | None:
        """The round that has been drawn and is not over. Its number is `rounds_drawn`."""
        return self.drawn or (self.rounds[-1] if self.phase == "playing" else None)

    @property
    def next_round_at(self) -> int | None:
        """When the break ends, if one is running."""
        if self.phase != "between" or self.drawn or not self.programme.rest:
            return None
        return (self.rounds[-1].ended or 0) + 1000 * self.programme.rest

    def entrant_of(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants if player in each.players), None)

    def is_complete(self, entrant: Entrant) -> bool:
        return self.is_melee or len(entrant.players) == 2

    def ready_to_play(self) -> list[Entrant]:
        return [each for each in self.entrants if self.is_complete(each) and not each.withdrawn]

    def ever_drawn(self) -> set[str]:
        """The entrants that have had a table or a bye."""
        rounds = (*self.rounds, self.drawn) if self.drawn else self.rounds
        seated = {each for round in rounds for table in round.tables for each in table.entrants}
        return {each for each in (*seated, *(round.bye for round in rounds)) if each}

    def substitutions_at(self, round: int, table: int) -> list[tuple[int, Substitution]]:
        """Each with its place in `substitutions`."""
        numbered = enumerate(self.substitutions)
        return [(n, each) for n, each in numbered if (each.round, each.table) == (round, table)]

    def seats_at(self, round: int, table: int) -> list[str | None]:
        """Who holds each seat of that table now."""
        seats = list(self.rounds[round - 1].tables[table - 1].seats)
        for _, substitution in self.substitutions_at(round, table):
            if substitution.seated:
                seats[substitution.seat] = substitution.player
        return seats
