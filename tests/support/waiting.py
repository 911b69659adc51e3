"""Waiting for a condition. The limits are in real time, and are met only by a test that fails."""

import asyncio
import inspect
from contextlib import asynccontextmanager, suppress
from time import monotonic, sleep  # Named now, before a virtual clock can take them over.

from redis import RedisError

from belote_hub.server.store.interface import Unavailable

PATIENCE = 90
_POLL = 0.01


@asynccontextmanager
async def real_timeout(seconds=PATIENCE):
    """As `asyncio.timeout`, but a virtual clock neither holds it back nor brings it on."""
    loop = asyncio.get_running_loop()
    call_later = getattr(loop, "call_later_in_real_time", loop.call_later)
    async with asyncio.timeout(None) as timeout:
        timer = call_later(seconds, lambda: timeout.reschedule(loop.time()))
        try:
            yield
        finally:
            timer.cancel()


async def eventually(condition, timeout=PATIENCE):
    """Calls `condition`, which may be async, until it gives something true.

    A store that is unavailable counts as not yet.
    """
    async with real_timeout(timeout):
        while True:
            with suppress(Unavailable):
                found = condition()
                if found := await found if inspect.isawaitable(found) else found:
                    return found
            await asyncio.sleep(_POLL)


def wait_until(condition, what, timeout=PATIENCE):
    """As `eventually`, outside the event loop. A Redis error counts as not yet."""
    deadline = monotonic() + timeout
    while True:
        with suppress(RedisError):
            if found := condition():
                return found
        if monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        sleep(_POLL)
