"""Storing what a player chose for certain cards, only if those are still the table's."""

from collections.abc import Callable
from typing import TypeVarTuple

from belote_hub.protocol.errors import Code, FinalRefusal
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableWriter
from belote_hub.server.hub.session import Session
from belote_hub.server.table.changes import Change
from belote_hub.server.table.state import TableState

_Arguments = TypeVarTuple("_Arguments")


class _OtherCards(FinalRefusal):
    def __init__(self) -> None:
        super().__init__(Code.STALE_TURN, "The table is no longer as it was shown")


async def commit_as_shown(
    room: Room,
    session: Session,
    turn: int | None,
    decide: Callable[[TableState, str, *_Arguments], Change | None],
    *arguments: *_Arguments,
) -> None:
    """Store what `decide(table, player, *arguments)` says. `turn` is the request's, if any."""

    def checked(table: TableState) -> Change | None:
        if writer.rewound or session.doubt is not None:
            _require_same_cards(room, writer, session, turn)
        return decide(table, session.player, *arguments)

    async with room.log.lock() as writer:
        try:
            await writer.commit(checked)
        except _OtherCards:
            # The client may be waiting to be shown something before it chooses again.
            room.show_again(session)
            session.note_refusal()
            raise


def _require_same_cards(
    room: Room, writer: TableWriter, session: Session, turn: int | None
) -> None:
    if writer.rewound:
        raise _OtherCards
    if session.doubt is None or session.doubt.is_over(room.code, turn):
        session.doubt = None
    elif session.doubt.covers(writer.state, turn):
        raise _OtherCards
