"""Who sits where. A decision is a change, None for no change, or a refusal."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table import programs
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.host import host_on_arrival, next_host, require_host
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import Seats, Sitter, TableState, with_sitter

MAX_BANNED = 32
MAX_SPECTATORS = 5000


def arrange(table: TableState, **changes: Any) -> Seating | None:
    """The present seating with some fields changed; None if that changes nothing."""
    now = Seating(
        table.seats,
        table.host,
        table.knocks,
        table.banned,
        queue=table.queue,
        swaps=table.swaps,
        unasked=table.unasked,
        programs=table.programs,
    )
    wanted = replace(now, **changes)
    had_program = programs.in_next_game(table, table.seats)
    if programs.in_next_game(replace(table, programs=wanted.programs), wanted.seats) != had_program:
        # It decides whether the next game is ranked, so no earlier vote may start one with it.
        wanted = replace(wanted, new_terms=True, ends_votes=not had_program)
    if wanted.swaps:
        # A request to swap is about two seats, and ends when either player moves or goes.
        stay = {
            s.player for n, s in enumerate(wanted.seats) if s and s.player == table.player_at(n)
        }
        swaps = tuple(swap for swap in wanted.swaps if {swap.player, swap.other} <= stay)
        wanted = replace(wanted, swaps=swaps)
    return None if wanted == now else wanted


def mark_program(table: TableState, player: str) -> Seating | None:
    """Somebody who is already here has said that they are a program."""
    if not programs.is_news(table, player):
        return None
    return arrange(table, programs=programs.knowing(table, [player]).programs)


def free_seats(table: TableState) -> list[Seat]:
    """The seats that can be taken: between games, also a bot's or that of somebody who left."""
    if table.phase == "playing" or not table.policy.may_sit:
        return []
    return [s for s in SEATS if not table.player_at(s) or table.sitter(s).left]


def require_unclosed(table: TableState) -> None:
    if table.closed:
        raise Refusal(Code.UNKNOWN_ROOM, "The hub's operator has closed this room")


def require_welcome(table: TableState, player: str) -> None:
    require_unclosed(table)
    if player in table.banned:
        if table.fixture is not None:
            raise Refusal(Code.REMOVED, "You are withdrawn from this contest")
        raise Refusal(Code.REMOVED, "The host removed you from this room")


def require_seat(table: TableState, player: str) -> Seat:
    seat = table.seat_of(player)
    if seat is None:
        raise Refusal(Code.NOT_SEATED, "You have no seat at this table")
    return seat


def require_between_games(table: TableState, what: str) -> None:
    if table.phase == "playing":
        raise Refusal(Code.ALREADY_STARTED, f"Nobody can {what} during a game")


class Arrival(NamedTuple):
    """How somebody comes to a table, as `join` says it."""

    seat: Seat | None = None
    terms: int | None = None
    """The terms that they were shown."""
    reconnecting: bool = False
    """A program did this by itself. The person chose nothing."""


def sit(table: TableState, player: str, name: str, arrival: Arrival) -> Seating | None:
    require_welcome(table, player)
    programs.require_place(table, player)
    held, free, wanted = table.seat_of(player), free_seats(table), arrival.seat
    seats, sitter = table.seats, Sitter(name, player)
    if held is not None and wanted in (None, held):
        seat, sitter = held, _back(table.sitter(held), name, arrival)
    elif wanted is None:
        if not free:
            raise Refusal(Code.ROOM_FULL, "Every seat at this table is taken")
        seat = free[0]
    elif wanted in free:
        seat, seats = wanted, seats if held is None else with_sitter(seats, held, None)
    else:
        raise Refusal(Code.SEAT_TAKEN, "Somebody else has that seat")
    return arrange(
        table,
        seats=with_sitter(seats, seat, sitter),
        host=host_on_arrival(table, player),
        unasked=_unasked_after_sitting(table, player, seat, arrival),
        **without_requests(table, {player}),
    )


def _back(sitter: Sitter, name: str, arrival: Arrival) -> Sitter:
    """Coming back ends a stand-in. Timeouts stay counted until the player really moves."""
    if sitter.chosen and arrival.reconnecting and not sitter.left:
        return replace(sitter, name=name)
    return Sitter(name, sitter.player, timeouts=sitter.timeouts, missed=sitter.missed)


def _unasked_after_sitting(
    table: TableState, player: str, seat: Seat, arrival: Arrival
) -> tuple[str, ...]:
    """Sitting down is a yes to the table's terms, unless others were shown. Reconnecting is not."""
    stays = seat == table.held_seat(player)
    if table.phase == "playing" or (stays and (arrival.reconnecting or arrival.terms is None)):
        return table.unasked
    accepts = not arrival.reconnecting and arrival.terms in (None, table.terms)
    if not stays and player not in table.programs and programs.in_next_game(table, table.seats):
        accepts = False  # They were shown an unranked table, and the program may yet leave it.
    # Quick play's terms never change, and no host is there to wait for a newcomer's yes.
    if accepts or not (stays or table.policy.may_configure):
        return tuple(other for other in table.unasked if other != player)
    return table.unasked if stays or player in table.unasked else (*table.unasked, player)


def without_requests(table: TableState, players: Collection[str]) -> dict[str, Any]:
    """For `arrange`: the knocks and the queue, without those of these players."""
    return {
        "knocks": tuple(knock for knock in table.knocks if knock.player not in players),
        "queue": tuple(each for each in table.queue if each.player not in players),
    }


def watch(table: TableState, player: str, others: int, *, giving_up_seat: bool) -> Seating | None:
    """Let a player watch. `others` is how many watch already."""
    require_welcome(table, player)
    host = host_on_arrival(table, player) if player == table.creator else table.host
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


def leave(table: TableState, player: str, presence: Presence) -> Seating | None:
    seats = _seats_after_leaving(table, player)
    host = next_host(table, seats, presence) if table.host == player else table.host
    return arrange(table, seats=seats, host=host, **without_requests(table, {player}))


def unseat(table: TableState, host: str, player: str, *, ban: bool) -> Seating | None:
    """The host frees a player's seat."""
    require_host(table, host)
    require_between_games(table, "be removed")
    if player == host:
        raise Refusal(Code.NOT_ALLOWED, "To go, leave the room")
    if table.seat_of(player) is None:
        return None
    banned = (*table.banned, player)[-MAX_BANNED:] if ban else table.banned
    return arrange(table, seats=_seats_after_leaving(table, player), banned=banned)


def unban(table: TableState, host: str, player: str) -> Seating | None:
    require_host(table, host)
    return arrange(table, banned=tuple(other for other in table.banned if other != player))
