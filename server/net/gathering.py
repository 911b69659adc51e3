"""A busy hub serves requests in rounds, so that they are read, stored and answered together.

A move that comes alone wakes the hub twice and the store once, each time on cold caches. Those of
a round share these costs. This is the only place where the event loop is blocked on purpose.
"""

import asyncio
from time import perf_counter, sleep

from belote_hub.server.hub.workers import Workers
from belote_hub.server.net.outbox import Outbox

_LOOK_EVERY = 0.5
BUSY = 150
"""Clients that have asked something since the last look. With fewer, a round gathers too little.

Clients are counted and not requests, since a few programs that play flat out would only be slowed.
"""


async def gather_requests(workers: Workers, outbox: Outbox, window: float) -> None:
    while True:
        workers.holding = workers.count_clients() >= BUSY
        if workers.holding:
            for _ in range(round(_LOOK_EVERY / window)):
                await _round(workers, outbox, window)
        else:
            workers.begin_held()
            await asyncio.sleep(_LOOK_EVERY)


async def _round(workers: Workers, outbox: Outbox, window: float) -> None:
    """It lasts one window. The loop rests for what is left once all are answered, and not before.

    So a request waits for one window at most, however often it must ask the store.
    """
    ends = perf_counter() + window
    workers.begin_held()
    if not workers.running:
        await asyncio.sleep(window)
        return
    await workers.wait(window)
    while outbox.is_writing and perf_counter() < ends:  # noqa: ASYNC110
        await asyncio.sleep(0)
    if not workers.running and (left := ends - perf_counter()) > 0:
        sleep(left)  # noqa: ASYNC251
    # The loop reads what has come in. asyncio's own does so only after this task's next step.
    await asyncio.sleep(0)
    await asyncio.sleep(0)
