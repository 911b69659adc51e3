"""This hub's heartbeat, which also tells whether the store is well and which hubs are alive.

A seat's claim names a hub, and a hub renews one lease for all its seats. So staying online costs
one write a second for each hub, not one for each player. A killed hub's lease simply runs out.
"""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress

from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.leases import OwnLease, read_leases
from belote_hub.server.live.tasks import Tasks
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
        """No part of the store takes a write. A cluster that has lost one shard is not down."""
        self.healthy_since = monotonic()
        """Since when the store has not been `down`, nor this hub stopped. Monotonic."""
        self.failed_at = -math.inf
        """When a lease last could not be written or read, as on a lost shard. Monotonic."""
        self._store, self._timings, self._now = store, timings, now
        self._observe_latency, self._observe_lag = observe_latency, observe_lag
        self._patience = 1000 * _MISSED_BEATS * timings.heartbeat
        self._lease = OwnLease(self.hub_id, store, timings)
        self._subscribers: list[Callable[[], None]] = []
        self._last_beat = monotonic(), now()
        self._alive: dict[str, bool] = {}
        self._in_doubt_until: dict[str, float] = {}
        self._needed: dict[object, set[str]] = {}
        self._just_looked_up: set[str] = set()
        self._tasks = Tasks()
        self._beat: asyncio.Task[bool] | None = None
        self._reading: asyncio.Task[None] | None = None

    def subscribe(self, on_change: Callable[[], None]) -> None:
        """It is called when the store comes back, or a hub dies or returns."""
        self._subscribers.append(on_change)

    @property
    def failed_lately(self) -> bool:
        """Some part of the store is out of reach, or was a moment ago."""
        return monotonic() - self.failed_at < self._patience

    def is_alive(self, hub: str) -> bool:
        """Whether a hub's lease holds. An unknown hub counts as alive until the next beat."""
        return hub == self.hub_id or self._alive.setdefault(hub, True)

    def is_in_doubt(self, hub: str) -> bool:
        """Its lease is out of reach, or was a moment ago, so it may be serving nobody."""
        return monotonic() < self._in_doubt_until.get(hub, -math.inf)

    async def look_up(self, hubs: Collection[str]) -> None:
        """Read the leases of unknown hubs. It never fails, and does not wait for a lost shard."""
        self._just_looked_up.update(hubs)
        if unknown := [hub for hub in hubs if hub != self.hub_id and hub not in self._alive]:
            await asyncio.wait(
                [self._tasks.spawn(self._meet(unknown))], timeout=self._timings.retry
            )

    def follow_only(self, user: object, hubs: set[str]) -> None:
        """Stop reading the leases of hubs that neither this user nor any other still needs."""
        self._needed[user] = hubs
        # Keep the hubs that were just looked up: their log may still be loading, and not in `hubs`.
        kept, self._just_looked_up = self._just_looked_up.union(*self._needed.values()), set()
        self._alive = {hub: alive for hub, alive in self._alive.items() if hub in kept}
        self._in_doubt_until = {h: at for h, at in self._in_doubt_until.items() if h in kept}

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
        await self._tasks.close()
        await self._lease.give_up()

    async def _beat_once(self) -> bool:
        loop = asyncio.get_running_loop()
        began = loop.time()
        try:
            await self._lease.renew()
        except Unavailable as error:
            if not self.down:
                log.error("The store is unavailable: %s", error)
            self.down, self.failed_at = True, monotonic()
            return False
        self._observe_latency(loop.time() - began)
        if self._lease.on_spares:
            self._note_partial_failure()
        recovered = self._is_out_of_touch()
        self._last_beat = monotonic(), self._now()
        if recovered:
            log.warning("The hub and its store are in touch again")
            self.down, self.healthy_since = False, monotonic()
            self._tell_subscribers()
        if self._alive and (self._reading is None or self._reading.done()):
            self._reading = self._tasks.spawn(self._read_known_hubs())
        return True

    def _is_out_of_touch(self) -> bool:
        # A long gap between beats means that this process was stopped, which is an outage too.
        # While a machine sleeps, only its wall clock runs.
        gap = max(monotonic() - self._last_beat[0], self._now() - self._last_beat[1])
        return self.down or gap > self._patience

    def _note_partial_failure(self) -> None:
        if not self.failed_lately:
            log.warning("A part of the store is slow or out of reach: its rooms have to wait")
        self.failed_at = monotonic()

    # An outage lets leases run out. So after one, the other hubs get time to renew theirs.

    async def _meet(self, hubs: list[str]) -> None:
        leases = await read_leases(self._store, hubs)
        self._take_in(leases, too_soon=self.failed_lately)

    async def _read_known_hubs(self) -> None:
        leases = await read_leases(self._store, list(self._alive))
        just_back = monotonic() - self.healthy_since < self._patience
        self._take_in(leases, too_soon=just_back or self._is_out_of_touch())

    def _take_in(self, leases: dict[str, bool | None], *, too_soon: bool) -> None:
        """`too_soon` says that a missing lease shows nothing yet."""
        changed = False
        for hub, alive in leases.items():
            if alive is None:
                self._note_partial_failure()
                self._in_doubt_until[hub] = math.inf
            elif self._in_doubt_until.get(hub) == math.inf:
                self._in_doubt_until[hub] = monotonic() + self._patience
            if not alive and (too_soon or self.is_in_doubt(hub)):
                alive = self._alive.get(hub, True)
            changed |= self._alive.get(hub, alive) != alive
            self._alive[hub] = bool(alive)
        if changed:
            self._tell_subscribers()

    def _tell_subscribers(self) -> None:
        for on_change in self._subscribers:
            on_change()
