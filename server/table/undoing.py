"""Taking a move back in a solo game."""

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.rules.step import steps_of
from belote_hub.server.table import ranking
from belote_hub.server.table.changes import Undone
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.state import TableState


def undo(table: TableState, player: str, undos: int) -> Undone | None:
    """Go back to the player's last choice in this deal, or to their last move if they had none."""
    seat = require_seat(table, player)
    if not (table.policy.may_undo and table.solo) or table.game.latecomers:
        raise Refusal(Code.NOT_ALLOWED, "Undo is for a solo game, and not for the Daily")
    if undos < table.undos:
        return None
    if table.phase != "playing":
        raise Refusal(Code.NOT_ALLOWED, "The game is over")
    steps = list(steps_of(table.deal)) if table.deal else []
    last = table.game.played[-1] if steps and table.turn is None else None
    if last and last.claimed is not None:
        return Undone(last.claimed, ranking.in_ranked_game(table))
    first = table.practice.index if table.practice else 0
    own = [
        (len(step.before.legal) > 1, index)
        for index, step in enumerate(steps)
        if step.before.turn == seat and index >= first
    ]
    if not own:
        raise Refusal(Code.NOTHING_TO_UNDO, "You have made no move in this deal")
    return Undone(max(own)[1], ranking.in_ranked_game(table))
