"""Coming into a room, and going out of it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from belote_hub.protocol import requests
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.hub import daily_tables
from belote_hub.server.hub.attendance import replaced
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.room import Room
from belote_hub.server.hub.session import CANNOT_SERVE, Role, Session
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import absence, seating
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.state import TableState


@asynccontextmanager
async def moving(hub: Context, session: Session) -> AsyncIterator[None]:
    """Entering a room leaves the one before, but only once the entering has worked."""
    before, role = session.room, session.role
    yield
    if before is not None and session.room is not before and not session.closed:
        # If this fails the old seat shows as offline, which is also true.
        with suppress(Unavailable, *CANNOT_SERVE):
            async with hub.rooms.visit(before.code) as room:
                await _give_up(room, session.player, role)


async def take_seat(
    room: Room, session: Session, seat: Seat | None = None, resume: int | None = None
) -> Frame:
    """Call it inside a room that was just visited."""
    player, attendance = session.player, room.attendance

    def decide(table: TableState) -> Seating | None:
        attendance.check_resume(player, resume)
        return seating.sit(table, player, session.name, seat)

    # The claim goes first, so that nobody sees a newcomer sit down offline; but only once the
    # seat looks sure, because a refusal must change nothing.
    decide(room.table)
    await attendance.claim(session, resume)
    claim = attendance.contents.claims[player]
    await room.commit(decide, fresh=True)
    await room.services.lobby.note_seat(player, room.code)
    if attendance.contents.claims.get(player) != claim:
        raise replaced()
    room.enter(session, Role.SEATED)
    return {"room": room.code, "seat": room.table.seat_of(player), "claim": claim.number}


async def start_watching(room: Room, session: Session) -> None:
    player, seated = session.player, session.room is room and session.role is Role.SEATED
    # The presence's count lags behind this hub's own arrivals.
    counted = room.attendance.contents.galleries.get(room.services.heartbeat.hub)
    here = len(room.audience.spectators) - (session in room.audience.spectators)
    others = room.presence.spectators - (counted.size if counted else 0) + here
    await room.commit(
        lambda table: seating.watch(table, player, others, giving_up_seat=seated), fresh=True
    )
    room.enter(session, Role.WATCHING)
    if room.table.host == player:
        await room.attendance.write_truth()


async def join(hub: Context, session: Session, request: requests.Join) -> Frame:
    async with moving(hub, session), hub.visit(session, request.room) as room:
        await daily_tables.check_day(room)
        return await take_seat(room, session, request.seat, request.resume)


async def watch(hub: Context, session: Session, request: requests.Watch) -> Frame:
    async with moving(hub, session), hub.visit(session, request.room) as room:
        await start_watching(room, session)
        return {"room": room.code}


async def knock(hub: Context, session: Session, request: requests.Knock) -> Frame:
    player, name = session.player, session.name
    async with moving(hub, session), hub.visit(session, request.room) as room:
        await room.commit(
            lambda table: absence.knock(table, player, name, request.seat, room.presence),
            fresh=True,
        )
        if session.room is not room or session.role is not Role.SEATED:
            room.enter(session, Role.KNOCKING)
            # A repeat may find that the host has already said yes.
            room.audience.reseat(room.table)
        return {"room": room.code}


async def leave(hub: Context, session: Session, request: requests.Leave) -> None:
    typed = request.room if request.room is not None else session.room and session.room.code
    if typed is None:
        return
    try:
        async with hub.visit(session, str(typed)) as room:
            inside = session.room is room
            await _give_up(room, session.player, session.role if inside else None)
            if session.room is room:
                room.audience.remove(session)
            if inside:
                session.forget_held()
    except Refusal as refusal:
        if refusal.code is not Code.UNKNOWN_ROOM:
            raise


async def _give_up(room: Room, player: str, role: Role | None) -> None:
    seat = room.table.seat_of(player)
    # Somebody who watches their own table from a second connection keeps their seat.
    if role is Role.WATCHING and seat is not None and not room.table.sitter(seat).left:
        return
    await room.commit(lambda table: seating.leave(table, player, room.presence), fresh=True)
