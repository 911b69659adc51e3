"""Who may write in a table's chat, and who sees what."""

from typing import NamedTuple

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.table.state import TableState


class Earshot(NamedTuple):
    """What decides which of a chat's lines somebody sees."""

    public: bool = False
    """Whether the room has been public. What was written before that is shown no more."""
    playing: str | None = None
    """The game in which they hold a seat. What spectators write during it is kept from them."""


def earshot(table: TableState, player: str) -> Earshot:
    seated = table.phase == "playing" and table.seat_of(player) is not None
    return Earshot(table.policy.among_strangers, table.game.id if seated else None)


def aside_during(table: TableState, player: str) -> str | None:
    """The game until whose end the player's line is for spectators alone."""
    watching = table.phase == "playing" and table.seat_of(player) is None
    return table.game.id if watching else None


def require_open(table: TableState) -> None:
    if table.policy.chat == "never":
        raise Refusal(Code.NOT_ALLOWED, "This table has no chat")
    if table.policy.chat == "after_game" and table.phase != "over":
        message = "A table that is or was public has only the phrases until its game is over"
        raise Refusal(Code.NOT_ALLOWED, message)
