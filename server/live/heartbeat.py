"""This hub's heartbeat, which also tells whether the store is well and which hubs are alive.

A seat's claim names a hub, and a hub renews one lease for all its seats. So staying online costs
one write a second for each hub, not one for each player. A killed hub's lease simply runs out.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress

from belote_hub.server.live.clocks import monotonic
from belote_hub.server.store.interface import Store, Unavailable
from belote_hub.server.timings import Timings

log = logging.getLogger(__name__)

_MISSED_BEATS = 3


class Heartbeat:
    def __init__(
        self,
        store: Store,
        timings: Timings,
        now: Callable[[], int],
        observe_latency: Callable[[float], None],
        observe_lag: Callable[[float], None],
    ) -> None:
        self.hub_id = secrets.token_hex(6)
        self.down = False
        self.healthy_since = monotonic()
        """By the monotonic clock."""
        self._store, self._timings, self._now = store, timings, now
        self._observe_latency, self._observe_lag = observe_latency, observe_lag
        self._subscribers: list[Callable[[], None]] = []
        self._last_beat = monotonic(), now()
        self._alive: dict[str, bool] = {}
        self._needed: dict[object, set[str]] = {}
        self._just_looked_up: set[str] = set()
        self._beat: asyncio.Task[bool] | None = None

    def subscribe(self, on_change: Callable[[], None]) -> None:
        """It is called when the store comes back, or a hub dies or returns."""
        self._subscribers.append(on_change)

    def is_alive(self, hub: str) -> bool:
        """Whether a hub's lease holds. An unknown hub counts as alive until the next beat."""
        return hub == self.hub_id or self._alive.setdefault(hub, True)

    async def look_up(self, hubs: Collection[str]) -> None:
        self._just_looked_up.update(hubs)
        if unknown := [hub for hub in hubs if hub != self.hub_id and hub not in self._alive]:
            self._alive.update(await self._leases(unknown))

    def follow_only(self, user: object, hubs: set[str]) -> None:
        """Stop reading the leases of hubs that neither this user nor any other still needs."""
        self._needed[user] = hubs
        # Keep the hubs that were just looked up: their log may still be loading, and not in `hubs`.
        kept, self._just_looked_up = self._just_looked_up.union(*self._needed.values()), set()
        self._alive = {hub: alive for hub, alive in self._alive.items() if hub in kept}

    async def confirm(self) -> None:
        """Raises `Unavailable` unless the store takes a write now. Callers share one attempt."""
        if self._beat is None or self._beat.done():
            self._beat = asyncio.create_task(self._beat_once())
        if not await asyncio.shield(self._beat):
            raise Unavailable("the store is not answering")

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            wait = self._timings.retry if self.down else self._timings.heartbeat
            due = loop.time() + wait
            await asyncio.sleep(wait)
            self._observe_lag(max(0.0, loop.time() - due))
            with suppress(Unavailable):
                await self.confirm()

    async def stop(self) -> None:
        """Give up the lease, so that the other hubs need not wait for it to run out."""
        if self._beat is not None:
            await self._beat
        with suppress(Unavailable):
            await self._store.delete(f"hub:{self.hub_id}")

    async def _leases(self, hubs: list[str]) -> dict[str, bool]:
        leases = await self._store.get_many([f"hub:{hub}" for hub in hubs]) if hubs else []
        return {hub: lease is not None for hub, lease in zip(hubs, leases, strict=True)}

    async def _beat_once(self) -> bool:
        loop = asyncio.get_running_loop()
        began = loop.time()
        try:
            await self._store.put(f"hub:{self.hub_id}", b"1", ttl=self._timings.lease)
            self._observe_latency(loop.time() - began)
            leases = await self._leases(list(self._alive))
        except Unavailable as error:
            if not self.down:
                log.error("The store is unavailable: %s", error)
            self.down = True
            return False
        now, wall = monotonic(), self._now()
        patience = 1000 * _MISSED_BEATS * self._timings.heartbeat
        # A long gap between beats means that this process was stopped, which is an outage too.
        # While a machine sleeps, only its wall clock runs.
        gap = max(now - self._last_beat[0], wall - self._last_beat[1])
        recovered = self.down or gap > patience
        if recovered:
            log.warning("The hub and its store are in touch again")
            self.down, self.healthy_since = False, now
        self._last_beat = now, wall
        if now - self.healthy_since < patience:
            # An outage lets every lease run out. Give the others time to renew theirs.
            leases = {hub: alive for hub, alive in leases.items() if alive}
        changed = any(self._alive.get(hub) != alive for hub, alive in leases.items())
        self._alive.update(leases)
        if recovered or changed:
            for on_change in self._subscribers:
                on_change()
        return True
