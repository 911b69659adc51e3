"""A player's own rooms: listing them, and giving one up."""

from contextlib import suppress

from belote_hub.protocol import requests
from belote_hub.protocol.codes import parse_code
from belote_hub.protocol.replies import TablesReply
from belote_hub.protocol.seating import GiveUp, Tables
from belote_hub.protocol.shapes import OwnTable
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.entering import leave
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.table.snapshot import room_listing


async def tables(hub: Context, session: Session, request: Tables) -> TablesReply:
    services, player = hub.services, session.player
    services.limits.own_tables.check(session.link.address)
    codes = {*await services.lobby.rooms_of(player), *await services.lobby.hosted_by(player)}
    services.limits.own_tables.spend(session.link.address, len(codes))
    found = []
    for code in sorted(codes):
        # One room that is damaged, or a newer hub's, must not hide the others.
        with suppress(*CANNOT_SERVE):
            async with hub.rooms.visit(code) as (room, _):
                played_out = room.table.policy.in_contest and room.table.phase == "over"
                if room.table.rules <= session.rules and not played_out:
                    found.append(_own_table(room, player))
    own = (table for table in found if table.seat is not None or table.hosting)
    return TablesReply(sorted(own, key=lambda table: -table.changed))


def _own_table(room: Room, player: str) -> OwnTable:
    table = room.table
    return OwnTable(
        listing=room_listing(table, room.presence),
        seat=table.seat_of(player),
        # A table's creator gets the role back on coming in.
        hosting=table.policy.hosted and player in (table.host, table.creator),
        day=table.day,
        changed=room.log.written_at,
        deals=len(table.match.played) if table.match else 0,
    )


async def give_up(hub: Context, session: Session, request: GiveUp) -> None:
    await leave(hub, session, requests.Leave(request.room))
    if (code := parse_code(request.room)) is not None:
        await hub.services.lobby.give_up(session.player, code)
