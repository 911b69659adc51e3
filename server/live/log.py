"""A hub's copy of an append-only log that other hubs write to as well.

No hub owns a log. A change is judged against the copy, appended only if the store's log still ends
where the copy does, and only then adopted.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Self

from belote_hub.protocol.errors import FinalRefusal, Refusal
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.live.clocks import StoredTimes, monotonic
from belote_hub.server.live.kinds import Change, Listener, LogKind, State
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import MAX_CONFLICTS, Corrupt, Entry, Head, Unavailable

logger = logging.getLogger(__name__)

_CANNOT_READ = (NewerFormat, Unreadable, Corrupt)
CANNOT_SERVE = (Refusal, *_CANNOT_READ)
"""A request is refused, or its log is gone or cannot be read. Trying again will not help."""


async def create_log(
    name: str, kind: LogKind[State, Change], runtime: Runtime, state: State, first: Change
) -> bool:
    """Store a new log, unless one has that name."""
    written = kind.write(1, state, first, runtime.now())
    entry = Entry(1, runtime.new_entry_id(), b"", written.data)
    return await runtime.store.append(name, entry, ttl=kind.life(written.state))


class ReplicatedLog(Generic[State, Change]):
    """Anybody may read its public fields. Only this file writes them."""

    state: State
    """Set by the first `Writer.refresh`."""

    def __init__(
        self,
        name: str,
        kind: LogKind[State, Change],
        listener: Listener[State, Change],
        runtime: Runtime,
    ) -> None:
        self.name, self.kind = name, kind
        self.seq = 0
        self.head = b""
        """The last entry's id. Empty before the log is loaded, and once it is lost or closed."""
        self.note = b""
        """The small value that the store keeps beside the log."""
        self.replaced: State | None = None
        """The state that the last reload put aside."""
        self.wrote_last = False
        self.written_at = 0
        """The time in the last entry."""
        self.confirmed_at = 0
        """When the copy was last known to be level with the store."""
        self.failed_at = runtime.heartbeat.failed_at
        """When a call to the store last failed, by the monotonic clock.

        A shard that was lost before this copy was made may have been this log's.
        """
        self.times = StoredTimes(runtime.now)
        self.doubtful = False
        """A write's outcome is unknown, or a publish may have been lost."""
        self._listener, self._runtime = listener, runtime
        self._queue: list[asyncio.Future[None]] | None = None
        """Who waits for the lock; None while it is free. It is cheaper than an `asyncio.Lock`."""
        self._holds = self._failures = 0
        self._following = False
        self._own_entry = self._own_note = b""

    @property
    def labels(self) -> dict[str, str]:
        """For the hub's own log lines: `room:K7MQ2X` gives `{"room": "K7MQ2X"}`."""
        kind, _, code = self.name.partition(":")
        return {kind: code}

    def lock(self) -> "Writer[State, Change]":
        """Use it with `async with`. The copy changes only while it is locked."""
        return Writer(self)

    def hold(self) -> None:
        """Keep the copy in memory until the matching `release`."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        if not self._holds:
            self._listener.on_idle()

    def close(self) -> None:
        self.head = b""
        self._runtime.store.unfollow(self.name)

    def compare(self, head: Head) -> None:
        """Catch up if the store's head differs, as it does after a lost publish."""
        if self.doubtful or head != (self.head, self.note):
            self.catch_up_soon()
        else:
            self.confirmed_at = self._runtime.now()

    def catch_up_soon(self) -> None:
        """Read the log. If that fails, the listener is told of an outage."""
        self._runtime.tasks.spawn(self._catch_up())

    # What the store hears from other hubs. Our own writes may come back too.

    def on_entry(self, entry: Entry) -> None:
        if entry.id not in (self.head, self._own_entry):
            self._runtime.tasks.spawn(self._catch_up(entry))

    def on_note(self, note: bytes) -> None:
        # Publishes can arrive out of order, so the note is read again instead of being believed.
        if note not in (self.note, self._own_note):
            self._runtime.tasks.spawn(self._catch_up(unless_note=note))

    def on_news(self, news: bytes) -> None:
        self._listener.on_news(news)

    def on_gap(self) -> None:
        self.doubtful = True
        self.catch_up_soon()

    async def _catch_up(self, entry: Entry | None = None, unless_note: bytes | None = None) -> None:
        """Apply a published entry if it comes next. In every other case, read the log."""
        with suppress(Unavailable, *CANNOT_SERVE):
            async with self.lock():
                if not self.head or self.note == unless_note or (entry and entry.id == self.head):
                    return  # It was closed, or caught up, while we waited for the lock.
                if entry and entry.after == self.head:
                    self._replay(entry)
                else:
                    await self._refresh()

    # The rest runs only while the log is locked.

    def _adopt(self, entry: Entry, state: State, change: Change, at: int, *, own: bool) -> None:
        before = self.state
        self.state, self.seq, self.head, self.wrote_last = state, entry.seq, entry.id, own
        self.written_at, self.confirmed_at = at, at if own else self._runtime.now()
        self._listener.on_adopted(before, change)

    def _replay(self, entry: Entry) -> None:
        try:
            state, change, at = self.kind.replay(self.state, entry.data)
        except _CANNOT_READ as error:
            self._lose(error)
            raise
        self._adopt(entry, state, change, at, own=False)

    async def _append(self, change: Change) -> bool:
        runtime, before, seq = self._runtime, self.state, self.seq + 1
        at = runtime.now()
        written = self.kind.write(seq, before, change, at)
        entry = Entry(seq, runtime.new_entry_id(), self.head, written.data)
        self._own_entry = entry.id
        try:
            trim = written.checkpoint
            if not await runtime.store.append(self.name, entry, ttl=written.ttl, trim=trim):
                return False
        except Corrupt as error:
            self._lose(error)
            raise
        finally:
            # If the append timed out but was applied, its publish is how we find out.
            self._own_entry = b""
        self._adopt(entry, written.state, change, at, own=True)
        if follow_up := self._listener.on_committed(before, change):
            await follow_up
        return True

    async def _swap_note(self, note: bytes) -> bool:
        self._own_note, store, life = note, self._runtime.store, self.kind.life(self.state)
        try:
            stored = await store.swap_note(self.name, self.note, note, ttl=life) == note
        except Corrupt as error:
            self._lose(error)
            raise
        if stored:
            self._adopt_note(note)
        return stored

    def _adopt_note(self, note: bytes) -> None:
        if note != self.note:
            self.note = note
            self._listener.on_note_changed()

    async def _refresh(self) -> bool:
        """Read what the copy has missed. True if a loaded copy had to be replaced."""
        was_loaded = bool(self.head)
        try:
            entries, head, continues = await self._read()
            if not head.id:
                self._lose(None)
                raise self.kind.not_found()
            if head.note != self.note:
                await self._listener.before_note(head.note)
            if not continues:
                self._load(entries, head.note)
        except _CANNOT_READ as error:
            self._lose(error)
            raise
        if continues:
            # The note comes first: a newer claim must close an older tab before it sees a card.
            self._adopt_note(head.note)
            for entry in entries:
                if entry.id != self.head:
                    self._replay(entry)
        self.doubtful, self.confirmed_at = False, self._runtime.now()
        return was_loaded and not continues

    async def _read(self) -> tuple[list[Entry], Head, bool]:
        """The entries from our head on, and True; or all of them, if our head is not there."""
        store = self._runtime.store
        if not self._following:
            # Subscribe before reading, so that no entry can fall between the two.
            await store.follow(self.name, self)
            self._following = True
        entries, head = await store.read(self.name, max(self.seq, 1))
        continues = bool(self.head and entries and self.head in (entries[0].id, entries[0].after))
        if self.seq and head.id and not continues:
            entries, head = await store.read(self.name)
        return entries, head, continues

    def _load(self, entries: list[Entry], note: bytes) -> None:
        if not entries:
            raise Unreadable("the log has no entries")
        if self.head:
            logger.warning("The log is not as it was: reloading", extra=self.labels)
        self.replaced = self.state if self.head else None
        self.state, self.written_at = self.kind.rebuild([entry.data for entry in entries])
        self.seq, self.head, self.wrote_last = entries[-1].seq, entries[-1].id, False
        self.note = note
        self._listener.on_loaded()

    def _lose(self, error: Exception | None) -> None:
        if error is not None:
            logger.error("The log cannot be read: %s", error, extra=self.labels)
        self.seq, self.head = 0, b""
        self._listener.on_lost(newer=isinstance(error, NewerFormat))

    def _record_outage(self) -> None:
        self._failures += 1
        self.doubtful, self.failed_at = True, monotonic()
        self._listener.on_outage()


class Writer(Generic[State, Change]):
    """The right to change a log, which lasts as long as its lock is held."""

    __slots__ = ("_fresh", "_locked", "_log", "rewound")

    def __init__(self, log: ReplicatedLog[State, Change]) -> None:
        self._log = log
        self._locked = self._fresh = False
        self.rewound = False
        """Under this lock the copy was replaced, so it may differ from what clients were shown."""

    async def __aenter__(self) -> Self:
        log = self._log
        log._holds += 1
        if log._queue is None:
            log._queue = []
        else:
            await self._wait_in(log._queue)
        self._locked = True
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, _: object) -> None:
        try:
            if isinstance(error, Unavailable):
                self._log._record_outage()
        finally:
            self._unlock()

    async def _wait_in(self, queue: list[asyncio.Future[None]]) -> None:
        log, failures = self._log, self._log._failures
        queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            await turn
        except asyncio.CancelledError:
            if turn.cancelled():
                log.release()
            else:
                self._unlock()  # The lock had just been handed to us.
            raise
        if failures != log._failures:
            # Otherwise each request in the queue would wait out a timeout of its own, in turn.
            self._unlock()
            raise Unavailable("the store failed while this request waited")

    def _unlock(self) -> None:
        """Hand the lock to the first in the queue who is still waiting."""
        log, self._locked = self._log, False
        while log._queue:
            if not (turn := log._queue.pop(0)).cancelled():
                turn.set_result(None)
                break
        else:
            log._queue = None
        log.release()

    @property
    def state(self) -> State:
        return self._log.state

    async def refresh(self) -> None:
        """Bring the copy level with the store."""
        assert self._locked, "this writer does not hold the lock"
        self.rewound |= await self._log._refresh()
        self._fresh = True

    async def commit(self, decide: Callable[[State], Change | None]) -> Change | None:
        """Judge a change, store it, and only then adopt it.

        `decide` returns a change, or None to do nothing, or raises a `Refusal`. It may be called
        again: another hub's entry can change the answer, so "no" is checked against the store too.
        """
        assert self._locked, "this writer does not hold the lock"
        log = self._log
        if not log.head:
            raise log.kind.not_found()
        trusted = not log.doubtful
        for _ in range(MAX_CONFLICTS):
            try:
                change = decide(log.state)
            except Refusal as refusal:
                if trusted and (self._fresh or isinstance(refusal, FinalRefusal)):
                    raise
            else:
                if change is None and trusted and self._fresh:
                    return None
                if change is not None and await log._append(change):
                    return change
            await self.refresh()
            trusted = True
        raise Unavailable("the log is too busy")

    async def swap_note(self, note: bytes) -> bool:
        """Store a new note. If another hub's came first, refresh the copy and return False."""
        assert self._locked, "this writer does not hold the lock"
        if await self._log._swap_note(note):
            return True
        await self.refresh()
        return False
