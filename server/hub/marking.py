"""Tells the tables where a guest sits or asks for a seat that the guest is a program."""

from collections.abc import Collection
from contextlib import suppress

from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.services import Services
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.table import seating


async def mark_at_tables(
    services: Services, rooms: Rooms, program: str, also: Collection[str]
) -> None:
    for code in {*await services.lobby.rooms_of(program), *also}:
        with suppress(*CANNOT_SERVE):
            async with rooms.visit(code) as (_, writer):
                await writer.commit(lambda table: seating.mark_program(table, program))


async def look_up_program(services: Services, writer: TableWriter, player: str) -> set[str]:
    """For `programs.knowing`, before a player is given a place: their id, if they are a program.

    The profile is read now, since another connection may have marked it after this one's `hello`.
    """
    if found := await services.guests.programs([player]):
        await writer.commit(lambda table: seating.mark_program(table, player))
    return found
