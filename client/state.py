"""What the hub's frames have told this client. No I/O happens here."""

import asyncio
from collections import deque

from belote_hub.client.errors import HubError
from belote_hub.client.fair_deals import DealChecker
from belote_hub.client.fold import apply_event
from belote_hub.client.reconnection import Place
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code

MAX_UNREAD = 1000
_SHOW_CARDS = ("deal", "contract", "score")

_SLOW_ANSWERS = ("matched", "hint", "progress", "review", "failed", "verdict")
"""The frames that answer a slow request, and go to it. Any other is passed on as an event."""


class ClientState:
    def __init__(self) -> None:
        self.table: Table | None = None
        self.place: Place | None = None
        self.left_because: str | None = None
        """Why the hub last put this client out of a room."""
        self.snapshots = 0
        self.rewinds = 0
        """How many snapshots showed that the store had lost changes."""
        self.unread: deque[Frame] = deque()
        self._checker: DealChecker | None = None
        self.finished: DealChecker | None = None
        """The checker of the last game that was seen to end."""
        self._changed = asyncio.Event()

    def current_table(self) -> Table:
        if self.table is None:
            why = self.left_because
            message = f"You are no longer in the room ({why})" if why else "You are in no room"
            raise HubError(Code.NOT_SEATED.value, message)
        return self.table

    async def next_change(self) -> None:
        await self._changed.wait()

    def wake(self) -> None:
        self._changed.set()
        self._changed.clear()

    def add_event(self, event: Frame) -> None:
        if len(self.unread) >= MAX_UNREAD:
            # A reader that far behind is told to draw the table afresh.
            self.unread.clear()
            self.unread.append({"event": "snapshot"})
        self.unread.append(event)
        self.wake()

    def receive(self, frame: Frame) -> None:
        table = self.table if self.table and self.table.room == frame.get("room") else None
        if frame["type"] == "snapshot":
            self._receive_snapshot(table, frame)
        elif frame["type"] == "events" and table:
            for event in frame["events"]:
                apply_event(table.snapshot, event)
                self.add_event(event)
                if event["event"] in (*_SHOW_CARDS, "room", "game_over"):
                    self._check_fairness(table.snapshot, cards=event["event"] in _SHOW_CARDS)
            table.snapshot["seq"] = frame["seq"]
        elif frame["type"] == "left" and table:
            self.put_out(frame["reason"])
        elif frame["type"] not in ("events", "left", *_SLOW_ANSWERS):
            self.add_event({"event": "frame", "frame": frame})

    def fair_deals_request(self) -> Frame | None:
        """The promise or nonce that the table calls for now, if any."""
        if self.table and self._checker and self.table.snapshot.get("fairness"):
            return self._checker.request(self.table.snapshot)
        return None

    def begin_entering(self) -> None:
        self.left_because = None

    def expect_snapshot(self, place: Place) -> None:
        """The hub has let this client in. A reconnect must go there, even before the snapshot."""
        self.place = place

    def leave(self) -> None:
        """The client is out of its room, by its own wish."""
        self.table = self.place = self.left_because = None
        self.wake()

    def put_out(self, reason: str) -> None:
        room = self.place.room if self.place else None
        self.table = self.place = None
        self.left_because = reason
        self.add_event({"event": "left", "room": room, "reason": reason})

    def _receive_snapshot(self, table: Table | None, snapshot: Frame) -> None:
        if table is None:
            self.table, self.finished = Table(snapshot), None
        else:
            # Others may have played on after the loss, and reached the same turn by other cards.
            now = Table(snapshot)
            other_cards = now.turn is not None and now.turn == table.turn and now.view != table.view
            self.rewinds += other_cards or snapshot["seq"] < table.snapshot["seq"]
            table.snapshot = snapshot
        self.place, self.left_because = Place(snapshot["room"], snapshot["claim"]), None
        self.snapshots += 1
        self.add_event({"event": "snapshot"})
        self._check_fairness(snapshot, cards=True)

    def _check_fairness(self, snapshot: Frame, *, cards: bool) -> None:
        fairness = snapshot.get("fairness")
        if not fairness:
            return
        revealed = fairness["stage"] == "revealed"
        if self._checker is None or self._checker.key != (snapshot["room"], fairness["label"]):
            # A commitment first seen beside its secret proves nothing.
            self._checker = None if revealed else DealChecker(snapshot, self._checker)
        if self._checker is None:
            self.finished = None
            return
        if cards:
            self._checker.observe(snapshot)
        if snapshot["phase"] == "over":
            self.finished = self._checker
            if revealed and self._checker.verification is None:
                found = self._checker.conclude(fairness)
                self.add_event(
                    {"event": "verification", "status": found.status, "reason": found.reason}
                )
