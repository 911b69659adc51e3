"""Puts together a contest's state, from its log, who is here, and the rooms of its round."""

from collections.abc import Collection, Iterable

from msgspec import UNSET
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
    """What follows from the log alone is worked out once, for one state of it."""

    def __init__(self, log: LiveContest, timings: Timings) -> None:
        self.contest = log.state
        self._places = facts.places(self.contest)
        self._stored = _from_the_log(self.contest, log.seq, timings)

    def place_of(self, player: str) -> OwnPlace:
        return self._places.get(player, facts.NO_PLACE)

    def state(
        self, here: Collection[str], rooms: Iterable[Room], round: int | None
    ) -> ContestReply:
        contest = self.contest
        round = round or len(contest.rounds)
        live = {room.code: _as_it_is_now(room) for room in rooms}
        return replace(
            self._stored,
            round=round,
            bye=contest.rounds[round - 1].bye if round else None,
            tables=facts.table_rows(contest, round, live),
            standings=[facts.with_absences(row, here) for row in self._stored.standings],
            people=facts.other_people(contest, here),
        )


def _from_the_log(contest: Contest, seq: int, timings: Timings) -> ContestReply:
    since = contest.unattended_since if contest.ended is None else None
    return ContestReply(
        **asdict(facts.summary(contest)),
        seq=seq,
        you=facts.NO_PLACE,
        bye=None,
        tables=(),
        standings=facts.standing_rows(contest),
        people=(),
        amendments=facts.amendments(contest),
        notice=contest.details.notice,
        closed=contest.details.closed,
        next_round_at=contest.next_round_at,
        anyone_draws_at=None if since is None else since + round(1000 * timings.organiser_wait),
        programs=contest.programs or UNSET,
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
