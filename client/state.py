"""What the hub's frames have told this client. No I/O happens here."""

import asyncio
from collections import deque

from belote_hub.client.errors import HubError
from belote_hub.client.fold import apply_event
from belote_hub.client.notebook import CAUSES, Notebook
from belote_hub.client.reconnection import Place
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codes import parse_contest
from belote_hub.protocol.errors import Code

MAX_UNREAD = 1000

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
        self.following: str | None = None
        """The contest to follow again after a reconnect."""
        self.contest: Frame | None = None
        """Its latest state."""
        self.followed: dict[tuple[str, bool], Frame] = {}
        """The `chat` and `people` requests to make again, by type and whether for a contest."""
        self.unread: deque[Frame] = deque()
        self.notebook = Notebook()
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
                if event["event"] in CAUSES:
                    self._note(table.snapshot, event["event"])
            table.snapshot["seq"] = frame["seq"]
        elif frame["type"] == "left" and table:
            self.put_out(frame["reason"])
        elif frame["type"] == "profile":
            self.add_event(
                {"event": "profile", "name": frame["name"], "recovery": frame["recovery"]}
            )
        elif frame["type"] == "contest":
            self.see_contest(frame)
            self.add_event({"event": "contest", "contest": self.contest})
        elif frame["type"] in ("chat", "line", "people", "notice"):
            self.pass_on(frame["type"], frame)
        elif frame["type"] not in ("events", "left", *_SLOW_ANSWERS):
            self.add_event({"event": "frame", "frame": frame})

    def pass_on(self, kind: str, frame: Frame) -> None:
        fields = {name: value for name, value in frame.items() if name not in ("type", "id")}
        self.add_event({"event": kind, **fields})

    def follow_contest(self, request: Frame, reply: Frame) -> None:
        """Any request about a contest makes the connection follow it."""
        code = reply.get("contest") or parse_contest(str(request.get("contest")))
        if code != self.following:
            self.following, self.contest = code, None
            self.followed.pop(("chat", True), None)
        # A frame may have been read between this reply and now.
        newer = self.contest is not None and self.contest["seq"] > reply.get("seq", 0)
        if request["type"] == "contest" and request.get("round") is None and not newer:
            self.see_contest(reply)

    def see_contest(self, state: Frame) -> None:
        self.following = state["contest"]
        self.contest = {name: v for name, v in state.items() if name not in ("type", "id")}
        self.wake()

    def forget_contest(self) -> None:
        self.contest = None
        self.wake()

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
        self.notebook.put_out()
        self.add_event({"event": "left", "room": room, "reason": reason})

    def _receive_snapshot(self, table: Table | None, snapshot: Frame) -> None:
        if table is None:
            self.table = Table(snapshot)
        else:
            # Others may have played on after the loss, and reached the same turn by other cards.
            now = Table(snapshot)
            other_cards = now.turn is not None and now.turn == table.turn and now.view != table.view
            self.rewinds += other_cards or snapshot["seq"] < table.snapshot["seq"]
            table.snapshot = snapshot
        self.place, self.left_because = Place(snapshot["room"], snapshot["claim"]), None
        self.snapshots += 1
        self.add_event({"event": "snapshot"})
        self._note(snapshot, "snapshot")

    def _note(self, snapshot: Frame, cause: str) -> None:
        found = self.notebook.see(snapshot, cause)
        if found is not None:
            event = {"event": "verification", "status": found.status, "reason": found.reason}
            self.add_event(event)
