"""Slow work whose answer is stored, done by one hub while the others watch its progress."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.store.interface import Store, Unavailable

Progress: TypeAlias = Callable[[int], None]

_POLL = 0.25
_LEASE = 8.0
"""Seconds after its hub's death at which another takes the work over."""
_STEPS_DONE = ValueFormat("work", int)


async def compute_once(
    store: Store,
    key: str,
    work: Callable[[Progress], Awaitable[bytes]],
    *,
    ttl: float,
    progress: Progress = lambda done: None,
) -> bytes:
    lease, told = f"busy:{key}", None
    while True:
        value, busy = await store.get_many([key, lease])
        if value is not None:
            return value
        if busy is not None:
            if (done := _STEPS_DONE.unpack(busy)) != told:
                progress(told := done)
            await asyncio.sleep(_POLL)
        elif await store.swap(lease, None, _STEPS_DONE.pack(0), ttl=_LEASE):
            try:
                # Another hub may have finished between our look and our lease.
                if await store.get(key) is None:
                    await store.swap(key, None, await _work(store, lease, work, progress), ttl=ttl)
            finally:
                with suppress(Unavailable):
                    await store.delete(lease)


async def _work(
    store: Store, lease: str, work: Callable[[Progress], Awaitable[bytes]], progress: Progress
) -> bytes:
    done = 0

    def note(count: int) -> None:
        nonlocal done
        progress(done := count)

    # Renew the lease on a timer, not after each step: a step may wait long behind live games.
    task = asyncio.ensure_future(work(note))
    try:
        while not (await asyncio.wait([task], timeout=4 * _POLL))[0]:
            with suppress(Unavailable):
                await store.put(lease, _STEPS_DONE.pack(done), ttl=_LEASE)
        return task.result()
    finally:
        task.cancel()
