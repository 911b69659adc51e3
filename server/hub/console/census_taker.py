"""Counts what is going on in this hub, for the console and its charts."""

from collections import deque
from collections.abc import Collection
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import astuple, replace

from belote_hub.protocol.operator_shapes import (
    Census,
    ContestNow,
    HubFacts,
    PlayerNow,
    TableNow,
    Tally,
)
from belote_hub.protocol.shapes import Person
from belote_hub.server.hub.contests.hall import Hall
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.operating.census import MAX_PLAYERS, MAX_TABLES, SAMPLE_EVERY
from belote_hub.server.table.deal_facts import game_options
from belote_hub.server.table.snapshot import program_field
from belote_hub.server.timings import DAY

_RECENT = 15
"""The number of checks over which the rates of a census are taken."""


class _Reading(NamedTuple):
    at: int
    moves: int
    thought: float


class CensusTaker:
    def __init__(
        self, services: Services, rooms: Rooms, halls: Halls, sessions: Collection[Session]
    ) -> None:
        self._services, self._rooms, self._halls, self._sessions = services, rooms, halls, sessions
        self._started = services.now()
        self._readings = deque([self._read()], maxlen=_RECENT)
        self._looks = 0
        self._peaks: deque[Tally] = deque(maxlen=int(DAY / SAMPLE_EVERY))

    async def look(self, *, watched: bool) -> None:
        self._readings.append(self._read())
        if watched:
            await self.file_census()
        self._looks += 1
        if watched or self._looks % _RECENT == 0:
            await self._note_peaks(self._tally())

    async def _note_peaks(self, tally: Tally) -> None:
        """A slot's sample has the most of each figure that was seen in it."""
        slot, peaks = self._present_slot(), self._peaks
        if not (tally.players or tally.moves):
            return
        last = peaks.pop() if peaks and peaks[-1].at == slot else None
        peak = Tally(*map(max, astuple(tally), astuple(last or tally)))
        peaks.append(replace(peak, at=slot))
        if peaks[-1] != last:
            office, hub = self._services.operator.census, self._services.heartbeat.hub_id
            await office.file_samples(hub, list(peaks))

    async def file_census(self) -> None:
        services, tally = self._services, self._tally()
        hub = HubFacts(
            hub=services.heartbeat.hub_id,
            url=services.config.public_url or services.own_url,
            started=self._started,
            connections=len(self._sessions),
            players=tally.players,
            rooms=len(self._rooms),
            bot_workers=services.thinkers.size,
            bot_queue=services.thinkers.queued,
            bot_load=tally.bot_load,
        )
        shown = (room for room in self._rooms if room.audience and _is_shown(room))
        fullest = nlargest(MAX_TABLES, shown, key=lambda room: len(room.table.people))
        sessions = islice((session for session in self._sessions if session.player), MAX_PLAYERS)
        census = Census(
            hubs=[hub],
            tally=tally,
            tables=list(map(_table, fullest)),
            contests=[_contest(hall) for hall in self._halls.registry if hall.log.head],
            players=list(map(self._player, sessions)),
        )
        programs = await services.guests.programs([each.player for each in census.players])
        marked = [
            replace(each, program=each.player in programs or UNSET) for each in census.players
        ]
        census = replace(census, players=marked)
        await services.operator.census.file_census(hub.hub, census, 3 * services.timings.check)

    def _present_slot(self) -> int:
        return self._services.now() // (1000 * SAMPLE_EVERY) * 1000 * SAMPLE_EVERY

    def _read(self) -> _Reading:
        return _Reading(monotonic(), self._services.metrics.moves, self._services.thinkers.thought)

    def _tally(self) -> Tally:
        since, now = self._readings[0], self._read()
        seconds = max(1.0, (now.at - since.at) / 1000)
        load = 100 * (now.thought - since.thought) / seconds / self._services.thinkers.size
        return Tally(
            at=self._services.now(),
            players=len({session.player for session in self._sessions} - {""}),
            games=sum(map(self._counts_game, self._rooms)),
            moves=round(60 * (now.moves - since.moves) / seconds),
            bot_load=min(100, round(load)),
        )

    def _counts_game(self, room: Room) -> bool:
        """A game whose players are on several hubs is counted by the first of them."""
        if not room.log.head or room.table.phase != "playing":
            return False
        heartbeat = self._services.heartbeat
        claims = room.keeper.note.claims.values()
        hubs = [claim.hub for claim in claims if claim.open and heartbeat.is_alive(claim.hub)]
        return min(hubs) == heartbeat.hub_id if hubs else False

    def _player(self, session: Session) -> PlayerNow:
        room = self._rooms.of(session)
        return PlayerNow(
            session.player, session.name, room.code if room and _is_shown(room) else None
        )


def _is_shown(room: Room) -> bool:
    """A Daily's scores would tell of the cards that others have yet to play."""
    return bool(room.log.head) and room.table.day is None


def _table(room: Room) -> TableNow:
    table = room.table
    return TableNow(
        room=room.code,
        kind=table.kind,
        public=table.policy.listed,
        phase=table.phase,
        options=game_options(table.options),
        totals=table.match.standing()[0] if table.match else (0, 0),
        people=[
            Person(s.player, s.name, program=program_field(table, s.player))
            for s in table.seats
            if s and s.player and not s.left
        ],
        spectators=room.presence.spectators,
    )


def _contest(hall: Hall) -> ContestNow:
    contest = hall.contest
    return ContestNow(
        contest=hall.code,
        name=contest.details.name,
        round=contest.rounds_drawn,
        rounds=contest.programme.rounds,
        entrants=len(contest.entrants),
        playing=contest.under_way is not None,
        organisers=[
            Person(each, contest.names[each], program=each in contest.programs or UNSET)
            for each in contest.details.organisers
        ],
    )
