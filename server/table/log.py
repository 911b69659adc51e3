"""A log entry as bytes: one byte of format, then `[time, change, checkpoint?]` in MessagePack."""

from collections.abc import Sequence
from functools import reduce

import msgspec
from msgspec.structs import replace

from belote_hub.rules.deal import Deal, advance
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.table.changes import Change, Dealt, Opened, Settled
from belote_hub.server.table.state import TableState

FORMAT = 1
CHECKPOINT_EVERY = 128
"""Entries. It bounds a log's size, and the time to load a room, whatever its players do."""


class Checkpoint(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The table before an entry. The deal in play is kept as its deck and moves."""

    table: TableState
    dealt: Dealt | None = None
    moves: str = ""

    @classmethod
    def of(cls, table: TableState) -> "Checkpoint":
        if (deal := table.deal) is None:
            return cls(table)
        dealt = Dealt(deal.dealer, " ".join(deal.deck))
        return cls(replace(table, deal=None), dealt, " ".join(deal.moves))

    def restore(self) -> TableState:
        if self.dealt is None:
            return self.table
        match = self.table.match
        assert match is not None
        start = Deal.start(self.dealt.deck, self.dealt.dealer, match.options)
        return replace(self.table, deal=reduce(advance, self.moves.split(), start))


class Body(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    at: int
    change: Change
    checkpoint: Checkpoint | None = None
    """Where there is one, the entries before this are no longer needed."""


_PREFIX = bytes([FORMAT])
_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Body).decode
_DAMAGE = (ValueError, TypeError, LookupError, AssertionError, RecursionError)


def body_for(seq: int, table: TableState, change: Change, at: int) -> Body:
    if seq % CHECKPOINT_EVERY == 0 or type(change) in (Opened, Settled):
        return Body(at, change, Checkpoint.of(table))
    return Body(at, change)


def pack(body: Body) -> bytes:
    return _PREFIX + _encode(body)


def unpack(data: bytes) -> Body:
    # Formats are small numbers; any other first byte is damage, not the future.
    if data and FORMAT < data[0] < 32:
        raise NewerFormat(f"the room has format {data[0]}, and this hub reads format {FORMAT}")
    if data[:1] != _PREFIX:
        raise Unreadable("an entry has no format")
    try:
        return _decode(data[1:])
    except _DAMAGE as error:
        raise Unreadable(f"an entry cannot be decoded ({type(error).__name__})") from None


def apply(table: TableState | None, body: Body) -> TableState:
    """The table after a stored entry. With no table yet, the entry must hold a checkpoint."""
    try:
        if table is None:
            assert body.checkpoint is not None
            table = body.checkpoint.restore()
        table = body.change.apply(table, body.at)
        assert len(table.seats) == 4
    except _DAMAGE as error:
        raise Unreadable(f"an entry does not fit the table ({type(error).__name__})") from None
    return table


def rebuild(entries: Sequence[bytes]) -> TableState:
    table = apply(None, unpack(entries[0]))
    for data in entries[1:]:
        table = apply(table, unpack(data))
    return table
