"""The virtual clock: time stands still until the test moves it, while sockets and stores are real.

It takes over `time.monotonic`, and so the event loop's timers, and the wall clock. So hubs, clients
and SQLite's expiry all follow it. Other processes do not.
"""

import asyncio
import heapq
import inspect
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import wraps
from time import monotonic
from unittest.mock import patch

from belote_hub.server.store.interface import Store
from belote_hub.server.store.redis.store import RedisStore
from belote_hub.server.store.sqlite.store import SqliteStore
from support.waiting import real_timeout

BRIEF = 0.1
"""Timers this short are polls and pauses for breath. They run in real time, so nothing hangs."""

_AGE_KEYS = """for _, key in ipairs(redis.call('KEYS', '*')) do
    local left = redis.call('PTTL', key)
    if left >= 0 then redis.call('PEXPIRE', key, string.format('%d', left - ARGV[1])) end
end"""


class VirtualClock:
    """`with VirtualClock() as clock`, inside a running loop. It starts on a Wednesday at noon."""

    def __init__(self, moment="2030-05-15 12:00", loop=None):
        self.redis_clients = []
        """The keys of these servers age when the clock is moved, as well as in real time."""
        self._loop = loop or asyncio.get_running_loop()
        self._time, self._running_since = self._first_time(), None
        self._real_timers, self._store_calls, self._waiting_for_rest = [], 0, []
        self.set(moment)

    def now(self):
        """Milliseconds since 1970, as a hub counts them."""
        return self._wall_ns() // 1_000_000

    def set(self, moment):
        """Steps the wall clock alone, to an ISO date in UTC. No timer fires."""
        self._wall_start = int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())
        self._set_at = self._loop_time()

    async def advance(self, seconds):
        """Lives through this time: each timer fires in turn, and what it starts comes to rest."""
        end = self._loop_time() + seconds
        while True:
            await self.rest()
            timers = (timer.when() for timer in self._loop._scheduled if not timer.cancelled())
            if (moment := min(timers, default=end + 1)) > end:
                break
            self._move(moment - self._loop_time())
        await self.skip(end - self._loop_time())

    async def skip(self, seconds):
        """Leaps over hours or days. To a hub it is as if its process had been stopped that long."""
        await self.rest()
        self._move(seconds)
        await self.rest()

    async def rest(self):
        """Returns when no task, socket or store call has work left. Bots' processes may have."""
        self._waiting_for_rest.append(rested := self._loop.create_future())
        async with real_timeout():
            await rested

    def run(self):
        """From now on time also passes by itself, as a browser or another process needs."""
        if self._running_since is None:
            self._running_since = monotonic()

    @contextmanager
    def running(self):
        """Lets time pass by itself for a while, as it must for a store call to time out."""
        self.run()
        try:
            yield
        finally:
            self._time, self._running_since = self._loop_time(), None

    def __enter__(self):
        loop = self._loop
        self._real_call_at, self._real_select = loop.call_at, loop._selector.select
        replaced = [
            (loop, "call_at", self._call_at),
            (loop, "call_later_in_real_time", self._call_later_in_real_time),
            (loop, "_clock_resolution", 1e-6),  # After a skip of months, floats are coarser.
            (loop._selector, "select", self._select),
            (time, "monotonic", self._loop_time),
            (time, "time", lambda: self._wall_ns() / 1e9),
            (time, "time_ns", self._wall_ns),
        ]
        for store in (RedisStore, SqliteStore):
            for name in Store.__abstractmethods__:
                replaced.append((store, name, self._counted(getattr(store, name))))
        self._patches = ExitStack()
        for target, name, value in replaced:
            self._patches.enter_context(patch.object(target, name, value, create=True))
        return self

    def __exit__(self, *_):
        ahead = self._loop_time() - monotonic()
        self._patches.close()
        for timer in self._loop._scheduled:
            timer._when -= ahead
        for timer in self._real_timers:
            timer._scheduled = True
            heapq.heappush(self._loop._scheduled, timer)

    def _first_time(self):
        return self._loop.time()

    def _loop_time(self):
        since = self._running_since
        return self._time + (0 if since is None else monotonic() - since)

    def _wall_ns(self):
        return self._wall_start * 10**9 + round((self._loop_time() - self._set_at) * 1e6) * 1000

    def _move(self, seconds):
        if seconds > 0:
            self._time += seconds
            for client in self.redis_clients:
                client.eval(_AGE_KEYS, 0, round(1000 * seconds))

    def _call_at(self, when, callback, *arguments, context=None):
        if 0 < (delay := when - self._loop_time()) <= BRIEF + 1e-6:
            return self._call_later_in_real_time(delay, callback, *arguments, context=context)
        return self._real_call_at(when, callback, *arguments, context=context)

    def _call_later_in_real_time(self, delay, callback, *arguments, context=None):
        when = monotonic() + delay
        timer = asyncio.TimerHandle(when, callback, arguments, self._loop, context)
        heapq.heappush(self._real_timers, timer)
        return timer

    def _select(self, timeout):
        """The loop's one wait. A `timeout` of 0 means that it has work ready."""
        timers = self._real_timers
        if timeout != 0 and self._waiting_for_rest and not self._store_calls:
            if not (events := self._real_select(0) or self._published()):
                while self._waiting_for_rest:
                    if not (rested := self._waiting_for_rest.pop()).done():
                        rested.set_result(None)
            return events
        waits = [max(0, timers[0].when() - monotonic())] if timers else []
        if timeout == 0 or (timeout and self._running_since is not None):
            waits.append(timeout)
        events = self._real_select(min(waits, default=None))
        while timers and (timers[0].cancelled() or timers[0].when() <= monotonic()):
            self._loop._ready.append(heapq.heappop(timers))
        return events

    def _published(self):
        """Redis may answer a publisher before it writes to the subscribers."""
        for client in self.redis_clients:
            client.ping()
        return self._real_select(0)

    def _counted(self, method):
        def ended(_=None):
            self._store_calls -= 1

        @wraps(method)
        async def through(*arguments, **options):
            self._store_calls += 1
            try:
                return await method(*arguments, **options)
            finally:
                ended()

        @wraps(method)
        def call(*arguments, **options):
            if asyncio.isfuture(result := method(*arguments, **options)):
                self._store_calls += 1
                result.add_done_callback(ended)
            return result

        return through if inspect.iscoroutinefunction(method) else call


class SimulatedClock(VirtualClock):
    """For a world with no sockets or threads: whenever all tasks wait, the next timer is due."""

    def _first_time(self):
        return 0.0

    def _call_at(self, when, callback, *arguments, context=None):
        return self._real_call_at(when, callback, *arguments, context=context)

    def _select(self, timeout):
        assert timeout is not None, "Every task waits, and no timer is left"
        self._time += timeout
        return []
