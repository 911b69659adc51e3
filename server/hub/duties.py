"""The change that each duty makes, and what must be in the store before it."""

import logging
from typing import TYPE_CHECKING, assert_never

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.cards import Move
from belote_hub.rules.seats import Seat
from belote_hub.server.hub import draws
from belote_hub.server.hub.services import Services
from belote_hub.server.table import absence, dealing, playing, seating, starting
from belote_hub.server.table.agenda import Action, Due
from belote_hub.server.table.changes import Change, Clocked, Started
from belote_hub.server.table.result import Result, settled
from belote_hub.server.table.state import Match, Settings, TableState

if TYPE_CHECKING:
    from belote_hub.server.hub.room import Room

log = logging.getLogger(__name__)


def _too_busy_for(match: Match, services: Services) -> bool:
    return starting.needs_experts(match) and services.thinkers.overloaded


def require_time_for(match: Match | None, services: Services) -> None:
    if match is not None and _too_busy_for(match, services):
        raise Refusal(Code.BOTS_BUSY, "The expert bots are busy: try again, or choose other bots")


def start_game(room: "Room", settings: Settings) -> Started:
    table, presence, services = room.table, room.presence, room.services
    now = services.now()
    # A stranger who has only just sat down, on another hub, may not look online yet.
    gone_before = now - 1000 * services.timings.takeover
    dropped: list[Seat] = [
        seat
        for seat, player in table.people.items()
        if not table.private and presence.away_since.get(player, now) <= gone_before
    ]
    return starting.start(table, settings, draws.new_draw(), presence, now, dropped)


async def _close(room: "Room") -> None:
    result = Result.of(room.table)
    await room.services.results.close(result)
    log.info("A game ended at %d to %d", *result.match.standing()[0], extra={"room": room.code})


async def settle(room: "Room") -> None:
    """Finish the last game's paperwork now, if no hub has yet. Call it inside the room."""
    match = room.table.match
    if match is not None and match.ended is not None and not match.settled:
        await _close(room)
        await room.commit(lambda table: settled(table) if table.match == match else None)


async def write_ahead(room: "Room", duty: Due) -> None:
    table = room.table
    if duty.action is Action.DEAL and table.deal is None:
        await room.services.results.open(Result.of(table))
        log.info("A game begins", extra={"room": room.code})
    elif duty.action is Action.SETTLE:
        await _close(room)


def decide(room: "Room", duty: Due, move: Move | None) -> Change | None:
    table, presence = room.table, room.presence
    match duty.action:
        case Action.BOT_MOVE | Action.TIMEOUT:
            assert move is not None
            timed_out, paced = duty.action is Action.TIMEOUT, room.services.config.pace > 0
            return playing.bot_move(table, move, timed_out=timed_out, paced=paced)
        case Action.DEAL:
            return dealing.next_deal(_match(table))
        case Action.START:
            # Nobody is there to be told "busy", so the game begins, with bots that may hurry.
            started = start_game(room, table.settings)
            busy = _too_busy_for(started.match, room.services)
            return starting.without_ranking(started) if busy else started
        case Action.STOP_WAITING_FOR_NONCES:
            return dealing.next_stage(_match(table).fairness)
        case Action.CLOCK_AFTER_OUTAGE:
            return Clocked(paused=False, refreshed=table.refreshed)
        case Action.CLOCK_AFTER_RETURN:
            return Clocked(paused=False, refreshed=True)
        case Action.STAND_IN:
            assert duty.seat is not None
            return absence.set_stand_in(table, duty.seat, True)
        case Action.UNSEAT:
            assert duty.seat is not None
            return seating.leave(table, table.people[duty.seat], presence)
        case Action.PASS_HOST:
            return seating.arrange(table, host=seating.next_host(table, table.seats, presence))
        case Action.SETTLE:
            return settled(table)
        case _:
            assert_never(duty.action)


def _match(table: TableState) -> Match:
    assert table.match is not None
    return table.match
