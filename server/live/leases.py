"""The keys by which hubs show each other that they are alive.

A hub has one lease. In a cluster that key lies on one shard, so while the hub cannot write it, it
writes spares that lie on the others. The first release neither writes nor reads spares.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from belote_hub.server.store.interface import Store, Unavailable
from belote_hub.server.timings import Timings


def lease_key(hub: str) -> str:
    return f"hub:{hub}"


def spare_keys(hub: str) -> list[str]:
    """Keys that end in these four digits hash to the four quarters of a cluster's slots."""
    return [f"hub:{hub}:{digit}" for digit in "0123"]


class OwnLease:
    def __init__(self, hub: str, store: Store, timings: Timings) -> None:
        self.on_spares = False
        """The last renewal could not write the lease itself in time."""
        self._hub, self._store, self._timings = hub, store, timings
        self._writes: set[asyncio.Task[Unavailable | None]] = set()
        self._has_spares = False

    async def renew(self) -> None:
        """Returns as soon as the lease or a spare is written. Raises `Unavailable` if none is."""
        lease = self._write(lease_key(self._hub))
        # A silent shard takes a whole timeout to fail, and the other shards' clocks wait for us.
        await asyncio.wait([lease], timeout=self._timings.retry)
        self.on_spares = not lease.done() or lease.result() is not None
        if not self.on_spares:
            return
        self._has_spares = True
        for write in asyncio.as_completed([lease, *map(self._write, spare_keys(self._hub))]):
            if await write is None:
                return
        raise Unavailable(str(lease.result()))

    async def give_up(self) -> None:
        async def delete(key: str) -> None:
            with suppress(Unavailable):
                await self._store.delete(key)

        await asyncio.gather(*self._writes)
        spares = spare_keys(self._hub) if self._has_spares else []
        await asyncio.gather(*map(delete, [lease_key(self._hub), *spares]))

    def _write(self, key: str) -> asyncio.Task[Unavailable | None]:
        async def put() -> Unavailable | None:
            try:
                await self._store.put(key, b"1", ttl=self._timings.lease)
            except Unavailable as error:
                return error
            return None

        self._writes.add(task := asyncio.create_task(put()))
        task.add_done_callback(self._writes.discard)
        return task


async def read_leases(store: Store, hubs: Sequence[str]) -> dict[str, bool | None]:
    """Whether each hub is alive. None if its lease cannot be read and it has no spare."""
    leases = await _values(store, list(map(lease_key, hubs))) or [None] * len(hubs)
    missing = [hub for hub, lease in zip(hubs, leases, strict=True) if lease is None]
    found = await asyncio.gather(*(_read_with_spares(store, hub) for hub in missing))
    return dict.fromkeys(hubs, True) | dict(zip(missing, found, strict=True))


async def _read_with_spares(store: Store, hub: str) -> bool | None:
    # One call for each key, because a call fails if any of its keys is on a lost shard.
    keys = [lease_key(hub), *spare_keys(hub)]
    answers = await asyncio.gather(*(_values(store, [key]) for key in keys))
    if any(answer and answer[0] is not None for answer in answers):
        return True
    return None if answers[0] is None else False


async def _values(store: Store, keys: list[str]) -> list[bytes | None] | None:
    try:
        return await store.get_many(keys)
    except Unavailable:
        return None
