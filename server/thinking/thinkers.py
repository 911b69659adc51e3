"""What the tables ask of the processes that think for them."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from belote_hub.bots import LEVELS
from belote_hub.bots.advice import Advice
from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.rules.history import move_index
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.capacity import Capacity
from belote_hub.server.thinking.jobs import Strength
from belote_hub.server.thinking.pool import HUNG_AFTER, Pool
from belote_hub.server.thinking.queue import Job, JobQueue, Kind, now

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_WAIT = 2.5
"""Seconds after which a table would rather have a weaker card than go on waiting."""
MAX_HINTS = 32
"""The most hints that may wait: about a second of work for one process."""
_STUCK_AFTER = 3
"""When a ranked move has waited so many times longer than a hang is borne, nothing is helping."""
_NO_PROCESS = "no thinking process will start"
_FRAME = re.compile(r'^  File "(?:.*[/\\])?([\w.]+)", line (\d+), in ([\w<>]+)$', re.MULTILINE)


class Busy(Exception):
    """No hint can be given now: too many are waiting, or no process will start."""


class Whose(NamedTuple):
    """The game and the deal that a move is for."""

    game: str
    deal: int


class Thinkers:
    """Runs the expert in other processes, at a lower priority than the hub's."""

    def __init__(
        self, workers: int, *, max_wait: float = MAX_WAIT, hung_after: float = HUNG_AFTER
    ) -> None:
        if workers < 1:
            raise ValueError(f"thinking needs at least one worker, not {workers}")
        self.fallbacks = 0
        """How many of the expert's moves `basic` has made instead."""
        self.decisions: Counter[Strength] = Counter()
        """The experts' moves that were not forced, by what they were made with."""
        self.thought = 0.0
        """Seconds that the processes have spent on jobs."""
        self.size, self._max_wait, self._hung_after = workers, max_wait, hung_after
        self._queue, self._capacity = JobQueue(workers), Capacity(workers)
        self._pool = Pool(workers, self._queue, hung_after, self._note_cost, self._refuse_hints)
        self._closed = False

    @property
    def queued(self) -> int:
        return len(self._queue)

    @property
    def compiling(self) -> int | None:
        """The percentage done of the first compile, while it lasts."""
        return self._pool.compiling

    @property
    def starting(self) -> bool:
        """Whether no process has been ready yet."""
        return self._pool.ready_since is None

    @property
    def overloaded(self) -> bool:
        """Whether even ranked moves are late. The time of the first compile does not count."""
        return self._pool.cannot_start or self._ranked_wait() > self._max_wait / 2

    @property
    def stuck(self) -> bool:
        """Whether a ranked move has waited longer than replacing a process would explain."""
        return self._ranked_wait() > _STUCK_AFTER * self._hung_after

    def _ranked_wait(self) -> float:
        oldest, ready = self._queue.oldest(Kind.RANKED), self._pool.ready_since
        if oldest is None or (ready is None and not self._pool.cannot_start):
            return 0
        return now() - max(oldest.since, ready or 0)

    def admit(self, game: str, address: str | None) -> bool:
        """Promise a new solo game full experts, if there is time for them."""
        if self.overloaded or not self._capacity.has_room_for(address):
            return False
        self._capacity.note_game(game, address)
        return True

    def warm_up(self) -> None:
        """Start the processes now instead of at the first need. Returns at once."""
        if not self._closed:
            self._pool.start()

    async def choose(
        self, level: str, view: View, seed: bytes, *, patient: bool, whose: Whose
    ) -> Move:
        """A bot's move. Unless `patient`, a busy expert thinks less, or yields to `basic`."""
        if level not in LEVELS:
            raise ValueError(f"unknown level {level!r}: there are {', '.join(LEVELS)}")
        if level != "expert":
            return jobs.choose(level, view, seed)
        if patient:
            self._capacity.note_game(whose.game)
        # A forced card queues like any other: an instant reply would show that it was forced.
        kind = Kind.RANKED if patient else Kind.CASUAL
        job = Job(kind, lambda strength: (jobs.choose_at, (strength, view, seed)))
        # Waits differ, or moves that queued together would all give up in one turn of the loop.
        wait = self._max_wait * (1 - crc32(seed) % 1000 / 3000) * (self.compiling is None)
        move = await self._move(job, None if patient else wait, view, whose)
        self.fallbacks += move is None
        self.decisions[job.strength if move else "basic"] += len(view.legal) > 1
        return move or jobs.choose("basic", view, seed)

    async def _move(self, job: Job, wait: float | None, view: View, whose: Whose) -> Move | None:
        try:
            async with asyncio.timeout(wait):
                move: Move = await self._submit(job)
        except Exception as error:
            if self._closed:
                raise
            if job.result.done() and not job.result.cancelled():
                report_failure(error, view, whose)
            return None
        if move not in view.legal:
            report_failure(ValueError(), view, whose)
            return None
        return move

    async def advise(self, view: View, seed: bytes) -> Advice:
        """The coach's advice. Raises `Busy` instead of keeping a player waiting for long."""
        if self._pool.cannot_start:
            raise Busy(_NO_PROCESS)
        if len(self._queue.waiting(Kind.HINT)) >= MAX_HINTS:
            raise Busy("too many hints are waiting")
        advice: Advice = await self._submit(Job(Kind.HINT, lambda _: (jobs.advise, (view, seed))))
        return advice

    async def background(self, function: Callable[..., T], *arguments: object) -> T:
        """Run a picklable function beside the games. Keep it short: it is not preempted."""
        result: T = await self._submit(Job(Kind.BACKGROUND, lambda _: (function, arguments)))
        return result

    async def close(self) -> None:
        """Stop the processes, and cancel whoever still waits for them."""
        self._closed = True
        for job in self._queue.every_job():
            job.result.cancel()
        await self._pool.stop()

    async def _submit(self, job: Job) -> Any:
        if self._closed:
            raise RuntimeError("the thinkers are closed")
        self.warm_up()
        self._queue.add(job)
        try:
            return await job.result
        finally:
            self._queue.withdraw(job)

    def _note_cost(self, job: Job, seconds: float) -> None:
        self.thought += seconds
        if job.kind.is_move and job.strength == "full":
            self._capacity.note_cost(seconds)

    def _refuse_hints(self) -> None:
        for hint in self._queue.waiting(Kind.HINT):
            if not hint.result.done():
                hint.result.set_exception(Busy(_NO_PROCESS))


def report_failure(error: Exception, view: View, whose: Whose) -> None:
    """The error's own words may name a card, so only its type and its place are logged."""
    frames = _FRAME.findall("".join(getattr(error, "__notes__", ())))
    place = " at {}:{} in {}".format(*frames[-1]) if frames else ""
    log.error(
        "The expert failed in game %s, deal %d, move %d (%s%s), so basic moves instead",
        *(whose.game, whose.deal, move_index(view) + 1, type(error).__name__, place),
    )
