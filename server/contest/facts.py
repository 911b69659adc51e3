"""A contest as its followers are told it. It holds no card, and an invite only for its owner."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import asdict, replace

from belote_hub.protocol import contest_shapes as shapes
from belote_hub.rules.seats import Seat
from belote_hub.server.contest.standings import standings
from belote_hub.server.contest.state import Contest, Substitution
from belote_hub.server.table.deal_facts import game_options
from belote_hub.server.table.state import TableState

NO_PLACE = shapes.OwnPlace(None, None, None)


class TableNow(NamedTuple):
    """An unfinished table, as a hub sees it at this moment."""

    table: TableState
    awaited: list[Seat]
    replaceable: list[Seat]
    absent: list[Seat]


def summary(contest: Contest) -> shapes.ContestSummary:
    details = contest.details
    return shapes.ContestSummary(
        contest=contest.code,
        name=details.name,
        options=game_options(contest.options.for_rules()),
        format=shapes.ContestFormat(**asdict(contest.programme)),
        organisers=details.organisers,
        phase=contest.phase,
        round=len(contest.rounds),
        ended=contest.ended,
    )


def standing_rows(contest: Contest) -> list[shapes.StandingRow]:
    drawn = contest.ever_drawn()
    return [
        shapes.StandingRow(
            rank=rank,
            entrant=row.entrant.id,
            players=row.entrant.players,
            names=[contest.names[player] for player in row.entrant.players],
            points=row.points,
            wins=row.wins,
            withdrawn=bool(row.entrant.withdrawn),
            conceded=row.conceded,
            scores=[tally.points for tally in row.rounds],
            title=row.entrant.title or UNSET,
            alone=row.entrant.alone or UNSET,
            undrawn=row.entrant.id not in drawn or UNSET,
            why=row.entrant.withdrawn or UNSET,
        )
        for rank, row in enumerate(standings(contest), 1)
    ]


def with_absences(row: shapes.StandingRow, here: Collection[str]) -> shapes.StandingRow:
    away = [player for player in row.players if player not in here]
    return replace(row, away=away) if away else row


def other_people(contest: Contest, here: Collection[str]) -> list[shapes.ContestPerson]:
    entered = {player for entrant in contest.entrants for player in entrant.players}
    helpers = contest.details.helpers
    return [
        shapes.ContestPerson(player, name, player in here, player in helpers)
        for player, name in contest.names.items()
        if player not in entered
    ]


def amendments(contest: Contest) -> list[shapes.CorrectionFacts | shapes.SubstitutionFacts]:
    found: list[shapes.CorrectionFacts | shapes.SubstitutionFacts] = [
        _substitution(contest, each) for each in contest.substitutions if each.seated is not False
    ]
    for round, drawn in enumerate(contest.rounds, 1):
        for number, table in enumerate(drawn.tables, 1):
            if table.correction and table.outcome:
                who = table.correction.by, [entrant for entrant, _ in table.by_team()]
                totals = table.outcome.totals, table.totals
                found.append(shapes.CorrectionFacts(round, number, *who, *totals))
    return sorted(found, key=lambda each: each.round)


def _substitution(contest: Contest, made: Substitution) -> shapes.SubstitutionFacts:
    entrant = contest.rounds[made.round - 1].tables[made.table - 1].entrant_at(made.seat)
    fields: dict[str, Any] = asdict(made) | {"seated": bool(made.seated)}
    return shapes.SubstitutionFacts(entrants=[entrant] if entrant else [], **fields)


def table_rows(
    contest: Contest, round: int, live: Mapping[str, TableNow]
) -> list[shapes.ContestTableFacts]:
    """`live` has the unfinished tables that this hub can see, by room."""
    rows = []
    for number, drawn in enumerate(contest.rounds[round - 1].tables if round else (), 1):
        outcome, seats = drawn.outcome, contest.seats_at(round, number)
        row = shapes.ContestTableFacts(
            number, drawn.room, None, drawn.entrants, (0, 0), False, seats
        )
        if outcome is not None:
            row = replace(row, game=outcome.game, totals=drawn.totals, over=True)
            row = replace(row, stopped=outcome.stopped or UNSET, forfeits=drawn.absent or UNSET)
            row = replace(row, corrected=drawn.correction is not None or UNSET)
        elif now := live.get(drawn.room):
            row = _in_play(row, now)
        rows.append(row)
    return rows


def _in_play(row: shapes.ContestTableFacts, now: TableNow) -> shapes.ContestTableFacts:
    table = now.table
    row = replace(row, awaited=now.awaited or UNSET, replaceable=now.replaceable or UNSET)
    row = replace(row, absent=now.absent or UNSET, paused=table.paused or UNSET)
    if table.match is None:
        return row
    return replace(
        row,
        game=table.match.id,
        totals=table.match.standing()[0],
        deal=min(table.match.sheet().deals_played + 1, table.options.deals),
        ending=bool(table.fixture and table.fixture.ending) or UNSET,
    )


def places(contest: Contest) -> dict[str, shapes.OwnPlace]:
    """Each player's entrant, and the seat that is theirs to play now."""
    found: dict[str, shapes.OwnPlace] = {}
    out = {entrant.id for entrant in contest.entrants if entrant.withdrawn}
    for entrant in contest.entrants:
        invite = UNSET if contest.is_complete(entrant) else entrant.invite
        found |= dict.fromkeys(entrant.players, shapes.OwnPlace(entrant.id, None, None, invite))
    round = len(contest.rounds)
    for number, table in enumerate(contest.rounds[-1].tables if round else (), 1):
        for seat, player in enumerate([] if table.outcome else contest.seats_at(round, number)):
            if player and table.goes_with(seat, player) not in out:
                found[player] = replace(found.get(player, NO_PLACE), room=table.room, seat=seat)
    return found
