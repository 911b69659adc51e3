"""Keeps the thinking processes running: loads each, gives it jobs, and replaces it if it fails."""

import asyncio
import logging
import os
from collections.abc import Callable

from belote_hub.bots import preparing
from belote_hub.server.supervisor import ChildEnded, ChildHung, Program, Supervisor
from belote_hub.server.thinking import jobs, process
from belote_hub.server.thinking.queue import Job, JobQueue, now

log = logging.getLogger(__name__)

HUNG_AFTER = 10.0
"""Seconds. The longest job takes half of one, and a starved process may get a tenth of a core."""
_LOADING_PATIENCE = 6
"""Loading a part may take this many times longer, and twice that after each time that it hung."""
_COMPILING_PATIENCE = 3
"""Compiling may take so many times longer again."""
_ATTEMPTS = 3
"""A job that was running when this many processes died is probably what kills them."""
_THINKER = Program(
    main=process.main,
    env={"OMP_NUM_THREADS": "1"},
    longest_pause=30,
    stable_after=2,
    start_within=_LOADING_PATIENCE * HUNG_AFTER,
)


class Pool:
    def __init__(
        self,
        size: int,
        queue: JobQueue,
        hung_after: float,
        on_done: Callable[[Job, float], None],
        on_cannot_start: Callable[[], None],
    ) -> None:
        """`on_done` is given each job that was answered, and the seconds that it took."""
        self.ready_since: float | None = None
        self.cannot_start = False
        """No process has worked yet, and the last one failed."""
        self.compiling: int | None = None
        """The percentage done, during the first compile."""
        self._size, self._queue, self._hung_after = size, queue, hung_after
        self._on_done, self._on_cannot_start = on_done, on_cannot_start
        self._loading_within = _LOADING_PATIENCE * hung_after
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        if not self._tasks:
            self._tasks.append(asyncio.create_task(self._keep_a_process()))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _keep_a_process(self) -> None:
        supervisor = Supervisor(_THINKER, (os.getpid, ()))

        async def serve() -> None:
            await self._load(supervisor)
            self._on_ready()
            while True:
                await self._run(await self._queue.take(), supervisor)

        try:
            await supervisor.keep_running(serve, self._on_failure)
        finally:
            await supervisor.stop()

    async def _load(self, supervisor: Supervisor) -> None:
        within, began = self._loading_within, now()
        try:
            if await supervisor.ask((preparing.must_compile, ()), within):
                log.info("Compiling the experts, once after an install. Games can begin meanwhile")
                for part, percent in preparing.PARTS.items():
                    if self.ready_since is None:
                        self.compiling = percent
                    log.info("Compiling the experts: %d%%", percent)
                    await supervisor.ask((preparing.load, (part,)), _COMPILING_PATIENCE * within)
                log.info("The experts are ready, after %.0f s", now() - began)
            await supervisor.ask((jobs.warm_up, ()), within)
        except ChildHung:
            self._loading_within = 2 * within
            raise
        finally:
            self.compiling = None

    def _on_ready(self) -> None:
        self.cannot_start = False
        if self.ready_since is None:
            self.ready_since = now()
            # The others start only now, so that they find the compiled code in the cache.
            others = range(self._size - 1)
            self._tasks += [asyncio.create_task(self._keep_a_process()) for _ in others]

    def _on_failure(self, error: Exception, pause: float) -> None:
        if isinstance(error, ChildEnded | ChildHung):
            what = "died" if isinstance(error, ChildEnded) else "hung"
            log.warning("A thinking process %s; starting another", what)
        else:
            log.error("A thinking process could not start; trying again", exc_info=error)
        # Until one has worked, a ranked game would wait for an expert who may never come.
        if self.ready_since is None:
            self.cannot_start = True
            self._on_cannot_start()

    async def _run(self, job: Job, supervisor: Supervisor) -> None:
        job.attempts += 1
        try:
            result = await supervisor.ask(job.call(job.strength), self._hung_after)
        except Exception as error:
            self._queue.finished(job)
            lost = isinstance(error, ChildEnded | ChildHung)
            if lost and job.attempts < _ATTEMPTS and not job.result.done():
                self._queue.add(job)
            elif not job.result.done():
                job.result.set_exception(error)
            if lost:
                raise
        else:
            self._on_done(job, self._queue.finished(job))
            if not job.result.done():
                job.result.set_result(result)
