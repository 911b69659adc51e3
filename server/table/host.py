"""Who is host, so that a request reaches somebody who can answer it."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import Seats, TableState


def require_host(table: TableState, player: str) -> None:
    if table.host != player:
        raise Refusal(Code.NOT_HOST, "Only the host may do that")


def host_on_arrival(table: TableState, player: str) -> str | None:
    """A table's creator takes the role back, and anybody takes it while it is free."""
    if table.policy.hosted and (table.host is None or player == table.creator):
        return player
    return table.host


def next_host(table: TableState, seats: Seats, presence: Presence) -> str | None:
    """Who follows the host: the most active of the other seated players, a person if possible.

    The player whose turn it is may be the one who keeps the table waiting, so others come first.
    """
    others = [
        (
            s.player not in presence.online,
            s.player in table.programs,
            s.stand_in,
            s.timeouts,
            seat == table.turn,
            seat,
            s.player,
        )
        for seat, s in enumerate(seats)
        if s and s.player not in (None, table.host) and not s.left
    ]
    return min(others)[-1] if others else None


def active_seats(table: TableState, presence: Presence) -> list[Seat]:
    """The seats of those who are connected and play their own cards."""
    return [seat for seat in presence.present(table) if not table.sitter(seat).stand_in]


def is_attended(table: TableState, presence: Presence) -> bool:
    """Whether somebody is there to answer a knock: a host who watches, or an active player."""
    host = table.host
    watching = host is not None and host in presence.online and table.held_seat(host) is None
    return watching or bool(active_seats(table, presence))
