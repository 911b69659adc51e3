"""Changing partners between games: by the host's word, by lot, or by two players' consent."""

from collections.abc import Collection, Sequence
from itertools import permutations

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, Seat
from belote_hub.server.table.changes import Seating
from belote_hub.server.table.host import require_host
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import (
    arrange,
    free_seats,
    require_between_games,
    require_seat,
)
from belote_hub.server.table.state import Seats, Swap, TableState


def _require_movable(table: TableState) -> None:
    require_between_games(table, "change seats")
    if not table.policy.may_sit:
        raise Refusal(Code.NOT_ALLOWED, "This table's seats are fixed")


def _seat_held_by(table: TableState, player: str) -> Seat:
    if (seat := table.held_seat(player)) is None:
        raise Refusal(Code.NOT_ALLOWED, "That player has no seat at this table")
    return seat


def _reordered(table: TableState, order: Sequence[Seat]) -> Seats:
    """Each seat gets the person who was in `order[seat]`."""
    free = free_seats(table)
    return tuple(
        None if old in free and old != new else table.seats[old] for new, old in enumerate(order)
    )


def _exchanged(table: TableState, one: Seat, other: Seat) -> Seats:
    return _reordered(table, [{one: other, other: one}.get(seat, seat) for seat in SEATS])


def _with_new_partner(table: TableState, seats: Seats) -> list[str]:
    def partners(seats: Seats) -> dict[str, str | None]:
        people = [None if s is None or s.left else s.player for s in seats]
        return {player: people[(seat + 2) % 4] for seat, player in enumerate(people) if player}

    before = partners(table.seats)
    return [player for player, partner in partners(seats).items() if partner != before[player]]


def _reseat(table: TableState, seats: Seats, wanted_by: Collection[str]) -> Seating | None:
    """A partner is one of the terms, so whoever is given another is asked again."""
    if seats == table.seats:
        return None
    affected = [player for player in _with_new_partner(table, seats) if player not in wanted_by]
    unasked = tuple(dict.fromkeys((*table.unasked, *affected)))
    return arrange(table, seats=seats, unasked=unasked, new_terms=True)


def place(table: TableState, host: str, player: str, seat: Seat) -> Seating | None:
    require_host(table, host)
    _require_movable(table)
    return _reseat(table, _exchanged(table, _seat_held_by(table, player), seat), {host})


def draw(table: TableState, host: str, terms: int, lot: int) -> Seating | None:
    """Seat everybody by the random number `lot`, so that the partners are not as they were."""
    require_host(table, host)
    _require_movable(table)
    if terms != table.terms:
        return None
    fixed = table.held_seat(host) or 0
    every = (_reordered(table, order) for order in permutations(SEATS) if order[fixed] == fixed)
    others = [seats for seats in every if _with_new_partner(table, seats)]
    if not others:
        raise Refusal(Code.NO_PLAYERS, "Drawing partners needs at least two people in seats")
    return _reseat(table, others[lot % len(others)], {host})


def ask_to_swap(
    table: TableState, player: str, other: str | None, presence: Presence
) -> Seating | None:
    """Ask `other` to change seats, in place of any earlier request. None only withdraws that."""
    require_seat(table, player)
    swaps = tuple(swap for swap in table.swaps if swap.player != player)
    if other is None:
        return arrange(table, swaps=swaps)
    _require_movable(table)
    if other == player or _seat_held_by(table, other) not in presence.present(table):
        raise Refusal(Code.NOT_ALLOWED, "Only another player who is online can be asked to swap")
    asked = Swap(player, other)
    return None if asked in table.swaps else arrange(table, swaps=(*swaps, asked))


def answer_swap(table: TableState, player: str, asker: str, accept: bool) -> Seating | None:
    seat, asked = require_seat(table, player), Swap(asker, player)
    if asked not in table.swaps:
        return None
    if not accept:
        return arrange(table, swaps=tuple(swap for swap in table.swaps if swap != asked))
    return _reseat(table, _exchanged(table, seat, _seat_held_by(table, asker)), {player, asker})
