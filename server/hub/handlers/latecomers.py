"""Asking for a seat that is not free, and the host's answer."""

from belote_hub.protocol import requests
from belote_hub.protocol.replies import RoomReply
from belote_hub.protocol.seating import Reserve
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.entering import leaving_last_room, require_unblocked
from belote_hub.server.hub.marking import look_up_program
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.session import Session
from belote_hub.server.table import latecomers, programs
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.state import TableState


async def knock(hub: Context, session: Session, request: requests.Knock) -> RoomReply:
    def decide(table: TableState) -> Seating | None:
        table = programs.knowing(table, marked)
        return latecomers.knock(table, session.player, session.name, request.seat, room.presence)

    async with leaving_last_room(hub, session), hub.visit(session, request.room) as (room, writer):
        marked = await look_up_program(hub.services, writer, session.player)
        decide(room.table)  # A refusal must change nothing, not even the note.
        async with room.asking(writer, session):
            await writer.commit(decide)
            if session in room.audience.spectators:
                room.door.remove(session)
        return RoomReply(room.code)


async def reserve(hub: Context, session: Session, request: Reserve) -> RoomReply:
    def decide(table: TableState) -> Seating | None:
        table = programs.knowing(table, marked)
        return latecomers.reserve(table, session.player, session.name, request.terms)

    if not request.on:
        async with hub.visit(session, request.room) as (room, writer):
            await _stop_asking(room, writer, session)
            return RoomReply(room.code)
    async with leaving_last_room(hub, session), hub.visit(session, request.room) as (room, writer):
        marked = await look_up_program(hub.services, writer, session.player)
        decide(room.table)
        await require_unblocked(room, session.player)
        async with room.asking(writer, session):
            await writer.commit(decide)
        return RoomReply(room.code)


async def _stop_asking(room: Room, writer: TableWriter, session: Session) -> None:
    """A spectator goes on watching, and gets no verdict."""
    room.audience.remove_asker(session)
    if session in room.audience.knockers:
        room.door.remove(session)
    await writer.commit(lambda table: latecomers.withdraw(table, {session.player}))


async def admit(hub: Context, session: Session, request: requests.Admit) -> None:
    def decide(table: TableState) -> Seating | None:
        absent = games.long_absent(hub.services, room.presence)
        host, player = session.player, request.player
        return latecomers.admit(table, host, player, request.accept, room.presence, absent)

    room = hub.hosted_room(session)
    async with room.log.lock() as writer:
        # The note may not yet say that a knocker has gone.
        await room.keeper.update(writer)
        await writer.commit(decide)
