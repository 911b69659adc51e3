"""The queue between the tables and the processes that think for them."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar
from zlib import crc32

from belote_hub.bots import LEVELS
from belote_hub.bots.advice import Advice
from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.server.supervisor import ChildEnded, Program, Supervisor
from belote_hub.server.thinking import jobs, process

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_WAIT = 3.0
"""Seconds after which a table would rather have a weaker card than go on waiting."""
MAX_HINTS = 32
"""The most hints that may wait: about two seconds of work for one process."""
_ATTEMPTS = 3
"""A job that was running when this many processes died is probably what kills them."""
_THINKER = Program(main=process.main, env={"OMP_NUM_THREADS": "1"}, longest_pause=30)
_NO_PROCESS = "no thinking process will start"


def _now() -> float:
    return asyncio.get_running_loop().time()


class Busy(Exception):
    """No hint can be given now: too many are waiting, or no process will start."""


class _Priority(IntEnum):
    MOVE = 0
    HINT = 1
    BACKGROUND = 2


@dataclass(eq=False, slots=True)
class _Job:
    priority: _Priority
    request: tuple[Callable[..., object], tuple[object, ...]]
    result: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    since: float = field(default_factory=_now)
    attempts: int = 0


class Thinkers:
    """Runs the expert in other processes, at a lower priority than the hub's."""

    def __init__(self, workers: int, *, max_wait: float = MAX_WAIT) -> None:
        if workers < 1:
            raise ValueError(f"thinking needs at least one worker, not {workers}")
        self.fallbacks = 0
        """How many of the expert's moves `basic` has made instead."""
        self._size = workers
        self._max_wait = max_wait
        # Dictionaries as queues: they keep their order, and a cancelled job leaves at once.
        self._queues: tuple[dict[_Job, None], ...] = tuple({} for _ in _Priority)
        self._running: set[_Job] = set()
        self._wake = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._ready_since: float | None = None
        self._cannot_start = False
        self._closed = False

    @property
    def queued(self) -> int:
        return sum(map(len, self._queues))

    @property
    def overloaded(self) -> bool:
        """Whether a move has used half of its wait, not counting the time of the first compile."""
        if self._cannot_start:
            return True
        oldest = next(iter(self._queues[_Priority.MOVE]), None)
        if oldest is None or self._ready_since is None:
            return False
        return _now() - max(oldest.since, self._ready_since) > self._max_wait / 2

    def warm_up(self) -> None:
        """Start the processes now instead of at the first need. Returns at once."""
        if not self._tasks and not self._closed:
            self._tasks.append(asyncio.create_task(self._keep_a_process()))

    async def choose(self, level: str, view: View, seed: bytes, *, patient: bool) -> Move:
        """A bot's move. Unless `patient`, an expert that is late or fails yields to `basic`."""
        if level not in LEVELS:
            raise ValueError(f"unknown level {level!r}: there are {', '.join(LEVELS)}")
        if level != "expert":
            return jobs.choose(level, view, seed)
        # A forced card queues like any other: an instant reply would show that it was forced.
        # Waits differ, or moves that queued together would all give up in one turn of the loop.
        wait = self._max_wait * (1 - crc32(seed) % 1000 / 3000)
        try:
            async with asyncio.timeout(None if patient else wait):
                return await self._submit(_Priority.MOVE, jobs.choose, level, view, seed)
        except Exception as error:
            if patient or self._closed:
                raise
            if not isinstance(error, TimeoutError):
                log.exception("The expert failed, so basic moves instead")
        self.fallbacks += 1
        return jobs.choose("basic", view, seed)

    async def advise(self, view: View, seed: bytes) -> Advice:
        """The coach's advice. Raises `Busy` instead of keeping a player waiting for long."""
        if self._cannot_start:
            raise Busy(_NO_PROCESS)
        if len(self._queues[_Priority.HINT]) >= MAX_HINTS:
            raise Busy("too many hints are waiting")
        return await self._submit(_Priority.HINT, jobs.advise, view, seed)

    async def background(self, function: Callable[..., T], *arguments: object) -> T:
        """Run a picklable function when nothing else waits. Keep it short: it is not preempted."""
        return await self._submit(_Priority.BACKGROUND, function, *arguments)

    async def close(self) -> None:
        """Stop the processes, and cancel whoever still waits for them."""
        self._closed = True
        for jobs_left in (*self._queues, self._running):
            for job in jobs_left:
                job.result.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _submit(self, priority: _Priority, function: Callable[..., T], *args: object) -> T:
        if self._closed:
            raise RuntimeError("the thinkers are closed")
        self.warm_up()
        job = _Job(priority, (function, args))
        self._enqueue(job)
        try:
            result: T = await job.result
            return result
        finally:
            self._queues[priority].pop(job, None)

    def _enqueue(self, job: _Job) -> None:
        self._queues[job.priority][job] = None
        self._wake.set()

    async def _next_job(self) -> _Job:
        while True:
            # Hints and reviews leave one process free for moves, if there is more than one.
            not_moves = sum(job.priority != _Priority.MOVE for job in self._running)
            moves_only = not_moves >= max(1, self._size - 1)
            for queue in self._queues[:1] if moves_only else self._queues:
                while queue:
                    job = next(iter(queue))
                    del queue[job]
                    if not job.result.done():
                        return job
            self._wake.clear()
            await self._wake.wait()

    async def _keep_a_process(self) -> None:
        supervisor = Supervisor(_THINKER, (jobs.warm_up, ()))

        async def run_jobs() -> None:
            while True:
                await self._run(await self._next_job(), supervisor)

        try:
            await supervisor.keep_running(run_jobs, self._on_failure, self._on_start)
        finally:
            await supervisor.stop()

    def _on_start(self) -> None:
        self._cannot_start = False
        if self._ready_since is None:
            self._ready_since = _now()
            # The others start only now, so that they find the compiled code in the cache.
            others = range(self._size - 1)
            self._tasks += [asyncio.create_task(self._keep_a_process()) for _ in others]

    def _on_failure(self, error: Exception, pause: float) -> None:
        if isinstance(error, ChildEnded):
            log.warning("A thinking process died; starting another")
        else:
            log.error("A thinking process could not start; trying again", exc_info=error)
        # Until one has worked, a ranked game would wait for an expert who may never come.
        if self._ready_since is None:
            self._cannot_start = True
            for hint in self._queues[_Priority.HINT]:
                if not hint.result.done():
                    hint.result.set_exception(Busy(_NO_PROCESS))

    async def _run(self, job: _Job, supervisor: Supervisor) -> None:
        self._running.add(job)
        job.attempts += 1
        try:
            result = await supervisor.ask(job.request)
        except Exception as error:
            died = isinstance(error, ChildEnded)
            if not job.result.done():
                if died and job.attempts < _ATTEMPTS:
                    self._enqueue(job)
                else:
                    job.result.set_exception(error)
            if died:
                raise
        else:
            if not job.result.done():
                job.result.set_result(result)
        finally:
            self._running.discard(job)
            self._wake.set()
