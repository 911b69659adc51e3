"""Work that nobody awaits: kept alive, logged if it fails, and ended with the hub."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from belote_hub.server.store.interface import Unavailable

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        # The heartbeat reports an outage once, instead of every task that meets it.
        if error is not None and not isinstance(error, Unavailable):
            log.error("Background work failed", exc_info=error)

    async def close(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)
