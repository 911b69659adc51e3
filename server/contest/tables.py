"""Between a contest and the tables of its round: making one, ordering it, and hearing from it.

The two have separate logs, and a hub can die between a write to one and to the other. So each
function here compares the two states, and gives the next change that brings one level.
"""

from belote_hub.rules.seats import SEATS
from belote_hub.server.contest import substituting
from belote_hub.server.contest.changes import Reported, Substituted
from belote_hub.server.contest.state import Contest, DrawnTable, Outcome
from belote_hub.server.table import fixtures
from belote_hub.server.table.changes import FixtureChanged
from belote_hub.server.table.state import Fixture, Settings, Sitter, Substitute, TableState


def unfinished(contest: Contest) -> dict[int, DrawnTable]:
    """The tables of the round under way that have no result yet, by number."""
    tables = enumerate(contest.under_way.tables if contest.under_way else (), 1)
    return {number: table for number, table in tables if table.outcome is None}


def housed_in(contest: Contest, room: str) -> int | None:
    """Which unfinished table has that code for its room, if any."""
    return next((n for n, table in unfinished(contest).items() if table.room == room), None)


def new_table(contest: Contest, number: int, now: int, wait: float) -> TableState:
    """That table of the round under way. It waits so many seconds for its people."""
    drawn = unfinished(contest)[number]
    return TableState(
        code=drawn.room,
        kind="contest",
        policy_name="contest",
        creator="",
        host=None,
        options=contest.options.for_rules(),
        settings=Settings(clock=contest.programme.clock),
        seats=tuple(Sitter(contest.names[p], p) if p else None for p in drawn.seats),
        starts_at=now + round(1000 * wait),
        fixture=Fixture(contest.code, contest.rounds_drawn, number, now, not contest.is_melee),
        programs=tuple(player for player in contest.programs if player in drawn.seats),
    )


def number_of(contest: Contest, table: TableState) -> int | None:
    """Which unfinished table of the round under way this room is, if any."""
    fixture, round = table.fixture, contest.under_way
    if fixture is None or round is None:
        return None
    if (fixture.contest, fixture.round) != (contest.code, contest.rounds_drawn):
        return None
    drawn = round.tables[fixture.table - 1 : fixture.table]
    return fixture.table if [(t.room, t.outcome) for t in drawn] == [(table.code, None)] else None


def orders(contest: Contest, table: TableState) -> FixtureChanged | None:
    """What the table has yet to learn: who has withdrawn or come back, and its substitutes."""
    if (number := number_of(contest, table)) is None or contest.under_way is None:
        return None
    drawn = contest.under_way.tables[number - 1]
    out = {each.id for each in contest.entrants if each.withdrawn}
    substitutes = [
        Substitute(place, each.seat, each.player, contest.names[each.player])
        for place, each in contest.substitutions_at(contest.rounds_drawn, number)
        if each.seated is not False
    ]
    withdrawn = [
        seat
        for seat in SEATS
        if drawn.goes_with(seat, table.player_at(seat)) in out
        or table.player_at(seat) in contest.details.barred
    ]
    return fixtures.follow_orders(table, withdrawn, substitutes, contest.programs)


def news(contest: Contest, table: TableState) -> Substituted | Reported | None:
    """What the contest has yet to learn: who was seated, and then the result."""
    if (number := number_of(contest, table)) is None or contest.drawn:
        return None
    fixture = fixtures.fixture_of(table)
    finished = table.closed or bool(table.match and table.match.settled)
    answers = {(each.order, each.player): each.seated for each in fixture.substitutes}
    for place, ordered in contest.substitutions_at(fixture.round, number):
        answer = answers.get((place, ordered.player))
        if ordered.seated is None and (answer is not None or finished):
            return substituting.conclude(contest, place, seated=bool(answer))
    if not finished:
        return None
    if table.closed:
        return write_off(contest, table.code)
    match, drawn = table.game, contest.rounds[-1].tables[number - 1]
    if contest.is_melee:
        places = [seat for seat in SEATS if drawn.seats[seat] not in fixture.came]
    else:
        places = fixtures.absent_teams(table)
    absent = tuple(entrant for place in places if (entrant := drawn.entrants[place]))
    return Reported(number, Outcome(match.id, match.standing()[0], bool(match.stopped), absent))


def write_off(contest: Contest, room: str) -> Reported | None:
    """A table whose room is damaged or closed ends at nil, for an organiser to correct."""
    if contest.drawn or (number := housed_in(contest, room)) is None:
        return None
    return Reported(number, Outcome(None, (0, 0), stopped=True))
