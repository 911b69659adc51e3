"""A live room: this hub's copy of one log, kept level with the store.

No hub owns a room. Everything that changes the copy runs inside `async with room`.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import TracebackType

import msgspec

from belote_hub.protocol.errors import Close, Code, Refusal
from belote_hub.protocol.events import Event
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.hub.attendance import Attendance
from belote_hub.server.hub.audience import Audience
from belote_hub.server.hub.lobby import log_name
from belote_hub.server.hub.scheduler import Scheduler
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import CANNOT_SERVE, Role, Session
from belote_hub.server.store.interface import Corrupt, Entry, Unavailable
from belote_hub.server.table import log as entries
from belote_hub.server.table.changes import Change, Dealt, Moved, Readied
from belote_hub.server.table.events import tell, tell_differences
from belote_hub.server.table.presence import NOBODY, Presence
from belote_hub.server.table.snapshot import snapshot
from belote_hub.server.table.state import TableState

log = logging.getLogger(__name__)

Decide = Callable[[TableState], Change | None]
_MAX_CONFLICTS = 50
_LEAVES_SEATS_ALONE = (Moved, Dealt, Readied)


def unknown_room() -> Refusal:
    return Refusal(Code.UNKNOWN_ROOM, "No room has that code: it may have expired")


class Room:
    table: TableState
    """Set by the first `refresh`."""

    def __init__(self, code: str, services: Services, on_idle: Callable[["Room"], None]) -> None:
        self.code, self.log = code, log_name(code)
        self.services = services
        self.seq, self.head = 0, b""
        self.presence = NOBODY
        self.attendance = Attendance(self)
        self.audience = Audience(code, self.attendance.tidy_soon)
        self.scheduler = Scheduler(self)
        self.wrote_last = False
        self.doubtful = False
        """A write's outcome is unknown, or a publish may have been lost."""
        self.failed_at = self.changed_at = self.checked_at = 0
        self.written_at = 0
        """The time in the last entry, which is earlier than `changed_at` if we heard late."""
        self.users = 0
        self._on_idle = on_idle
        self._lock = asyncio.Lock()
        self._failures = self._reloads = 0
        self._writing = b""

    async def __aenter__(self) -> None:
        failures = self._failures
        self.users += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self.release()
            raise
        if failures != self._failures:
            # Else each request in the queue would wait out a timeout of its own, in turn.
            self._lock.release()
            self.release()
            raise Unavailable("the store failed while this request waited")

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        if isinstance(error, Unavailable):
            self._failures += 1
            self.doubtful, self.failed_at = True, self.services.now()
            self.look_again()
        elif isinstance(error, NewerFormat | Unreadable | Corrupt):
            log.error("The room cannot be read: %s", error, extra={"room": self.code})
            self._abandon(elsewhere=isinstance(error, NewerFormat))
        self._lock.release()
        self.release()

    def release(self) -> None:
        self.users -= 1
        self.free_if_idle()

    def free_if_idle(self) -> None:
        if not (self.users or self.audience or self.scheduler.settling):
            self._on_idle(self)

    async def commit(self, decide: Decide, *, fresh: bool = False) -> Change | None:
        """Judge, store, and only then adopt and tell.

        A refusal, or a decision to do nothing, stands only if the copy is known to be `fresh`:
        another hub may have written something that changes the answer.
        """
        if not self.head:
            raise unknown_room()
        fresh, reloads = fresh and not self.doubtful, self._reloads
        for _ in range(_MAX_CONFLICTS):
            try:
                change = decide(self.table)
            except Refusal:
                if fresh:
                    raise
            else:
                if change is None and fresh:
                    return None
                if reloads != self._reloads and type(change) is Moved:
                    # The turn's number is the same, but the cards that it was chosen for are lost.
                    raise Refusal(Code.STALE_TURN, "The table is no longer as it was shown")
                if change is not None and await self._append(change):
                    return change
            await self.refresh()
            fresh = True
        raise Unavailable("the room is too busy")

    async def _append(self, change: Change) -> bool:
        services, before, seq = self.services, self.table, self.seq + 1
        body = entries.body_for(seq, before, change, services.now())
        after = change.apply(before, body.at)
        entry = Entry(seq, services.entry_id(), self.head, entries.pack(body))
        moved = type(change) is Moved
        ttl = None if moved else services.timings.life(private=after.private)
        self._writing = entry.id
        try:
            trim = body.checkpoint is not None
            if not await services.store.append(self.log, entry, ttl=ttl, trim=trim):
                return False
        finally:
            self._writing = b""
        self._adopt(entry, body, after, own=True)
        if moved:
            services.metrics.moves += 1
        if not moved or after.phase == "over":
            with suppress(Unavailable):  # The change is stored, whatever becomes of the indexes.
                for player in set(before.people.values()).difference(after.people.values()):
                    await services.lobby.forget_seat(player, self.code)
                await self.attendance.advertise()
        return True

    def _adopt(self, entry: Entry, body: entries.Body, table: TableState, *, own: bool) -> None:
        before, old, change = self.table, self.presence, body.change
        self.table, self.seq, self.head, self.wrote_last = table, entry.seq, entry.id, own
        self.written_at, self.changed_at = body.at, body.at if own else self.services.now()
        moved: Sequence[Session] = ()
        if not isinstance(change, _LEAVES_SEATS_ALONE):
            self.presence = self.attendance.survey(old)
            moved = self.audience.reseat(table)
            self.attendance.tidy_soon()
        self.audience.broadcast(self.seq, tell(before, table, change, old, self.presence))
        for session in moved:
            self.send_snapshot(session)
        self.scheduler.plan()

    def _replay(self, entry: Entry) -> None:
        body = entries.unpack(entry.data)
        self._adopt(entry, body, entries.apply(self.table, body), own=False)

    async def refresh(self) -> None:
        """Read what this copy has missed; or all of the log, if it no longer holds our head."""
        store = self.services.store
        found, head = await store.read(self.log, max(self.seq, 1))
        follows = bool(self.head and found and self.head in (found[0].id, found[0].after))
        if self.seq and head.id and not follows:
            found, head = await store.read(self.log)
        if not head.id:
            self._abandon(elsewhere=False)
            raise unknown_room()
        await self.attendance.prepare(head.note)
        if follows:
            # The note first: a newer claim must close an older tab before it is dealt any card.
            self.attendance.adopt(head.note, tell=True)
            for entry in found[found[0].id == self.head :]:
                self._replay(entry)
        else:
            self._reload(found, head.note)
        self.doubtful, self.checked_at = False, self.services.now()

    def _reload(self, found: list[Entry], note: bytes) -> None:
        if not found:
            raise Unreadable("the log has no entries")
        if self.head:
            log.warning("The log is not as it was: reloading", extra={"room": self.code})
        self.table = entries.rebuild([entry.data for entry in found])
        self.seq, self.head, self.wrote_last = found[-1].seq, found[-1].id, False
        self.written_at = entries.unpack(found[-1].data).at
        self._reloads += 1
        self.attendance.adopt(note, tell=False)
        self.presence = self.attendance.survey(None if self.presence is NOBODY else self.presence)
        self.audience.reseat(self.table)
        for session in (*self.audience.players, *self.audience.spectators):
            self.send_snapshot(session)
        self.scheduler.plan()

    def _abandon(self, *, elsewhere: bool) -> None:
        self.seq, self.head = 0, b""
        self.scheduler.stop()
        for session in self.audience.everyone():
            if elsewhere:
                self.audience.remove(session)
                session.link.close(Close.ELSEWHERE, "This hub is too old for the room")
            else:
                self.audience.dismiss(session, "gone")

    def look_again(self) -> None:
        """PresenceNote or health changed: tell the audience, and see what is now due."""
        if not self.head:
            return
        old: Presence = self.presence
        self.presence = self.attendance.survey(old)
        if events := tell_differences(self.table, old, self.table, self.presence):
            self.tell_news(events)
        self.scheduler.plan()

    def tell_news(self, events: list[Event]) -> None:
        self.audience.broadcast(self.seq, (events, {}))

    async def announce(self, event: Event) -> None:
        """News for the viewers on every hub."""
        if self.attendance.shared:
            await self.services.store.announce(self.log, msgspec.msgpack.encode(event))
        self.tell_news([event])

    def enter(self, session: Session, role: Role) -> None:
        """Put the session in this room, out of any other, and show it the table."""
        if session.room is not None:
            session.room.audience.remove(session)
        session.forget_held()
        self.attendance.tidy_soon()
        if session.closed:
            return
        session.room, session.role = self, role
        if role is Role.SEATED:
            session.seat = self.table.seat_of(session.player)
            session.claim = self.attendance.contents.claims[session.player]
        self.audience.add(session)
        if role is not Role.KNOCKING:
            self.send_snapshot(session)
        self.scheduler.plan()

    def send_snapshot(self, session: Session) -> None:
        claim = session.claim.number if session.claim else None
        frame = snapshot(self.table, self.presence, self.seq, session.seat, claim)
        if session.role is Role.WATCHING:
            self.audience.tell_spectators()
        session.forget_held()
        session.show(session.link.packer.pack(frame))

    # What the store hears from other hubs.

    def on_entry(self, entry: Entry) -> None:
        if entry.id not in (self.head, self._writing):
            self.services.tasks.spawn(self.check(entry))

    def on_note(self, note: bytes) -> None:
        self.attendance.hear(note)

    def on_news(self, news: bytes) -> None:
        self.tell_news([msgspec.msgpack.decode(news)])

    def on_gap(self) -> None:
        self.doubtful = True
        self.services.tasks.spawn(self.check())

    async def check(self, published: Entry | None = None) -> None:
        """Apply a published entry if it comes next; else, as after any doubt, read the log."""
        with suppress(Unavailable, *CANNOT_SERVE):
            async with self:
                if not self.head or (published and published.id == self.head):
                    return
                if published and published.after == self.head:
                    self._replay(published)
                else:
                    await self.refresh()
