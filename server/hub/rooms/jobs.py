"""Turns what is due at a table into a job for the scheduler: what to prepare, and the change."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, assert_never

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.protocol.events import Event
from belote_hub.rules.cards import Move
from belote_hub.rules.notation import PASS
from belote_hub.server.formats import NewerFormat
from belote_hub.server.hub.rooms import bot_moves, games
from belote_hub.server.hub.rooms.door import Door
from belote_hub.server.hub.services import Services
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import ReplicatedLog
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.live.scheduler import Job
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import (
    absence,
    dealing,
    fixtures,
    host,
    latecomers,
    playing,
    quick_play,
    ranking,
    seating,
)
from belote_hub.server.table.agenda import Action, Due, next_due
from belote_hub.server.table.changes import Change, Clocked
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.result import settled
from belote_hub.server.table.state import TableState

TableJob = Job[TableState, Change]


class LiveTable(Protocol):
    """What jobs need of a room."""

    services: Services
    presence: Presence
    door: Door[Any]
    keeper: PresenceKeeper[Any]
    log: ReplicatedLog[TableState, Change]

    @property
    def table(self) -> TableState: ...

    async def announce(self, event: Event) -> None: ...


def next_job(room: LiveTable) -> TableJob | None:
    table, services = room.log.state, room.services
    due = next_due(table, room.presence, room.log.times, services.timings, services.config.pace)
    if due is None:
        return None
    if due.action is Action.START and services.house.maintenance and not table.policy.in_contest:
        return None
    return Job(
        due.action.name,
        due.at,
        # Two turns can fall due in the same millisecond, so the key also holds the position.
        key=(due, table.turn_number, table.deal, table.match),
        prepare=partial(_prepare, room, due),
        # A bot thinks during its pause, so that the time it takes does not show.
        prepare_early=due.action is Action.BOT_MOVE,
        # Only this hub may know of the outage, and another is about to time the player out.
        any_hub=due.action is Action.CLOCK_AFTER_OUTAGE,
        unwatched=table.fixture is not None or due.action is Action.SETTLE,
    )


async def _prepare(room: LiveTable, due: Due) -> Callable[[TableState], Change | None]:
    services, move = room.services, None
    if services.heartbeat.down or due.action is Action.TIMEOUT:
        # Nobody loses a turn unless the store was well up to the deadline itself.
        await services.heartbeat.confirm()
    if due.action is Action.TIMEOUT and _movers_hub_is_in_doubt(room):
        # A hub of the first release refuses every move while its lease is out of reach.
        raise Unavailable("the lease of the player's hub cannot be read")
    if due.action is Action.TIMEOUT and playing.timeout_passes(room.table):
        move = PASS
    elif due.action in (Action.BOT_MOVE, Action.TIMEOUT):
        pause = max(0.0, due.at - monotonic()) / 1000
        move = await bot_moves.think(services, room.table, pause, room.announce)
    elif due.action is Action.DEAL and room.table.deal is None:
        await games.write_opening(services, room.table)
    elif due.action is Action.SETTLE:
        try:
            await games.write_result(services, room.table)
        except NewerFormat:
            room.door.send_all_to_newer_hub()
            raise Refusal(Code.UNAVAILABLE, "Only a newer hub can count this game") from None
    return partial(_decide, room, due, move)


def _movers_hub_is_in_doubt(room: LiveTable) -> bool:
    table = room.table
    player = None if table.turn is None else table.player_at(table.turn)
    if player is None or player not in room.presence.online:
        return False
    claim = room.keeper.note.claims.get(player)
    return claim is not None and room.services.heartbeat.is_in_doubt(claim.hub)


def _decide(room: LiveTable, due: Due, move: Move | None, table: TableState) -> Change | None:
    services, presence = room.services, room.presence
    match due.action:
        case Action.BOT_MOVE | Action.TIMEOUT:
            assert move is not None
            timed_out, paced = due.action is Action.TIMEOUT, services.config.pace > 0
            absent = games.long_absent(services, presence) if presence.away_since else ()
            return playing.bot_move(table, move, absent, timed_out=timed_out, paced=paced)
        case Action.DEAL:
            return dealing.next_deal(table.game)
        case Action.START:
            started = games.start(services, table, table.settings, presence)
            return games.within_capacity(services, started, presence)
        case Action.RETIME:
            return quick_play.retime(table, table.patient, services.timings)
        case Action.STOP_WAITING_FOR_NONCES:
            return dealing.next_stage(table.game.fairness)
        case Action.CLOCK_AFTER_OUTAGE:
            return Clocked(paused=False, refreshed=table.refreshed, resumed=table.resumed)
        case Action.CLOCK_AFTER_RETURN:
            return Clocked(paused=False, refreshed=True, resumed=table.resumed)
        case Action.RESUME:
            return absence.resume(table)
        case Action.STAND_IN:
            assert due.seat is not None
            return absence.stand_in_for_absent(table, due.seat)
        case Action.SPARE:
            assert due.seat is not None
            return seating.arrange(table, spares=ranking.spared_by_outage(table, due.seat))
        case Action.WITHDRAW:
            return latecomers.withdraw(table, latecomers.withdrawn(table, presence))
        case Action.SEAT_FROM_QUEUE:
            assert due.seat is not None
            return latecomers.seat_first_in_queue(table, due.seat)
        case Action.UNSEAT:
            assert due.seat is not None
            return seating.leave(table, table.people[due.seat], presence)
        case Action.PASS_HOST:
            return seating.arrange(table, host=host.next_host(table, table.seats, presence))
        case Action.SETTLE:
            return settled(table)
        case Action.ARRIVE:
            assert due.seat is not None
            return fixtures.arrive(table, table.people[due.seat])
        case Action.SEAT_SUBSTITUTE:
            absent = games.long_absent(services, presence)
            return fixtures.seat_substitute(table, presence, absent, services.now())
        case Action.FORFEIT:
            return games.towards_forfeit(services, table, presence)
        case Action.END:
            return fixtures.end(table)
        case _:
            assert_never(due.action)
