"""What a seated player does."""

from collections.abc import Callable

from belote_hub.protocol import requests
from belote_hub.protocol.base import Frame
from belote_hub.protocol.community import parse_id
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.view import View
from belote_hub.server.hub import duties
from belote_hub.server.hub.handlers.context import Context, seated_room
from belote_hub.server.hub.room import Decide
from belote_hub.server.hub.session import Session
from belote_hub.server.table import absence, dealing, playing, seating, starting
from belote_hub.server.table.changes import Change
from belote_hub.server.table.state import TableState
from belote_hub.server.thinking.thinkers import Busy

_COACH_SEED = b"coach"
"""One for all, so that advice depends on the view alone and asking again gives the same."""


async def move(hub: Context, session: Session, request: requests.Move) -> None:
    room, player, paced = seated_room(session), session.player, hub.services.config.pace > 0
    async with room:
        await room.commit(
            lambda table: playing.move(table, player, request.turn, request.move, paced),
            # Only a turn that this hub has not heard of yet is a reason to read the log again.
            fresh=request.turn <= room.table.turn_number,
        )


async def ready(hub: Context, session: Session, request: requests.Ready) -> None:
    room = seated_room(session)
    async with room:
        table = room.table
        scored = (request.deal, table.turn is not None) < (table.deal_number, True)
        await room.commit(
            lambda now: playing.ready(now, session.player, request.deal), fresh=scored
        )


async def _change(session: Session, decide: Decide) -> None:
    room = seated_room(session)
    async with room:
        await room.commit(decide)


async def rematch(hub: Context, session: Session, request: requests.Rematch) -> None:
    await _change(session, lambda table: starting.vote_rematch(table, session.player, request.game))


async def pause(hub: Context, session: Session, request: requests.Pause) -> None:
    await _change(session, lambda table: absence.pause(table, session.player, request.paused))


async def promise(hub: Context, session: Session, request: requests.Promise) -> None:
    await _change(session, _sealing(dealing.promise, session, request.game, request.hash))


async def nonce(hub: Context, session: Session, request: requests.Nonce) -> None:
    await _change(session, _sealing(dealing.reveal, session, request.game, request.nonce))


def _sealing(
    step: Callable[[TableState, str, str, str], Change | None],
    session: Session,
    game: str,
    value: str,
) -> Decide:
    return lambda table: step(table, session.player, game, value)


async def stand_in(hub: Context, session: Session, request: requests.StandIn) -> None:
    room, seat, on = seated_room(session), request.seat, request.on
    idle_before = hub.services.now() - int(1000 * hub.services.timings.idle)
    await _change(
        session,
        lambda table: absence.call_stand_in(
            table, session.player, seat, on, room.presence, idle_before
        ),
    )


async def react(hub: Context, session: Session, request: requests.React) -> None:
    room = seated_room(session)
    seat = seating.require_seat(room.table, session.player)
    hub.services.limits.reactions.spend(session.player)
    await room.announce({"event": "reaction", "seat": seat, "phrase": request.phrase})


async def hint(hub: Context, session: Session, request: requests.Hint) -> None:
    room, services = seated_room(session), hub.services
    services.limits.hints.check(session.player)
    async with room:
        await room.commit(lambda table: playing.hint(table, session.player, request.turn))
        view = room.table.view(seating.require_seat(room.table, session.player))
    services.limits.hints.spend(session.player)
    services.tasks.spawn(_advise(hub, session, request, view))


async def _advise(hub: Context, session: Session, request: requests.Hint, view: View) -> None:
    try:
        advice = await hub.services.thinkers.advise(view, _COACH_SEED)
    except Busy:
        busy = Refusal(Code.BOTS_BUSY, "The coach is busy: try again in a moment")
        session.send_failure(request, busy)
    except Exception as error:
        session.send_failure(request, error)
    else:
        reasons = [reason._asdict() for reason in advice.reasons]
        frame = {"turn": request.turn, "move": advice.move, "values": advice.values}
        session.send_result(request, {"type": "hint", **frame, "reasons": reasons})


async def record(hub: Context, session: Session, request: requests.Record) -> Frame:
    async with hub.visit(session, request.room) as room:
        await duties.settle(room)
        table = room.table
    last = table.match.id if table.match and table.phase == "over" else table.previous_game
    game = parse_id(request.game, "review") if request.game else last
    found = await hub.services.results.find(game) if game else None
    if found is None or found.result.room != table.code:
        raise Refusal(Code.UNKNOWN_GAME, "This room has no such finished game")
    return {"record": found.record(session.player, hub.services.now())}
