"""The tasks that serve requests. They are used again, since waking one costs half of making one."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

Work: TypeAlias = Callable[[], Awaitable[None]]

_MAX_IDLE = 256
"""Enough for a busy hub. The tasks that a burst needs beyond these end with their work."""


class Workers:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._idle: list[asyncio.Future[Work | None]] = []
        self._closing = False

    def run(self, work: Work) -> None:
        """Begin `work` in the loop's next turn. It never waits for other work."""
        if self._idle:
            self._idle.pop().set_result(work)
        else:
            task = self._loop.create_task(self._serve(work))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _serve(self, work: Work | None) -> None:
        while work is not None:
            await work()
            if self._closing or len(self._idle) >= _MAX_IDLE:
                return
            work, waiting = None, self._loop.create_future()
            self._idle.append(waiting)
            work = await waiting

    async def finish(self, seconds: float) -> None:
        """Wait at most that long for the work that has begun."""
        self._closing = True
        while self._idle:
            self._idle.pop().set_result(None)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
