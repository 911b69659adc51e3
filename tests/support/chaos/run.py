"""The chaos run: real hubs, a real Redis and real clients, and then the checker."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.opening import open_store
from support.chaos.checker import Evidence, Finding, check
from support.chaos.faults import Faults
from support.chaos.tables import Party
from support.hub_process import BELOTE, HubProcess
from support.redis_cluster import RedisCluster
from support.redis_server import RedisServer

_DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@dataclass(frozen=True, kw_only=True)
class Plan:
    tables: int = 100
    faults: int = 200
    target: int = 1000
    gap: float = 1.0
    """Seconds between faults, on average, if their victims are free."""
    longest: float = 10.0
    """Seconds that a hub may stay paused. This is longer than its lease."""
    patience: float = 600.0
    """Seconds for the games to end, once the faults have."""
    cluster: bool = False
    seed: int = 0


@dataclass
class Report:
    evidence: list[Evidence]
    findings: list[Finding]
    lost_to_failover: list[Finding]
    """What docs/stores.md allows: only on a lost primary, and only while its replica lagged."""
    faults: Counter
    playing_at_last_fault: int
    seconds: float


async def run(plan, command=BELOTE):
    rng, began = random.Random(plan.seed), time.monotonic()
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = (RedisCluster if plan.cluster else RedisServer)(folder, *_DURABLE)
        stack.enter_context(redis)
        hubs = [HubProcess(redis.url, "--pace", 0.02, command=command) for _ in range(3)]
        for hub in hubs:
            stack.push(hub)
        await asyncio.gather(*(asyncio.to_thread(hub.start) for hub in hubs))

        def progress():
            return faults.done.total() / plan.faults if plan.faults else 1

        urls, parties = [hub.url for hub in hubs], []
        faults = Faults(rng, hubs, redis, parties, clustered=plan.cluster, longest=plan.longest)
        for number in range(plan.tables):
            parties.append(Party(number, urls, random.Random(rng.random()), plan.target, progress))
            stack.push_async_callback(parties[-1].close)
        for first in range(0, plan.tables, 10):
            await asyncio.gather(*(p.sit_down(plan.patience) for p in parties[first : first + 10]))

        games = asyncio.gather(*(party.play() for party in parties))
        stack.callback(games.cancel)
        await faults.inflict(plan.faults, plan.gap)
        playing = sum(party.playing for party in parties)
        with suppress(TimeoutError):
            await asyncio.wait_for(games, plan.patience)

        store = await open_store(redis.url)
        stack.push_async_callback(store.close)
        evidence = []
        for party in parties:
            entries, _ = await store.read(log_name(party.room))
            testimonies = [client.testimony for client in party.clients]
            evidence.append(Evidence(party.room, entries, testimonies, party.failures))
        outputs = [hub.output for hub in hubs]

    findings = [finding for table in evidence for finding in check(table)]
    if games.done() and not games.cancelled() and games.exception():
        findings.append(Finding("unfinished", "", "a client never saw its game end"))
    findings += [
        Finding("error", "", output[output.index("Traceback") - 200 :][:3000])
        for output in outputs
        if "Traceback" in output
    ]
    allowed = {f for f in findings if any(tail.explains(f) for tail in faults.lost_tails)}
    findings = [finding for finding in findings if finding not in allowed]
    return Report(evidence, findings, list(allowed), faults.done, playing, time.monotonic() - began)
