"""The thread that talks to SQLite. Whatever waits while it is busy shares its next commit."""

import asyncio
import queue
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from belote_hub.server.store.interface import Corrupt, Unavailable
from belote_hub.server.store.sqlite.file import LOCK_WAIT, File

T = TypeVar("T")

GROUP = 500
"""The most calls in one transaction, so that a flood is answered as it goes."""
TICK = 0.01
STALL_TICKS = 300
"""A disk that finishes no transaction in 3 s has stalled. A healthy one can take 1 s to sync."""


@dataclass(slots=True)
class Job:
    work: Callable[..., Any]
    args: tuple[Any, ...]
    writes: bool
    future: asyncio.Future[Any]
    result: Any = None


class Worker:
    def __init__(self, file: File) -> None:
        self._file = file
        self._loop = asyncio.get_running_loop()
        self._turn: list[Job] = []
        self._waiting: set[asyncio.Future[Any]] = set()
        self._queue: queue.SimpleQueue[list[Job] | None] = queue.SimpleQueue()
        self._watch: asyncio.TimerHandle | None = None
        self._quiet_ticks = 0
        self._computing = threading.Lock()
        self._patient = True
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def run(self, work: Callable[..., T], *args: Any, writes: bool = False) -> asyncio.Future[T]:
        """Call `work(db, now, *args)` in a transaction, and answer once that has committed."""
        future: asyncio.Future[T] = self._loop.create_future()
        if self._closed:
            future.set_exception(Unavailable("The store is closed"))
            return future
        if not self._turn:
            self._loop.call_soon(self._hand_over)
        self._turn.append(Job(work, args, writes, future))
        self._waiting.add(future)
        return future

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._hand_over()
            self._queue.put(None)
            await asyncio.to_thread(self._thread.join, TICK * STALL_TICKS)

    def _hand_over(self) -> None:
        jobs, self._turn = self._turn, []
        for start in range(0, len(jobs), GROUP):
            self._queue.put(jobs[start : start + GROUP])
        if jobs and self._watch is None:
            self._quiet_ticks = 0
            self._watch = self._loop.call_later(TICK, self._check)

    def _check(self) -> None:
        if self._waiting:
            self._stand_aside()
        self._quiet_ticks += 1
        if self._quiet_ticks >= STALL_TICKS:
            for future in self._waiting:
                if not future.done():
                    future.set_exception(Unavailable("SQLite: the disk does not answer"))
            self._waiting.clear()
        self._watch = self._loop.call_later(TICK, self._check) if self._waiting else None

    def _stand_aside(self) -> None:
        """The thread gives up the GIL at every row, and a loop that never rests rarely returns it.

        So the loop lets it run its statements, though it never waits for a lock or a commit.
        """
        time.sleep(0.0001)
        if self._computing.acquire(timeout=TICK):
            self._computing.release()

    def _answer(self, jobs: list[Job]) -> None:
        self._quiet_ticks = 0
        for job in jobs:
            self._waiting.discard(job.future)
            if job.future.done():
                continue
            if isinstance(job.result, Exception):
                job.future.set_exception(job.result)
            else:
                job.future.set_result(job.result)

    # The rest runs in the thread.

    def _serve(self) -> None:
        with self._file.held:
            while (jobs := self._queue.get()) is not None:
                while len(jobs) < GROUP and not self._queue.empty():
                    if (more := self._queue.get()) is None:
                        self._queue.put(None)
                        break
                    jobs += more
                self._settle([job for job in jobs if not job.future.done()])
                # A backlog behind a locked file fails together, not after one wait for each group.
                refused = any(isinstance(job.result, Unavailable) for job in jobs)
                self._set_patience(not refused or self._queue.empty())
                try:
                    self._loop.call_soon_threadsafe(self._answer, jobs)
                except RuntimeError:
                    return  # The loop has closed, so nobody is left to tell.

    def _set_patience(self, patient: bool) -> None:
        if patient != self._patient:
            self._patient = patient
            self._file.db.execute(f"PRAGMA busy_timeout = {round(LOCK_WAIT * 1000) * patient}")

    def _settle(self, jobs: list[Job]) -> None:
        try:
            self._transact(jobs)
        except Exception as error:
            with suppress(sqlite3.Error):
                self._file.db.rollback()
            failure = explain(error)
            if len(jobs) == 1:
                jobs[0].result = failure
                return
            # Nothing was committed. A full or locked file fails every write and no read; any
            # other error is one call's own. So those that may still succeed go again, alone.
            for job in jobs:
                if job.writes and isinstance(failure, Unavailable):
                    job.result = explain(error)
                else:
                    self._settle([job])

    def _transact(self, jobs: list[Job]) -> None:
        db = self._file.db
        db.execute("BEGIN IMMEDIATE" if any(job.writes for job in jobs) else "BEGIN")
        now = time.time()
        with self._computing:
            for job in jobs:
                job.result = job.work(db, now, *job.args)
        db.execute("COMMIT")


def explain(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.Error) or isinstance(error, sqlite3.ProgrammingError):
        return error
    # Full, locked and I/O errors come from SQLite with a code. Undecodable text has none.
    if isinstance(error, sqlite3.OperationalError) and hasattr(error, "sqlite_errorcode"):
        return Unavailable(f"SQLite: {error}")
    return Corrupt("SQLite: a stored row is damaged or out of order")
