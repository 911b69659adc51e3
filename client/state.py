"""What the hub's frames have told this client. No I/O happens here."""

import asyncio
from collections import deque
from typing import NamedTuple

from belote_hub.client.fold import apply_event
from belote_hub.client.table import Table
from belote_hub.client.witness import Witness
from belote_hub.protocol.base import Frame

MAX_UNREAD = 1000
_SHOW_CARDS = ("deal", "contract", "score")


class Place(NamedTuple):
    """Where to go back to after a reconnect."""

    room: str
    claim: int | None
    """None for a spectator."""


class State:
    def __init__(self) -> None:
        self.table: Table | None = None
        self.place: Place | None = None
        self.left: str | None = None
        """Why the hub last put this client out of a room."""
        self.snapshots = 0
        self.rewinds = 0
        """How often the store was seen to have lost its tail."""
        self.unread: deque[Frame] = deque()
        self.witness: Witness | None = None
        self.finished: Witness | None = None
        """Of the last game seen to end."""
        self._changed = asyncio.Event()

    async def change(self) -> None:
        await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def tell(self, event: Frame) -> None:
        if len(self.unread) >= MAX_UNREAD:
            # A reader that far behind does as a client that fell behind does: it starts afresh.
            self.unread.clear()
            self.unread.append({"event": "snapshot"})
        self.unread.append(event)
        self.wake()

    def take(self, frame: Frame) -> Frame | None:
        """Take in a frame. Returns the fair-deals request that it calls for, if any."""
        table = self.table if self.table and self.table.room == frame.get("room") else None
        if frame["type"] == "snapshot":
            self._replace(table, frame)
        elif frame["type"] == "events" and table:
            for event in frame["events"]:
                apply_event(table.snapshot, event)
                self.tell(event)
                if event["event"] in (*_SHOW_CARDS, "room", "game_over"):
                    self._watch(table.snapshot, cards=event["event"] in _SHOW_CARDS)
            table.snapshot["seq"] = frame["seq"]
        elif frame["type"] == "left" and table:
            self.put_out(frame["reason"])
        if self.table and self.witness and self.table.snapshot.get("fairness"):
            return self.witness.request(self.table.snapshot)
        return None

    def put_out(self, reason: str) -> None:
        room = self.place.room if self.place else None
        self.table = self.place = None
        self.left = reason
        self.tell({"event": "left", "room": room, "reason": reason})

    def _replace(self, table: Table | None, snapshot: Frame) -> None:
        if table is None:
            self.table, self.finished = Table(snapshot), None
        else:
            self.rewinds += snapshot["seq"] < table.snapshot["seq"]
            table.snapshot = snapshot
        self.place, self.left = Place(snapshot["room"], snapshot["claim"]), None
        self.snapshots += 1
        self.tell({"event": "snapshot"})
        self._watch(snapshot, cards=True)

    def _watch(self, snapshot: Frame, *, cards: bool) -> None:
        fairness = snapshot.get("fairness")
        if not fairness:
            return
        revealed = fairness["stage"] == "revealed"
        if self.witness is None or self.witness.key != (snapshot["room"], fairness["label"]):
            # A commitment first seen beside its secret proves nothing.
            self.witness = None if revealed else Witness(snapshot, self.witness)
        if self.witness is None:
            self.finished = None
            return
        if cards:
            self.witness.observe(snapshot)
        if snapshot["phase"] == "over":
            self.finished = self.witness
            if revealed and self.witness.verification is None:
                found = self.witness.conclude(fairness)
                self.tell({"event": "verification", "status": found.status, "reason": found.reason})
