"""A quick-play table while it fills: seating two friends as partners, and waiting longer."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.seats import SEATS, partner_of
from belote_hub.server.table.changes import Seating, Waiting
from belote_hub.server.table.seating import arrange, require_seat
from belote_hub.server.table.state import Sitter, TableState
from belote_hub.server.timings import Timings

_MAX_OFFERS = 8
"""At one table, counting those of people who have left it."""


def is_filling(table: TableState) -> bool:
    return table.policy.queued and table.starts_at is not None


def are_partners(table: TableState, player: str, other: str) -> bool:
    seat = table.held_seat(player)
    return seat is not None and table.held_seat(other) == partner_of(seat)


def seat_pair(table: TableState, one: Sitter, other: Sitter) -> Seating | None:
    """Gives the two a team. Two strangers who sat side by side become partners to make room."""
    pair = one.player, other.player
    seats = [None if sitter and sitter.player in pair else sitter for sitter in table.seats]
    taken = [seat for seat in SEATS if seats[seat] is not None]
    if len(taken) > 2 or not is_filling(table):
        raise Refusal(Code.ROOM_FULL, "This table has no room for two")
    if len(taken) == 2 and (facing := partner_of(taken[0])) != taken[1]:
        seats[facing], seats[taken[1]] = seats[taken[1]], None
    first = next(seat for seat in SEATS if not (seats[seat] or seats[partner_of(seat)]))
    seats[first], seats[partner_of(first)] = one, other
    return arrange(table, seats=tuple(seats))


def _are_all_patient(table: TableState, patient: tuple[str, ...]) -> bool:
    return all(player in patient for player in table.people.values())


def needs_retiming(table: TableState) -> bool:
    """Somebody has come who has not offered to wait, or the last such has gone."""
    return table.unhurried != _are_all_patient(table, table.patient)


def retime(table: TableState, patient: tuple[str, ...], timings: Timings) -> Waiting:
    """The long wait holds only while all want it. Otherwise the rest get a short one to agree."""
    unhurried = _are_all_patient(table, patient)
    seconds = timings.patient_wait if unhurried else timings.quick_wait
    return Waiting(patient, unhurried, int(1000 * seconds))


def wait(table: TableState, player: str, on: bool, timings: Timings) -> Waiting | None:
    require_seat(table, player)
    if not is_filling(table):
        raise Refusal(Code.TOO_LATE, "This table is not waiting for people")
    others = tuple(other for other in table.patient if other != player)
    if on:
        # An offer puts off those who have not made one only once, so that nobody can stall them.
        spent = player in table.patient or len(table.patient) >= _MAX_OFFERS
        return None if spent and not table.unhurried else retime(table, (*others, player), timings)
    if player not in table.patient:
        return None
    if len(table.people) == 1:
        return Waiting(others, False, 0)
    # A short wait is not cut shorter, since it is the others' too.
    return retime(table, others, timings) if table.unhurried else None
