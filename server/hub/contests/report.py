"""Puts together a contest's state, from its log, who is here, and the rooms of its round."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from belote_hub.protocol.contest_shapes import OwnPlace
from belote_hub.protocol.replies import ContestReply
from belote_hub.server.contest import facts
from belote_hub.server.contest.state import Contest
from belote_hub.server.hub.contests.contest_log import LiveContest
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.table import fixtures
from belote_hub.server.timings import Timings


class Report:
    """All but the tables, worked out once for one state of the log and of who is here."""

    def __init__(self, log: LiveContest, here: frozenset[str], timings: Timings) -> None:
        self.contest, self.here = log.state, here
        self._places = facts.places(self.contest)
        self._common = _without_tables(self.contest, log.seq, here, timings)

    def place_of(self, player: str) -> OwnPlace:
        return self._places.get(player, facts.NO_PLACE)

    def with_tables(self, rooms: Iterable[Room], round: int | None = None) -> ContestReply:
        contest = self.contest
        round = round or len(contest.rounds)
        live = {room.code: _as_it_is_now(room) for room in rooms}
        bye = contest.rounds[round - 1].bye if round else None
        tables = facts.table_rows(contest, round, live)
        return replace(self._common, round=round, bye=bye, tables=tables)


def _without_tables(
    contest: Contest, seq: int, here: frozenset[str], timings: Timings
) -> ContestReply:
    since = contest.unattended_since if contest.ended is None else None
    return ContestReply(
        **asdict(facts.summary(contest)),
        seq=seq,
        you=facts.NO_PLACE,
        bye=None,
        tables=(),
        standings=facts.standing_rows(contest, here),
        people=facts.other_people(contest, here),
        amendments=facts.amendments(contest),
        notice=contest.details.notice,
        closed=contest.details.closed,
        next_round_at=contest.next_round_at,
        anyone_draws_at=None if since is None else since + round(1000 * timings.organiser_wait),
    )


def _as_it_is_now(room: Room) -> facts.TableNow:
    table, presence, services = room.table, room.presence, room.services
    waited = 0 if table.turn is None else monotonic() - room.log.times.monotonic(table.turn_began)
    return facts.TableNow(
        table,
        fixtures.awaited(table, presence, long_turn=waited >= 1000 * services.timings.idle),
        fixtures.replaceable(table, games.long_absent(services, presence)),
        fixtures.yet_to_come(table),
    )
