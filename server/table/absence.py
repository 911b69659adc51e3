"""A seat whose player is not playing it: stand-ins, and the pause."""

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import Seat
from belote_hub.server.table.changes import Clocked, Seating
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import arrange, require_seat
from belote_hub.server.table.state import Seats, TableState, with_sitter


def require_in_game(table: TableState, *, allowed: bool) -> None:
    if table.phase != "playing":
        raise Refusal(Code.NOT_ALLOWED, "That is only for a game in progress")
    if not allowed:
        where = "a public table, a contest's, a Daily, or a ranked game in a room that was public"
        raise Refusal(Code.NOT_ALLOWED, f"That is not allowed at {where}")


def _require_person(table: TableState, seat: Seat) -> None:
    if table.player_at(seat) is None:
        raise Refusal(Code.NOT_ALLOWED, "A bot has that seat")


def _with_stand_in(
    table: TableState, seat: Seat, on: bool, *, chosen: bool = False, called_in: int = 0
) -> Seats:
    sitter = replace(table.sitter(seat), stand_in=on, chosen=chosen, called_in=called_in)
    return with_sitter(table.seats, seat, sitter)


def stand_in_for_absent(table: TableState, seat: Seat) -> Seating | None:
    return arrange(table, seats=_with_stand_in(table, seat, True))


def call_stand_in(
    table: TableState, player: str, seat: Seat, on: bool, presence: Presence, *, long_turn: bool
) -> Seating | None:
    """Begin or end a stand-in. Somebody else who is here can be given one only if they are idle.

    A player is idle if it is their turn, and it has been a `long_turn`.
    """
    own = require_seat(table, player)
    # Whatever the table allows, a player can always take their own cards back.
    require_in_game(table, allowed=table.policy.may_call_stand_in or (seat == own and not on))
    _require_person(table, seat)
    if seat == own or not on:
        return arrange(table, seats=_with_stand_in(table, seat, on, chosen=on))
    if table.sitter(seat).stand_in:
        return None
    if seat in presence.present(table) and not (table.turn == seat and long_turn):
        raise Refusal(Code.NOT_IDLE, "That player is here and has not kept you waiting")
    return arrange(table, seats=_with_stand_in(table, seat, True, called_in=table.deal_number))


def pause(
    table: TableState, player: str, paused: bool, until_back: Seat | None, running_for: int
) -> Clocked | None:
    """Stop the turn's clock or let it run. It has been `running_for` so many milliseconds."""
    require_seat(table, player)
    require_in_game(table, allowed=table.policy.may_pause)
    if not table.settings.clock:
        raise Refusal(Code.NOT_ALLOWED, "This table has no clock")
    if not paused:
        return resume(table) if table.paused else None
    if table.paused and until_back in (None, table.waiting_for):
        return None
    seats = None
    if until_back is not None:
        _require_person(table, until_back)
        seats = (
            None if table.sitter(until_back).chosen else _with_stand_in(table, until_back, False)
        )
    spent = table.spent + running_for
    return Clocked(True, table.refreshed, table.resumed, spent, until_back, seats)


def resume(table: TableState) -> Clocked:
    """The clock is fresh once a turn, so that pausing again and again gains no time."""
    return Clocked(False, table.refreshed, resumed=True, spent=table.spent if table.resumed else 0)


def wait_is_over(table: TableState, presence: Presence) -> bool:
    """Whether the player for whom the table paused is back, or a stand-in plays for them."""
    seat = table.waiting_for
    return seat is not None and (seat in presence.present(table) or table.sitter(seat).stand_in)
