"""What an organiser's order does at one table. A repeat, or a late one, does nothing."""

from typing import assert_never

from belote_hub.protocol.contests import TableAction
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.table import fixtures
from belote_hub.server.table.changes import Change
from belote_hub.server.table.state import TableState


def require_replaceable(room: Room, seat: Seat) -> None:
    table, grace = room.table, room.services.timings.offline_grace
    if fixtures.is_pair_withdrawn(table, seat):
        raise Refusal(Code.NOT_ALLOWED, "That pair has withdrawn: bring it back first")
    if seat not in fixtures.replaceable(table, games.long_absent(room.services, room.presence)):
        away = f"never came, has left or has been offline for {grace:g} s"
        raise Refusal(Code.NOT_ALLOWED, f"A substitute takes only a seat whose player {away}")


async def carry_out(action: TableAction, room: Room, writer: TableWriter) -> None:
    if action == "forfeit" and room.table.phase != "over":
        _require_forfeit(room.table)
    while await writer.commit(lambda table: _next_step(action, room, table)):
        pass
    await games.settle(room.services, writer)


def _require_forfeit(table: TableState) -> None:
    if not fixtures.can_be_forfeited(table):
        by_pairs = fixtures.fixture_of(table).by_pairs
        why = "Somebody of each pair has come" if by_pairs else "Those who came play on"
        raise Refusal(Code.NOT_ALLOWED, f"{why}, so stand-ins play for whoever has not")


def _next_step(action: TableAction, room: Room, table: TableState) -> Change | None:
    services, presence = room.services, room.presence
    if table.phase == "over":
        return None
    match action:
        case "start":
            return None if table.match else games.start(services, table, table.settings, presence)
        case "forfeit":
            return games.towards_forfeit(services, table, presence)
        case "end":
            # A paused table would never finish its deal.
            return fixtures.end_after_deal(table) or fixtures.pause(table, False, 0)
        case "pause" | "resume":
            return fixtures.pause(table, action == "pause", room.clock_has_run())
        case _:
            assert_never(action)
