"""What the operator does to a table: putting one player out, or closing it for good."""

from msgspec.structs import replace

from belote_hub.server.table.changes import Closed, Seating
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import MAX_BANNED, arrange, leave
from belote_hub.server.table.state import TableState


def close(table: TableState) -> Closed | None:
    return None if table.closed else Closed()


def put_out(table: TableState, player: str, presence: Presence) -> Seating | None:
    """They leave, as if by choice, and are kept out. But in a Daily they disturb nobody."""
    if player in table.banned or table.day is not None:
        return None
    banned = (*table.banned, player)[-MAX_BANNED:]
    left = leave(table, player, presence)
    return arrange(table, banned=banned) if left is None else replace(left, banned=banned)
