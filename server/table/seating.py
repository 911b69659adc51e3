"""Who sits where, and who is host. A decision is a change, None for no change, or a refusal."""

from typing import Any

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.setup import require_host
from belote_hub.server.table.state import Seats, Sitter, TableState, with_sitter

MAX_BANNED = 32
MAX_SPECTATORS = 5000


def arrange(table: TableState, **changes: Any) -> Seating | None:
    """The present seating with some fields changed; None if that changes nothing."""
    now = Seating(table.seats, table.host, table.knocks, table.banned)
    wanted = replace(now, **changes)
    return None if wanted == now else wanted


def free_seats(table: TableState) -> list[Seat]:
    """The seats that can be taken: between games, also a bot's or that of somebody who left."""
    if table.phase == "playing" or not table.policy.may_sit:
        return []
    return [s for s in SEATS if not table.player_at(s) or table.sitter(s).left]


def require_welcome(table: TableState, player: str) -> None:
    if player in table.banned:
        raise Refusal(Code.REMOVED, "The host removed you from this room")


def require_seat(table: TableState, player: str) -> Seat:
    seat = table.seat_of(player)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, "You have no seat at this table")
    return seat


def _host_on_arrival(table: TableState, player: str) -> str | None:
    """A table's creator takes the role back, and anybody takes it while it is free."""
    if table.policy.hosted and (table.host is None or player == table.creator):
        return player
    return table.host


def sit(table: TableState, player: str, name: str, wanted: Seat | None) -> Seating | None:
    require_welcome(table, player)
    held, free = table.seat_of(player), free_seats(table)
    seats, sitter = table.seats, Sitter(name, player)
    if held is not None and wanted in (None, held):
        # Coming back ends a stand-in. Timeouts stay counted until the player really moves.
        seat, sitter = held, replace(sitter, timeouts=table.sitter(held).timeouts)
    elif wanted is None:
        if not free:
            raise Refusal(Code.ROOM_FULL, "Every seat at this table is taken")
        seat = free[0]
    elif wanted in free:
        seat, seats = wanted, seats if held is None else with_sitter(seats, held, None)
    else:
        raise Refusal(Code.SEAT_TAKEN, "Somebody else has that seat")
    knocks = tuple(knock for knock in table.knocks if knock.player != player)
    seats = with_sitter(seats, seat, sitter)
    return arrange(table, seats=seats, host=_host_on_arrival(table, player), knocks=knocks)


def watch(table: TableState, player: str, others: int, *, giving_up_seat: bool) -> Seating | None:
    """Let a player watch. `others` is how many watch already."""
    require_welcome(table, player)
    host = _host_on_arrival(table, player) if player == table.creator else table.host
    if not table.policy.may_watch or not (table.settings.spectators or player == host):
        raise Refusal(Code.NO_SPECTATORS, "This table is closed to spectators")
    if others >= MAX_SPECTATORS and player != host:
        raise Refusal(Code.ROOM_FULL, "No more people can watch this table")
    seats = _seats_after_leaving(table, player) if giving_up_seat else table.seats
    return arrange(table, seats=seats, host=host)


def _seats_after_leaving(table: TableState, player: str) -> Seats:
    seat = table.seat_of(player)
    if seat is None:
        return table.seats
    if table.phase != "playing" and table.policy.may_sit:
        return with_sitter(table.seats, seat, None)
    away = replace(table.sitter(seat), left=True, stand_in=not table.solo)
    return with_sitter(table.seats, seat, away)


def next_host(table: TableState, seats: Seats, presence: Presence) -> str | None:
    """Who follows the host: another seated player, and one who is online if possible."""
    others = [s.player for s in seats if s and s.player not in (None, table.host) and not s.left]
    return next((p for p in others if p in presence.online), others[0] if others else None)


def leave(table: TableState, player: str, presence: Presence) -> Seating | None:
    seats = _seats_after_leaving(table, player)
    host = next_host(table, seats, presence) if table.host == player else table.host
    knocks = tuple(knock for knock in table.knocks if knock.player != player)
    return arrange(table, seats=seats, host=host, knocks=knocks)


def remove(table: TableState, host: str, player: str) -> Seating | None:
    require_host(table, host)
    if table.phase == "playing":
        raise Refusal(Code.ALREADY_STARTED, "Nobody can be removed during a game")
    if player == host:
        raise Refusal(Code.NOT_ALLOWED, "To go, leave the room")
    if table.seat_of(player) is None:
        return None
    banned = (*table.banned, player)[-MAX_BANNED:]
    return arrange(table, seats=_seats_after_leaving(table, player), banned=banned)
