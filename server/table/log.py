"""A room's log entries: `[time, change, checkpoint?]`, and the table that they add up to."""

from collections.abc import Sequence

from belote_hub.server.formats import Format, Older, Stored, Unreadable
from belote_hub.server.table import format_1
from belote_hub.server.table.changes import Change, Opened, Settled
from belote_hub.server.table.state import Checkpoint, TableState

CHECKPOINT_EVERY = 128
"""Entries. It bounds a log's size, and the time to load a room, whatever its players do."""
_WITH_CHECKPOINT = frozenset({Opened, Settled})


class Body(Stored, frozen=True, array_like=True):
    at: int
    change: Change
    checkpoint: Checkpoint | None = None
    """The table before this entry. Where there is one, earlier entries are not needed."""


ENTRY = Format("log entry", Body, [Older(format_1.BodyV1, lambda old: Body(*old.upgraded()))])
pack, unpack = ENTRY.pack, ENTRY.unpack


def body_for(seq: int, table: TableState, change: Change, at: int) -> Body:
    if seq % CHECKPOINT_EVERY == 0 or type(change) in _WITH_CHECKPOINT:
        return Body(at, change, Checkpoint.of(table))
    return Body(at, change)


def apply(table: TableState | None, body: Body) -> TableState:
    """The table after a stored entry. With no table yet, the entry must hold a checkpoint."""
    try:
        if table is None:
            assert body.checkpoint is not None
            table = body.checkpoint.restore()
        table = body.change.apply(table, body.at)
        assert len(table.seats) == 4
    except (ValueError, TypeError, LookupError, AssertionError) as error:
        raise Unreadable(f"an entry does not fit the table ({type(error).__name__})") from None
    return table


def rebuild(entries: Sequence[bytes]) -> TableState:
    table = apply(None, unpack(entries[0]))
    for data in entries[1:]:
        table = apply(table, unpack(data))
    return table
