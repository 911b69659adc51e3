"""What goes wrong. A fault returns once its victim is well again; several may overlap."""

import asyncio
import logging
import math
import time
from collections import Counter
from itertools import cycle

from support.chaos.tails import Contents, LostTail
from support.waiting import wait_until

log = logging.getLogger(__name__)

_TAIL = 1.5
"""Seconds for which a doomed primary's replica hears nothing."""
_SOON, _NEVER = 1000, 600_000
"""Milliseconds after which the cluster takes a silent primary for dead."""


class Faults:
    def __init__(self, rng, hubs, redis, parties, plan):
        """Each party has its `clients`, and the name of its `log`."""
        self.done, self.lost_tails, self._pauses = Counter(), [], []
        self._replicated = bool(plan.replicas)
        self._rng, self._redis, self._parties, self._longest = rng, redis, parties, plan.longest
        self._well, self._store_is_well = list(hubs), True
        self._of_hubs = [self.kill_hub, self.pause_hub, self.drain_hub]
        self._of_store = [self.kill_redis, self.pause_redis, self.restart_redis]
        if plan.cluster:
            self._of_store = [self.migrate_slots, self.lose_primary]
            redis.set_node_timeout(_NEVER)

    async def inflict(self, count, gap):
        kinds = [*self._of_store, *self._of_hubs, self.cut_sockets]
        more = [*kinds, *self._of_hubs, self.cut_sockets]
        self._rng.shuffle(more)
        async with asyncio.TaskGroup() as group:
            for _, fault in zip(range(count), cycle(kinds + more)):
                await asyncio.sleep(self._rng.uniform(0, 2 * gap))
                while not self._is_possible(fault):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                group.create_task(self._inflict(fault))
                await asyncio.sleep(0)

    def _is_possible(self, fault):
        if fault in self._of_hubs:
            return len(self._well) > 1
        return self._store_is_well or fault not in self._of_store

    async def _inflict(self, fault):
        if fault in self._of_hubs:
            hub = self._well.pop(self._rng.randrange(len(self._well)))
            await fault(hub)
            self._well.append(hub)
        elif fault in self._of_store:
            self._store_is_well = False
            await fault()
            self._store_is_well = True
        else:
            fault()
        self.done[fault.__name__] += 1
        log.info("Fault %d is over: %s", self.done.total(), fault.__name__)

    async def _start(self, hub):
        """As a supervisor would: a hub refuses to start while its store is down."""
        for attempts_left in reversed(range(20)):
            try:
                return await asyncio.to_thread(hub.start)
            except AssertionError:
                if not attempts_left:
                    raise
        return None

    async def kill_hub(self, hub):
        await asyncio.to_thread(hub.kill)
        await self._start(hub)

    async def drain_hub(self, hub):
        assert await asyncio.to_thread(hub.stop) == 0, hub.output
        await self._start(hub)

    async def pause_hub(self, hub):
        began = time.monotonic()
        hub.pause()
        await asyncio.sleep(self._rng.uniform(0.5, self._longest))
        hub.resume()
        self._pauses.append((hub.url, began, time.monotonic()))

    async def pause_redis(self):
        self._redis.pause()
        await asyncio.sleep(self._rng.uniform(0.5, self._longest / 3 + 1))
        self._redis.resume()

    async def kill_redis(self):
        await asyncio.to_thread(self._redis.kill)
        await asyncio.sleep(self._rng.uniform(0, 1))
        await asyncio.to_thread(self._redis.start)

    async def restart_redis(self):
        await asyncio.to_thread(self._redis.stop)
        await asyncio.to_thread(self._redis.start)

    def cut_sockets(self):
        clients = [client for party in self._parties for client in party.clients]
        for client in self._rng.sample(clients, math.ceil(len(clients) / 4)):
            client.cut()

    def _slots(self):
        return {party.log: self._redis.slot_of(party.log) for party in self._parties}

    async def migrate_slots(self):
        def migrate(slots):
            for slot in slots:
                for _ in self._redis.migration(slot):
                    time.sleep(0.1)
            self._redis.wait_until_healthy()

        slots = sorted(set(self._slots().values()))
        await asyncio.to_thread(migrate, self._rng.sample(slots, min(5, len(slots))))

    async def lose_primary(self):
        await asyncio.to_thread(self._lose_primary, self._rng.choice(self._parties).log)

    def _lose_primary(self, name):
        cluster = self._redis
        primary = cluster.owner(cluster.slot_of(name))
        replica = cluster.replica_of(primary)
        tail = LostTail(time.monotonic(), pauses=self._pauses, replicated=self._replicated)
        self.lost_tails.append(tail)
        # On loopback a replica never lags, so keep it from its primary with a wrong password.
        replica.ask("CONFIG", "SET", "masterauth", "wrong")
        replica.ask("CLIENT", "KILL", "TYPE", "master")
        time.sleep(_TAIL)
        primary.ask("CLIENT", "PAUSE", _NEVER, "WRITE")
        held = Contents(primary)
        primary.kill()
        kept = Contents(replica)
        cluster.set_node_timeout(_SOON)
        replica.ask("CONFIG", "SET", "masterauth", "")
        wait_until(lambda: replica.is_primary, "the replica to take over")
        tail.promoted = time.monotonic()
        primary.start()
        tail.compare(held, kept)
        wait_until(lambda: not primary.is_primary, "the old primary to become a replica")
        cluster.wait_until_healthy()
        cluster.set_node_timeout(_NEVER)
