"""People who ask for a seat that is not free: a knock for the host, or a place in the queue."""

from collections.abc import Collection

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table import programs, ranking
from belote_hub.server.table.absence import require_in_game
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.host import require_host
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import arrange, free_seats, require_welcome, without_requests
from belote_hub.server.table.state import Knock, Reservation, Sitter, TableState, with_sitter

MAX_KNOCKS = 8
MAX_QUEUE = 8
MAX_LATECOMERS = 64
"""In one game. Each is stored with it."""


def _is_in_use(table: TableState, seat: Seat, presence: Presence) -> bool:
    return seat in presence.present(table) and not table.sitter(seat).stand_in


def _require_vacant(table: TableState, seat: Seat, presence: Presence) -> None:
    if _is_in_use(table, seat, presence):
        raise Refusal(Code.SEAT_TAKEN, "That seat's player is here")


def _require_no_program(table: TableState, player: str, seat: Seat) -> None:
    if ranking.bars_program(table, player, seat):
        raise Refusal(Code.NOT_ALLOWED, "A program cannot join a ranked game")


def _takes_latecomers(table: TableState) -> bool:
    return table.phase != "playing" or len(table.game.latecomers) < MAX_LATECOMERS


def _give_seat(
    table: TableState, player: str, name: str, seat: Seat, **more: object
) -> Seating | None:
    """Between games they are asked for a yes, unless they queued on the terms that still hold."""
    queued = any((each.player, each.terms) == (player, table.terms) for each in table.queue)
    agreed = table.phase == "playing" or (queued and not programs.in_next_game(table, table.seats))
    return arrange(
        table,
        seats=with_sitter(table.seats, seat, Sitter(name, player)),
        unasked=table.unasked if agreed else (*table.unasked, player),
        **without_requests(table, {player}),
        **more,
    )


def knock(
    table: TableState, player: str, name: str, seat: Seat, presence: Presence
) -> Seating | None:
    require_welcome(table, player)
    if table.seat_of(player) is not None:
        return None
    require_in_game(table, allowed=table.policy.may_knock)
    _require_vacant(table, seat, presence)
    if ranking.in_ranked_game(table) and table.game.seats_played_by(player) - {seat}:
        raise Refusal(Code.NOT_ALLOWED, "In a ranked game you can only ask for your own seat back")
    _require_no_program(table, player, seat)
    asked = Knock(player, name, seat, tied=True)
    if any(replace(knock, tied=True) == asked for knock in table.knocks):
        return None
    others = tuple(knock for knock in table.knocks if knock.player != player)
    # The oldest knock is dropped, so that a few patient strangers cannot keep a friend out.
    return arrange(table, knocks=(*others, asked)[-MAX_KNOCKS:])


def admit(
    table: TableState,
    host: str,
    player: str,
    accept: bool,
    presence: Presence,
    long_absent: Collection[str],
) -> Seating | None:
    """The host's answer to a knock.

    Taking a seat shows its cards, so in a ranked game its owner must have left or be long absent.
    """
    require_host(table, host)
    if accept and table.phase == "playing" and table.seat_of(player) is None:
        require_in_game(table, allowed=table.policy.may_knock)
    asked = next((knock for knock in table.knocks if knock.player == player), None)
    if asked is None:
        return None
    if not accept or (asked.tied and player not in presence.asking):
        return arrange(table, **without_requests(table, {player}))
    seat = asked.seat
    _require_vacant(table, seat, presence)
    _require_no_program(table, player, seat)
    if not _takes_latecomers(table):
        raise Refusal(Code.NOT_ALLOWED, f"At most {MAX_LATECOMERS} people can join one game")
    owner = table.player_at(seat)
    may_return = owner is not None and table.held_seat(owner) is not None
    if ranking.in_ranked_game(table) and may_return and owner not in long_absent:
        raise Refusal(Code.NOT_IDLE, "In a ranked game, give that player time to come back")
    unranks, spares = (
        ranking.admitting_unranks(table, seat),
        ranking.spared_by_admitting(table, seat),
    )
    return _give_seat(table, player, asked.name, seat, unranks=unranks, spares=spares)


def reserve(table: TableState, player: str, name: str, terms: int | None) -> Seating | None:
    require_welcome(table, player)
    if table.held_seat(player) is not None or table.is_asking(player):
        return None
    if table.seat_of(player) is not None:
        raise Refusal(
            Code.NOT_ALLOWED, "The seat that you left is still there: take it with `join`"
        )
    if not table.policy.may_reserve:
        raise Refusal(Code.NOT_ALLOWED, "Only a public table has a queue for seats")
    programs.require_place(table, player)
    if len(table.queue) >= MAX_QUEUE:
        raise Refusal(Code.ROOM_FULL, f"{MAX_QUEUE} people are already waiting for a seat here")
    asked = Reservation(player, name, table.terms if terms is None else terms)
    return arrange(table, queue=(*table.queue, asked))


def seat_for_queue(table: TableState) -> Seat | None:
    """A seat that the first in the queue can have now. A newcomer never joins a ranked game."""
    if table.phase != "playing":
        return next(iter(free_seats(table)), None)
    if table.turn is not None or table.game.ranked or not _takes_latecomers(table):
        return None
    bots = [seat for seat in SEATS if table.player_at(seat) is None]
    return next(iter(bots or [seat for seat in SEATS if table.sitter(seat).left]), None)


def seat_first_in_queue(table: TableState, seat: Seat) -> Seating | None:
    return _give_seat(table, table.queue[0].player, table.queue[0].name, seat)


def withdrawn(table: TableState, presence: Presence) -> set[str]:
    """Those who asked for a seat and have gone, or whose request nobody can grant any more."""
    queued = {each.player for each in table.queue}
    gone = queued.union(knock.player for knock in table.knocks if knock.tied) - presence.asking
    gone.update(k.player for k in table.knocks if _is_in_use(table, k.seat, presence))
    gone.update(player for player in queued if programs.why_kept_out(table, player))
    gone.update(k.player for k in table.knocks if ranking.bars_program(table, k.player, k.seat))
    return gone if table.policy.may_reserve else gone | queued


def withdraw(table: TableState, players: Collection[str]) -> Seating | None:
    return arrange(table, **without_requests(table, players))
