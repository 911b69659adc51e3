"""The logs of one kind that are live on this hub: loaded on first use, and freed when idle."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, islice, takewhile
from typing import Any, Generic, Protocol, TypeVar
from zlib import crc32

from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE, ReplicatedLog
from belote_hub.server.live.note import unpack_note
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import Unavailable

_UNSHARED_CHECKS = 5
"""A log that only this hub has an audience for is checked this many times less often."""
_BATCH = 100


class Registered(Protocol):
    """A log with its listeners, such as a room."""

    code: str
    log: ReplicatedLog[Any, Any]
    keeper: PresenceKeeper[Any]

    def renew_soon(self) -> None:
        """Called every `Timings.renew`, for whatever would expire while it is in use."""


L = TypeVar("L", bound=Registered)


class Registry(Generic[L]):
    def __init__(
        self, runtime: Runtime, log_name: Callable[[str], str], make: Callable[[str], L]
    ) -> None:
        """Both functions take a code."""
        self._runtime, self._log_name, self._make = runtime, log_name, make
        self._live: dict[str, L] = {}
        self._freed_at: dict[str, int] = {}
        """The freed logs whose notes are yet to be checked, oldest first."""

    def __len__(self) -> int:
        return len(self._live)

    def __iter__(self) -> Iterator[L]:
        return iter(list(self._live.values()))

    def open(self, code: str) -> L:
        """Lock its log at once: it is freed when the last hold on it is released."""
        if (live := self._live.get(code)) is None:
            live = self._live[code] = self._make(code)
        return live

    def free(self, live: L) -> None:
        code = live.code
        if self._live.get(code) is live:
            del self._live[code]
            live.log.close()
            if live.keeper.has_written:
                self._freed_at.pop(code, None)
                self._freed_at[code] = monotonic()

    async def run(self) -> None:
        """A publish can be lost, so compare quiet logs with the store now and then."""
        timings = self._runtime.timings
        rounds_to_renew = max(1, round(timings.renew / timings.check))
        for round_number in count():
            await asyncio.sleep(timings.check)
            await self._check_all(round_number % rounds_to_renew, rounds_to_renew)
            with suppress(Unavailable):
                await self._close_stray_claims()

    async def _check_all(self, group: int, groups: int) -> None:
        """Only one group of logs is renewed in each round, so that they do not all come at once."""
        loaded = [live for live in self if live.log.head]
        hubs = {hub for live in loaded for hub in live.keeper.note.hubs}
        self._runtime.heartbeat.follow_only(self, hubs)
        for first in range(0, len(loaded), _BATCH):
            batch = loaded[first : first + _BATCH]
            renewing = [live for live in batch if crc32(live.code.encode()) % groups == group]
            await self._compare([x.log for x in batch if x in renewing or self._is_quiet(x)])
            for live in renewing:
                if live.log.head:
                    live.renew_soon()
            await asyncio.sleep(0)

    def _is_quiet(self, live: L) -> bool:
        check = self._runtime.timings.check
        # If the wall clock was set back, one early check puts `confirmed_at` right.
        quiet = abs(self._runtime.now() - live.log.confirmed_at) / 1000
        if live.log.doubtful or quiet >= _UNSHARED_CHECKS * check:
            return True
        return quiet >= check / 2 and (live.keeper.shared or self._runtime.heartbeat.failed_lately)

    async def _compare(self, logs: list[ReplicatedLog[Any, Any]]) -> None:
        if not logs or self._runtime.heartbeat.down:
            return
        try:
            heads = await self._runtime.store.heads([log.name for log in logs])
        except Unavailable:
            # One lost shard fails the whole call. Each log must find out whether it lies there.
            for log in logs:
                log.catch_up_soon()
        else:
            for log, head in zip(logs, heads, strict=True):
                log.compare(head)

    async def _close_stray_claims(self) -> None:
        """A lost tail or a late write can reopen our claims in a log that we have freed.

        No other hub may close them, and their players would look online for as long as we live.
        """
        runtime, freed_at = self._runtime, self._freed_at
        before = monotonic() - 1000 * runtime.timings.renew
        while due := list(islice(takewhile(lambda c: freed_at[c] <= before, freed_at), _BATCH)):
            heads = await runtime.store.heads(list(map(self._log_name, due)))
            for code, head in zip(due, heads, strict=True):
                if (
                    code not in self._live
                    and runtime.heartbeat.hub_id in unpack_note(head.note).hubs
                ):
                    live = self.open(code)
                    with suppress(*CANNOT_SERVE):
                        async with live.log.lock() as writer:
                            await writer.refresh()
                            await live.keeper.update(writer)
                if freed_at[code] <= before:
                    del freed_at[code]
