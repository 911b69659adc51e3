"""Brings a player's name up to date at the tables where it shows."""

from collections.abc import Collection
from contextlib import suppress

from belote_hub.server.community.guests import plain_name
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.table import seating
from belote_hub.server.table.changes import Renamed


async def rename_at_tables(
    services: Services, rooms: Rooms, player: str, name: str | None, also: Collection[str] = ()
) -> None:
    """Show `name` for the player in each room where they sit or last played, and in `also`.

    With no `name` the player has been deleted, and leaves those rooms too.
    """
    lobby, change = services.lobby, Renamed(player, name or plain_name(player))
    hosted = await lobby.hosted_by(player) if name is None else []
    for code in {*await lobby.rooms_of(player), *await lobby.naming(player), *hosted, *also}:
        with suppress(*CANNOT_SERVE):
            async with rooms.visit(code) as (room, writer):
                await writer.commit(lambda t: None if change.apply(t, 0) == t else change)
                if name is None:
                    await writer.commit(lambda t: seating.leave(t, player, room.presence))
        if name is None:
            await lobby.forget(player, code)
