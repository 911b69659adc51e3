"""The queue of calls to SQLite. Those that arrive while it is busy share its next commit.

SQLite has a process, not a thread. A thread gives up the GIL at every statement and row, and must
then win it back from the event loop: beside a busy loop, each row would take milliseconds.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, Self, TypeAlias, TypeVar

from belote_hub.server.store.futures import settle
from belote_hub.server.store.interface import CannotOpen, Timeouts, Unavailable
from belote_hub.server.store.sqlite import process
from belote_hub.server.store.sqlite.file import keep_other_hubs_out
from belote_hub.server.store.sqlite.location import parse
from belote_hub.server.supervisor import ChildEnded, Program, Supervisor

log = logging.getLogger(__name__)
T = TypeVar("T")
_Queued: TypeAlias = tuple[process.Call, asyncio.Future[Any]]

GROUP = 500
"""The most calls in one transaction, so that a flood is answered as it goes."""
COMMIT_GAP = 0.004
"""While calls overlap, groups start at least this many seconds apart, since a commit costs far
more than an append. Calls that come one at a time never wait."""
LONGEST_START = 60
TICK = 0.1
"""A stall is counted in ticks, so that a pause of the hub's own is not blamed on the disk."""


class Calls:
    def __init__(
        self,
        supervisor: Supervisor,
        path: str,
        timeouts: Timeouts,
        hub_lock: sqlite3.Connection | None,
    ) -> None:
        self.path = path
        self._hub_lock = hub_lock
        self._supervisor = supervisor
        self._timeouts = timeouts
        self._loop = asyncio.get_running_loop()
        self._queue: deque[_Queued] = deque()
        self._sent: list[_Queued] = []
        self._wake = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._quiet_ticks = 0
        self._closed = False
        self._sending = asyncio.create_task(supervisor.keep_running(self._send, self._on_failure))

    @classmethod
    async def open(
        cls, location: str, timeouts: Timeouts, *, exclusive: bool, create: bool
    ) -> Self:
        """`location` is what follows `sqlite:///`."""
        name, synchronous, _ = parse(location)
        how = {"synchronous": synchronous, "wait": timeouts.sqlite_stall}
        program = Program(main=process.main, grace=timeouts.sqlite_stall)
        supervisor = Supervisor(program, {"name": name, "create": create, **how})
        try:
            async with asyncio.timeout(LONGEST_START):
                path = await supervisor.start()
        except (ChildEnded, OSError) as error:
            raise CannotOpen(f"its process did not start ({str(error) or 'no answer'})") from None
        try:
            # The hub holds this lock itself, so that it ends with the hub and not with the child.
            hub_lock = await asyncio.to_thread(keep_other_hubs_out, path) if exclusive else None
        except BaseException:
            await supervisor.stop()
            raise
        # A replacement must find the same file, and never begin an empty one.
        supervisor.first_request = {"name": path, "create": False, **how}
        return cls(supervisor, path, timeouts, hub_lock)

    def run(self, work: Callable[..., T], *args: Any, writes: bool = False) -> asyncio.Future[T]:
        """Call `work(db, now, *args)` in a transaction, and answer once that has committed."""
        future: asyncio.Future[T] = self._loop.create_future()
        if self._closed:
            future.set_exception(Unavailable("The store is closed"))
            return future
        self._queue.append(((work, args, writes), future))
        self._wake.set()
        if self._timer is None:
            self._quiet_ticks = 0
            self._timer = self._loop.call_later(TICK, self._watch_for_stall)
        return future

    async def close(self) -> None:
        """Calls that were already made get their answers first."""
        self._closed = True
        try:
            if waiting := [future for _, future in (*self._sent, *self._queue)]:
                await asyncio.wait(waiting)
        finally:
            self._sending.cancel()
            await asyncio.wait([self._sending])
            await self._supervisor.stop()
            if self._hub_lock is not None:
                self._hub_lock.close()

    async def _send(self) -> NoReturn:
        queue, lock_wait = self._queue, self._timeouts.sqlite_lock
        while True:
            while not queue:
                self._wake.clear()
                await self._wake.wait()
            # If the child died while idle, the queue waits for the next one instead of failing.
            self._supervisor.require_alive()
            group = (queue.popleft() for _ in range(min(len(queue), GROUP)))
            self._sent = sent = [queued for queued in group if not queued[1].done()]
            request = [call for call, _ in sent], time.time(), lock_wait
            next_start = self._loop.time() + COMMIT_GAP
            results = await self._supervisor.ask(request)
            self._sent, self._quiet_ticks, lock_wait = [], 0, self._timeouts.sqlite_lock
            for (_, future), result in zip(sent, results, strict=True):
                if isinstance(result, Unavailable) and queue:
                    # A backlog behind a locked file fails together, without a wait for each group.
                    lock_wait = 0
                settle(future, result)
            if len(sent) + len(queue) > 1 and (early := next_start - self._loop.time()) > 0:
                await asyncio.sleep(early)

    def _on_failure(self, error: Exception, pause: float) -> None:
        log.error("SQLite's process failed (%s); starting another in %g s", error, pause)
        _fail(self._sent, "its process ended")
        self._sent = []

    def _watch_for_stall(self) -> None:
        self._quiet_ticks += 1
        if self._quiet_ticks * TICK >= self._timeouts.sqlite_stall:
            _fail((*self._sent, *self._queue), "the disk does not answer")
            self._sent = []
            self._queue.clear()
        waiting = self._sent or self._queue
        self._timer = self._loop.call_later(TICK, self._watch_for_stall) if waiting else None


def _fail(calls: Iterable[_Queued], why: str) -> None:
    for _, future in calls:
        if not future.done():
            future.set_exception(Unavailable(f"SQLite: {why}"))
