"""What a Daily's table needs that depends on its day, and not on its log."""

from belote_hub.server.community import calendar
from belote_hub.server.hub.room import Room
from belote_hub.server.table.changes import Unranked
from belote_hub.server.table.state import TableState


def ranked_day(table: TableState) -> int | None:
    """The day, if this is a ranked attempt that is still being played."""
    if table.day is None or table.phase != "playing" or not (table.match and table.match.ranked):
        return None
    return calendar.numbered(table.day)


async def check_day(room: Room) -> None:
    """Call it inside a room before seating anybody: it refuses, unranks or does nothing."""
    if (number := ranked_day(room.table)) is None:
        return
    services = room.services
    if services.now() >= calendar.closes(number):
        await room.commit(lambda table: None if ranked_day(table) is None else Unranked())
    elif day := await services.community.days.find(number):
        day.require_our_bots()
