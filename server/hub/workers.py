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
        self.holding = False
        """While it is set, new work waits for `begin_held`."""
        self._held: list[Work] = []
        self._clients: set[int] = set()
        self.running = 0
        self._all_done: asyncio.Future[None] | None = None

    def run(self, work: Work) -> None:
        """Begin a client's work in the loop's next turn, or hold it. It waits for no other work."""
        self._clients.add(hash(work))
        if self.holding:
            self._held.append(work)
        else:
            self._begin(work)

    def begin_held(self) -> None:
        held, self._held = self._held, []
        for work in held:
            self._begin(work)

    def count_clients(self) -> int:
        """How many have brought work since the last count."""
        count = len(self._clients)
        self._clients.clear()
        return count

    async def wait(self, seconds: float) -> None:
        """Until no work is running, or for that long."""
        if self.running:
            self._all_done = done = self._loop.create_future()
            timer = self._loop.call_later(seconds, self._end_wait)
            await done
            timer.cancel()

    def _end_wait(self) -> None:
        if self._all_done is not None and not self._all_done.done():
            self._all_done.set_result(None)

    def _begin(self, work: Work) -> None:
        self.running += 1
        if self._idle:
            self._idle.pop().set_result(work)
        else:
            task = self._loop.create_task(self._serve(work))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _serve(self, work: Work | None) -> None:
        while work is not None:
            try:
                await work()
            finally:
                self.running -= 1
                if not self.running:
                    self._end_wait()
            if self._closing or len(self._idle) >= _MAX_IDLE:
                return
            work, waiting = None, self._loop.create_future()
            self._idle.append(waiting)
            work = await waiting

    async def finish(self, seconds: float) -> None:
        """Wait at most that long for the work that has begun."""
        self._closing = True
        self.begin_held()
        while self._idle:
            self._idle.pop().set_result(None)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
