"""Makes the changes that nobody asks for, such as a bot's move, when they fall due.

The hub that wrote the last entry acts first, and the others after a grace period. If two act at
once, the conditional append lets only one succeed.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from typing import Any, Generic

from msgspec import Struct

from belote_hub.protocol.errors import Refusal
from belote_hub.server.live.audience import Audience
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.kinds import Change, State
from belote_hub.server.live.log import ReplicatedLog
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import Unavailable

logger = logging.getLogger(__name__)

_AFTER_A_FAULT = 5.0
"""Seconds before a job that raised an exception is tried again."""


class Job(Struct, Generic[State, Change], frozen=True):
    name: str
    at: float
    """When it is due, by the monotonic clock."""
    key: object
    """Jobs with equal keys are the same job."""
    prepare: Callable[[], Awaitable[Callable[[State], Change | None]]]
    """Does whatever is slow, with the log unlocked, and returns the decision to commit."""
    prepare_early: bool = False
    """The first hub to act calls `prepare` at once, and `prepare` waits for `at` itself."""
    any_hub: bool = False
    """No hub waits for another to do it."""
    unwatched: bool = False
    """It is done even if this hub has no audience, and holds the log until then."""


class Scheduler(Generic[State, Change]):
    __slots__ = (
        "_audience",
        "_job",
        "_keeper",
        "_log",
        "_next_job",
        "_not_before",
        "_pending",
        "_runtime",
    )

    def __init__(
        self,
        log: ReplicatedLog[State, Change],
        next_job: Callable[[], Job[State, Change] | None],
        audience: Audience[Any],
        keeper: PresenceKeeper[Any],
        runtime: Runtime,
    ) -> None:
        self._log, self._next_job, self._runtime = log, next_job, runtime
        self._audience, self._keeper = audience, keeper
        self._job: Job[State, Change] | None = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._not_before = -math.inf

    def plan(self) -> None:
        """Call it whenever the next job may have changed."""
        job, planned = self._next_job(), self._job
        if job is None or self._runtime.stopping or not (job.unwatched or self._audience):
            if planned is not None:
                self.stop()
        elif planned is None or job.key != planned.key:
            self._replace(job)
            if (wait := self._seconds_until(job)) <= 0:
                self._begin(job)
            else:
                self._pending = asyncio.get_running_loop().call_later(wait, self._begin, job)

    def stop(self) -> None:
        self._replace(None)

    def _replace(self, job: Job[State, Change] | None) -> None:
        if self._pending is not None:
            self._pending.cancel()
        old, self._job, self._pending = self._job, job, None
        if job is not None and job.unwatched:
            self._log.hold()
        if old is not None and old.unwatched:
            self._log.release()

    def _seconds_until(self, job: Job[State, Change]) -> float:
        log, now = self._log, monotonic()
        if job.any_hub or log.wrote_last or not self._keeper.shared:
            begin = now if job.prepare_early else job.at
        else:
            age = max(0, self._runtime.now() - log.written_at)
            begin = max(job.at, now - age) + 1000 * self._runtime.timings.takeover
        return (max(begin, self._not_before) - now) / 1000

    def _begin(self, job: Job[State, Change]) -> None:
        self._pending = self._runtime.tasks.spawn(self._do(job))

    async def _do(self, job: Job[State, Change]) -> None:
        wait, outage = self._runtime.timings.retry, False
        try:
            decide = await job.prepare()
            # From here on nothing may cancel this task: its write could still be applied.
            self._pending = None
            async with self._log.lock() as writer:
                if self._job is job:
                    await writer.commit(lambda state: decide(state) if self._job is job else None)
        except Unavailable:
            outage = True
        except Refusal:
            pass
        except Exception:
            logger.exception("%s failed", job.name, extra=self._log.labels)
            wait = _AFTER_A_FAULT
        else:
            if self._job is not job:
                return
        self._try_again(wait, outage=outage)

    def _try_again(self, wait: float, *, outage: bool) -> None:
        """With no audience, retry only after an outage. Else a broken log would stay in memory."""
        self._not_before = monotonic() + 1000 * wait
        if self._pending is asyncio.current_task():
            self._pending = None
        if self._job is not None:
            self._log.hold()
            try:
                self.stop()
                if outage or self._audience:
                    self.plan()
            finally:
                self._log.release()
