"""How a room uses the replicated log: its entries hold a table's changes."""

from collections.abc import Sequence

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.live.kinds import Written
from belote_hub.server.live.log import Writer
from belote_hub.server.table import log as entries
from belote_hub.server.table.changes import Change, Moved
from belote_hub.server.table.state import TableState
from belote_hub.server.timings import Timings

TableWriter = Writer[TableState, Change]


def log_name(code: str) -> str:
    return f"room:{code}"


def not_in_a_room() -> Refusal:
    return Refusal(Code.NOT_SEATED, "You are not in a room")


def unknown_room() -> Refusal:
    return Refusal(Code.UNKNOWN_ROOM, "No room has that code: it may have expired")


class TableLog:
    def __init__(self, timings: Timings) -> None:
        self._timings = timings

    def write(self, seq: int, table: TableState, change: Change, at: int) -> Written[TableState]:
        body, after = entries.body_for(seq, table, change, at), change.apply(table, at)
        # A move does not renew the room's life, which saves the store work on its busiest path.
        ttl = None if type(change) is Moved else self.life(after)
        return Written(after, entries.pack(body), body.checkpoint is not None, ttl)

    def replay(self, table: TableState, data: bytes) -> tuple[TableState, Change, int]:
        body = entries.unpack(data)
        return entries.apply(table, body), body.change, body.at

    def rebuild(self, stored: Sequence[bytes]) -> tuple[TableState, int]:
        return entries.rebuild(stored), entries.unpack(stored[-1]).at

    def life(self, table: TableState) -> float:
        return table.policy.life(self._timings, playing=table.phase == "playing")

    def not_found(self) -> Refusal:
        return unknown_room()
