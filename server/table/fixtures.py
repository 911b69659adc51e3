"""A contest's table: who has come, forfeits, substitutes, and the organiser's orders."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Seat, Team, team_of
from belote_hub.rules.sheet import winner_at
from belote_hub.server.table import absence, ranking
from belote_hub.server.table.changes import Clocked, FixtureChanged, Seating, Stopped
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import arrange
from belote_hub.server.table.state import Fixture, Sitter, Substitute, TableState, with_sitter


def fixture_of(table: TableState) -> Fixture:
    assert table.fixture is not None
    return table.fixture


def _changed(
    table: TableState, fixture: Fixture, seating: Seating | None = None
) -> FixtureChanged | None:
    unchanged = fixture == table.fixture and seating is None
    return None if unchanged else FixtureChanged(fixture, seating)


# Who has come.


def arrive(table: TableState, player: str) -> FixtureChanged | None:
    """Note that somebody who holds a seat is here."""
    fixture, seat = fixture_of(table), table.seat_of(player)
    if seat is None or table.phase == "over" or player in (*fixture.came, *table.banned):
        return None
    teams = tuple(sorted({*fixture.teams_came, team_of(seat)}))
    return FixtureChanged(replace(fixture, came=(*fixture.came, player), teams_came=teams))


def here_unnoted(table: TableState, presence: Presence) -> Seat | None:
    """A failover can take back somebody's arrival, and they must not forfeit for it."""
    if presence.online.issubset(fixture_of(table).came):
        return None
    return next((s for s in presence.present(table) if arrive(table, table.people[s])), None)


def yet_to_come(table: TableState) -> list[Seat]:
    return [seat for seat, player in table.people.items() if player not in fixture_of(table).came]


def absent_teams(table: TableState) -> list[Team]:
    """The teams of people of whom nobody has come."""
    return sorted(set(map(team_of, table.people)).difference(fixture_of(table).teams_came))


def missing_for_start(table: TableState, presence: Presence) -> list[Seat]:
    """Nobody waits for those who have withdrawn."""
    present = presence.present(table)
    return [s for s, player in table.people.items() if not (s in present or player in table.banned)]


def awaited(table: TableState, presence: Presence, *, long_turn: bool) -> list[Seat]:
    """The seats that keep the table waiting."""
    if table.match is None:
        return missing_for_start(table, presence)
    if (seat := table.turn) is None or (sitter := table.sitter(seat)).level or sitter.stand_in:
        return []
    return [seat] if long_turn or sitter.player not in presence.online else []


# Stopping.


def can_be_forfeited(table: TableState) -> bool:
    """In a mêlée the game goes on for whoever came, even alone."""
    fixture = fixture_of(table)
    return bool(absent_teams(table)) if fixture.by_pairs else not fixture.came


def is_given_up(table: TableState) -> bool:
    """Whether all who have yet to come have withdrawn, so that a forfeit need not wait."""
    absent = absent_teams(table)
    return all(p in table.banned for seat, p in table.people.items() if team_of(seat) in absent)


def forfeit(table: TableState) -> Stopped:
    """Of a game in play that `can_be_forfeited`."""
    absent = absent_teams(table)
    winner = 1 - absent[0] if len(absent) == 1 else None
    return Stopped("forfeit", winner, ranking.gone(table.game, table.seats))


def end_after_deal(table: TableState) -> FixtureChanged | None:
    if table.match is None:
        raise Refusal(Code.NOT_ALLOWED, "That table has not begun: start it, or call a forfeit")
    return _changed(table, replace(fixture_of(table), ending=True))


def is_time_to_end(table: TableState) -> bool:
    return fixture_of(table).ending and table.deal is not None and table.turn is None


def end(table: TableState) -> Stopped:
    match = table.game
    return Stopped("organiser", winner_at(match.standing()[0], 0), ranking.gone(match, table.seats))


def pause(table: TableState, paused: bool, running_for: int) -> Clocked | None:
    """The turn's clock has been `running_for` so many milliseconds."""
    if table.match is None:
        raise Refusal(Code.NOT_ALLOWED, "That table has not begun")
    if paused == table.paused:
        return None
    if not paused:
        return absence.resume(table)
    return Clocked(True, table.refreshed, table.resumed, table.spent + running_for)


# What the contest has decided.


def follow_orders(
    table: TableState,
    withdrawn: Collection[Seat],
    substitutes: Sequence[Substitute],
    programs: Collection[str],
) -> FixtureChanged | None:
    """Stand-ins take the `withdrawn` seats, and new `substitutes` wait for the next deal.

    `programs` are the contest's.
    """
    if table.phase == "over" or table.closed:
        return None
    fixture = fixture_of(table)
    known = {(each.order, each.player) for each in fixture.substitutes}
    new = (each for each in substitutes if (each.order, each.player) not in known)
    fixture = replace(fixture, substitutes=(*fixture.substitutes, *new))
    out = {seat: player for seat, player in table.people.items() if seat in withdrawn}
    seats = tuple(
        replace(sitter, left=True, stand_in=True) if sitter and seat in out else sitter
        for seat, sitter in enumerate(table.seats)
    )
    onlookers = (player for player in table.banned if player not in table.people.values())
    banned = (*onlookers, *out.values())
    players = {*table.people.values(), *(each.player for each in substitutes)}
    marked = (*table.programs, *sorted(players.intersection(programs) - set(table.programs)))
    return _changed(table, fixture, arrange(table, seats=seats, banned=banned, programs=marked))


def is_pair_withdrawn(table: TableState, seat: Seat) -> bool:
    return fixture_of(table).by_pairs and table.player_at(seat) in table.banned


def replaceable(table: TableState, long_absent: Collection[str]) -> list[Seat]:
    """The seats whose player never came, has left or has long been offline."""
    came = fixture_of(table).came
    return [
        seat
        for seat in SEATS
        if (player := table.player_at(seat)) and not is_pair_withdrawn(table, seat)
        if player not in came or table.sitter(seat).left or player in long_absent
    ]


def waiting_substitute(table: TableState) -> Substitute | None:
    return next((each for each in fixture_of(table).substitutes if each.seated is None), None)


def seat_substitute(
    table: TableState, presence: Presence, long_absent: Collection[str], now: int
) -> FixtureChanged | None:
    """Between two deals. A player who is back by then keeps their seat."""
    if (waiting := waiting_substitute(table)) is None:
        return None
    fixture, seat = fixture_of(table), waiting.seat
    # A hub that has just taken over has timed nobody's absence, but a stand-in shows it.
    stood_in_for = [p for s, p in table.people.items() if table.sitter(s).stand_in]
    vacant = replaceable(table, {*long_absent, *stood_in_for})
    seated = seat in vacant and seat not in presence.present(table)
    answered = (replace(s, seated=seated) if s == waiting else s for s in fixture.substitutes)
    fixture = replace(fixture, substitutes=tuple(answered))
    if not seated:
        return _changed(table, fixture)
    seats = with_sitter(table.seats, seat, Sitter(waiting.name, waiting.player))
    return _changed(table, replace(fixture, substituted=now), arrange(table, seats=seats))
