"""What an entry of a contest's log can say, and what it does to the contest.

As at a table, a change records what was decided, and applying it checks no rule.
"""

from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from belote_hub.server.contest.state import (
    Contest,
    Correction,
    Details,
    DrawnTable,
    Entrant,
    Outcome,
    Round,
    Substitution,
)
from belote_hub.server.formats import Stored

T = TypeVar("T")
Names: TypeAlias = tuple[tuple[str, str], ...]
"""Players who are new to the contest, each with their name."""


class _Change(Stored, frozen=True, array_like=True, omit_defaults=True):
    """A change is stored as an array, so a new field goes last and has a default."""


def _put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    """With the item of this number, counted from 1, replaced or added."""
    return (*items[: number - 1], item, *items[number:])


def _with_table(round: Round, number: int, table: DrawnTable) -> Round:
    return replace(round, tables=_put(round.tables, number, table))


def _with_names(contest: Contest, new: Names, *, prune: bool) -> Contest:
    names = contest.names | dict(new)
    if prune:
        rounds = (*contest.rounds, contest.drawn) if contest.drawn else contest.rounds
        tables = [table for round in rounds for table in round.tables]
        named = {
            *contest.details.organisers,
            *contest.details.helpers,
            *(player for entrant in contest.entrants for player in entrant.players),
            *(player for table in tables for player in table.seats),
            *(table.correction.by for table in tables if table.correction),
            *(player for each in contest.substitutions for player in (each.player, each.by)),
        }
        names = {player: name for player, name in names.items() if player in named}
    return replace(contest, names=names, programs=tuple(p for p in contest.programs if p in names))


class Created(_Change, frozen=True, tag="create"):
    """A log's first entry. Its checkpoint is the new contest."""

    def apply(self, contest: Contest, at: int) -> Contest:
        return contest


class Detailed(_Change, frozen=True, tag="details"):
    details: Details
    names: Names = ()

    def apply(self, contest: Contest, at: int) -> Contest:
        return _with_names(replace(contest, details=self.details), self.names, prune=True)


class Entries(_Change, frozen=True, tag="entries"):
    """Entrants that are new or have changed, and the ids of those that are no more."""

    put: tuple[Entrant, ...]
    dropped: tuple[str, ...] = ()
    names: Names = ()

    def apply(self, contest: Contest, at: int) -> Contest:
        by_id = {each.id: each for each in (*contest.entrants, *self.put)}
        kept = tuple(each for each in by_id.values() if each.id not in self.dropped)
        entered = contest.entered + len(by_id) - len(contest.entrants)
        contest = replace(contest, entrants=kept, entered=entered)
        return _with_names(contest, self.names, prune=bool(self.dropped))


class Renamed(_Change, frozen=True, tag="rename"):
    player: str
    name: str

    def apply(self, contest: Contest, at: int) -> Contest:
        return _with_names(contest, ((self.player, self.name),), prune=False)


class ProgramMarked(_Change, frozen=True, tag="program"):
    player: str

    def apply(self, contest: Contest, at: int) -> Contest:
        return replace(contest, programs=(*contest.programs, self.player))


class Drawn(_Change, frozen=True, tag="draw"):
    round: Round

    def apply(self, contest: Contest, at: int) -> Contest:
        return replace(contest, drawn=self.round)


class Rehoused(_Change, frozen=True, tag="rehouse"):
    """Another room had the code that was drawn for a table of the round under way."""

    table: int
    room: str

    def apply(self, contest: Contest, at: int) -> Contest:
        round = contest.drawn or contest.rounds[-1]
        moved = replace(round.tables[self.table - 1], room=self.room)
        round = _with_table(round, self.table, moved)
        if contest.drawn:
            return replace(contest, drawn=round)
        return replace(contest, rounds=(*contest.rounds[:-1], round))


class Called(_Change, frozen=True, tag="call"):
    """The drawn round's rooms all exist, so its players are told."""

    def apply(self, contest: Contest, at: int) -> Contest:
        assert contest.drawn is not None
        return replace(contest, rounds=(*contest.rounds, contest.drawn), drawn=None)


class Reported(_Change, frozen=True, tag="report"):
    """A table of the latest round has finished. Whoever never came is withdrawn."""

    table: int
    outcome: Outcome

    def apply(self, contest: Contest, at: int) -> Contest:
        round, absent = contest.rounds[-1], self.outcome.absent
        finished = replace(round.tables[self.table - 1], outcome=self.outcome)
        round = _with_table(round, self.table, finished)
        if all(table.outcome for table in round.tables):
            round = replace(round, ended=at)
        entrants = (
            replace(each, withdrawn=each.withdrawn or "absent") if each.id in absent else each
            for each in contest.entrants
        )
        return replace(contest, rounds=(*contest.rounds[:-1], round), entrants=tuple(entrants))


class Corrected(_Change, frozen=True, tag="correct"):
    round: int
    table: int
    correction: Correction | None

    def apply(self, contest: Contest, at: int) -> Contest:
        round = contest.rounds[self.round - 1]
        corrected = replace(round.tables[self.table - 1], correction=self.correction)
        rounds = _put(contest.rounds, self.round, _with_table(round, self.table, corrected))
        return replace(contest, rounds=rounds)


class Substituted(_Change, frozen=True, tag="substitute"):
    """A substitution was ordered, or its table has said what came of it."""

    place: int
    """In the contest's `substitutions`."""
    substitution: Substitution
    entries: Entries | None = None

    def apply(self, contest: Contest, at: int) -> Contest:
        substitutions = _put(contest.substitutions, self.place + 1, self.substitution)
        contest = replace(contest, substitutions=substitutions)
        return contest if self.entries is None else self.entries.apply(contest, at)


class Attendance(_Change, frozen=True, tag="attend"):
    unattended_since: int | None

    def apply(self, contest: Contest, at: int) -> Contest:
        return replace(contest, unattended_since=self.unattended_since)


Change: TypeAlias = (
    Created
    | Detailed
    | Entries
    | Renamed
    | ProgramMarked
    | Drawn
    | Rehoused
    | Called
    | Reported
    | Corrected
    | Substituted
    | Attendance
)
