"""Takes a hidden or deleted name off the tables where it still shows."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from belote_hub.server.community.guests import plain_name
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.table import seating
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.state import TableState


async def rename_at_tables(
    services: Services, rooms: Rooms, player: str, name: str | None, also: Collection[str] = ()
) -> None:
    """Show `name` for the player in each room where they sit, and in the rooms in `also`.

    With no `name` the player has been deleted, and leaves those rooms too.
    """
    shown = name or plain_name(player)

    def renamed(table: TableState) -> Seating | None:
        seats = tuple(
            replace(s, name=shown) if s and s.player == player else s for s in table.seats
        )
        knocks = tuple(replace(k, name=shown) if k.player == player else k for k in table.knocks)
        return seating.arrange(table, seats=seats, knocks=knocks)

    for code in {*await services.lobby.rooms_of(player), *also}:
        with suppress(*CANNOT_SERVE):
            async with rooms.visit(code) as (room, writer):
                await writer.commit(renamed)
                if name is None:
                    await writer.commit(lambda t: seating.leave(t, player, room.presence))
        if name is None:
            await services.lobby.forget_seat(player, code)
