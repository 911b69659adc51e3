"""Programs at a table: which of its players are, and where one may not sit."""

from collections.abc import Collection

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.table.state import Seats, TableState


def _has_a_part(table: TableState, player: str) -> bool:
    played = table.match is not None and bool(table.match.seats_played_by(player))
    seated = table.seat_of(player) is not None
    return seated or played or table.is_asking(player) or player in table.banned


def knowing(table: TableState, programs: Collection[str]) -> TableState:
    """The table, aware that these players are programs. A seating made from it stores that.

    It forgets the programs that have gone, so that the list stays short.
    """
    if not (new := sorted(set(programs).difference(table.programs))):
        return table
    kept = (player for player in table.programs if _has_a_part(table, player))
    return replace(table, programs=(*kept, *new))


def is_news(table: TableState, program: str) -> bool:
    """Whether the table has this program, and takes it for a person."""
    return program not in table.programs and _has_a_part(table, program)


def is_misplaced(table: TableState, player: str) -> bool:
    """Whether it is a program at a table for people, or a person at one for programs."""
    return table.policy.only_for == ("people" if player in table.programs else "programs")


def in_next_game(table: TableState, seats: Seats) -> bool:
    """Whether a program has one of these seats, and could play another game from it."""
    if not table.programs or table.policy.only_for == "people":
        return False
    return any(sitter and sitter.player in table.programs and not sitter.left for sitter in seats)


def why_kept_out(table: TableState, player: str) -> str | None:
    """A game under way keeps its players, whatever they have said of themselves since."""
    if table.phase == "playing" and table.seat_of(player) is not None:
        return None
    if is_misplaced(table, player):
        return f"This quick-play table is for {table.policy.only_for}"
    # Guests cost nothing, so a program could otherwise come back as another and unrank every game.
    newcomer = player in table.programs and table.seat_of(player) is None and player != table.host
    if newcomer and table.policy.listed and not set(table.programs).isdisjoint(table.banned):
        return "The host has removed a program, so no other may sit here"
    return None


def require_place(table: TableState, player: str) -> None:
    if why := why_kept_out(table, player):
        raise Refusal(Code.NOT_ALLOWED, why)


def require_seen(table: TableState, player: str, terms: int | None) -> None:
    """A person who asks for a game on earlier terms may not have seen a program sit down."""
    unseen = terms not in (None, table.terms) and player not in table.programs
    if unseen and in_next_game(table, table.seats):
        raise Refusal(Code.TOO_LATE, "The table has changed, and a program now has a seat")
