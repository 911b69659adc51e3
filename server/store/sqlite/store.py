"""The store's interface, on SQLite."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Awaitable, Sequence
from contextlib import suppress
from typing import Self

from belote_hub.server.store.contents import Copyable, Item, finite
from belote_hub.server.store.interface import (
    Corrupt,
    Entry,
    Follower,
    Head,
    Ranked,
    Timeouts,
    Unavailable,
)
from belote_hub.server.store.sqlite import keys as key_rows
from belote_hub.server.store.sqlite import logs as log_rows
from belote_hub.server.store.sqlite import sets, upkeep
from belote_hub.server.store.sqlite.calls import Calls
from belote_hub.server.store.sqlite.process import explain

SWEEP_EVERY = 30.0


class SqliteStore(Copyable):
    def __init__(self, calls: Calls, timeouts: Timeouts) -> None:
        self._calls = calls
        self._timeouts = timeouts
        self._run = calls.run
        self._sweeper = asyncio.create_task(self._keep_sweeping())

    @classmethod
    async def open(
        cls, location: str, timeouts: Timeouts, *, exclusive: bool, create: bool
    ) -> Self:
        return cls(
            await Calls.open(location, timeouts, exclusive=exclusive, create=create), timeouts
        )

    def append(
        self, log: str, entry: Entry, *, ttl: float | None = None, trim: bool = False
    ) -> Awaitable[bool]:
        if ttl is None and not entry.after:
            raise ValueError("A new log needs a time to live")
        # A plain tuple goes down the pipe several times faster than a named one.
        return self._run(log_rows.append, log, tuple(entry), ttl, trim, writes=True)

    async def read(self, log: str, first: int = 1) -> tuple[list[Entry], Head]:
        return await self._run(log_rows.read, log, first)

    async def heads(self, logs: Sequence[str]) -> list[Head]:
        return await self._run(log_rows.heads, tuple(logs))

    async def swap_note(self, log: str, old: bytes, new: bytes, *, ttl: float) -> bytes | None:
        return await self._run(log_rows.swap_note, log, old, new, ttl, writes=True)

    # A file has one hub, so a log has no other follower to tell, and nobody else to hear.

    async def announce(self, log: str, news: bytes) -> None:
        pass

    async def follow(self, log: str, follower: Follower) -> None:
        pass

    def unfollow(self, log: str) -> None:
        pass

    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        return await self._run(key_rows.get_many, tuple(keys))

    async def put(self, key: str, value: bytes, *, ttl: float | None = None) -> None:
        await self._run(key_rows.put, key, value, ttl, writes=True)

    async def swap(
        self, key: str, old: bytes | None, new: bytes | None, *, ttl: float | None = None
    ) -> bool:
        return await self._run(key_rows.swap, key, old, new, ttl, writes=True)

    async def delete(self, key: str) -> None:
        await self._run(key_rows.put, key, None, None, writes=True)

    async def set_score(
        self, name: str, member: str, score: float, *, ttl: float | None = None
    ) -> None:
        await self._run(sets.set_scores, name, [Ranked(member, finite(score))], ttl, writes=True)

    async def add_score_once(
        self,
        name: str,
        member: str,
        amount: float,
        *,
        once: str,
        remember: float,
        start: float = 0,
        ttl: float | None = None,
    ) -> bool:
        first = Ranked(member, finite(start))
        return await self._run(
            sets.add_once, name, first, finite(amount), once, remember, ttl, writes=True
        )

    async def remove_member(self, name: str, member: str) -> None:
        await self._run(sets.remove, name, member, writes=True)

    async def page(self, name: str, start: int, count: int) -> list[Ranked]:
        return await self._run(sets.page, name, start, count)

    async def place(self, name: str, member: str) -> tuple[int, float] | None:
        return await self._run(sets.place, name, member)

    async def size(self, name: str) -> int:
        return await self._run(sets.size, name)

    async def dump(self) -> AsyncGenerator[Sequence[Item], None]:
        batches = upkeep.dump(self._calls.path, self._timeouts.sqlite_stall)
        try:
            while batch := await asyncio.to_thread(lambda: next(batches, None)):
                yield batch
        except sqlite3.Error as error:
            raise explain(error) from None

    async def load(self, items: Sequence[Item]) -> None:
        await self._run(upkeep.load, items, writes=True)

    async def sweep(self) -> None:
        """Free what has expired. Reads never wait for this: they skip expired rows themselves."""
        while await self._run(upkeep.sweep, writes=True):
            pass

    async def close(self) -> None:
        self._sweeper.cancel()
        await self._calls.close()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_EVERY)
            with suppress(Unavailable, Corrupt):
                await self.sweep()
