"""The chaos run: real hubs, a real Redis and real clients, and then the checker."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass

from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.opening import open_store
from support.chaos.chat import Transcript, check_chat
from support.chaos.checker import Evidence, check
from support.chaos.club import Club, Results, check_standings
from support.chaos.faults import Faults
from support.chaos.finding import Finding
from support.chaos.tables import Party
from support.hub_process import BELOTE, HubProcess
from support.redis_cluster import RedisCluster
from support.redis_server import RedisServer

_DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
_MOST_ROUNDS, _FAULTS_IN_A_ROUND = 10, 15


@dataclass(frozen=True, kw_only=True)
class Plan:
    tables: int = 100
    faults: int = 200
    target: int = 1000
    pairs: int = 7
    """In a Coinche contest that goes on beside those tables. With 0 there is none."""
    deals: int = 3
    """In each of its rounds."""
    gap: float = 1.0
    """Seconds between faults, on average, if their victims are free."""
    longest: float = 10.0
    """Seconds that a hub may stay paused. This is longer than its lease."""
    patience: float = 600.0
    """Seconds for the games to end, once the faults have."""
    cluster: bool = False
    replicas: int = 0
    """The store's option of that name. With it, no acknowledged move may be taken back."""
    seed: int = 0


@dataclass
class Report:
    evidence: list[Evidence]
    chats: list[Transcript]
    contest: Results | None
    findings: list[Finding]
    lost_to_failover: list[Finding]
    """What docs/stores.md allows: only what a lost primary held and its replica did not."""
    faults: Counter
    playing_at_last_fault: int
    clients: int
    reconnections: int
    seconds: float


async def _hold_contest(club, rounds, progress):
    async def draw(round):
        # The rounds are spread over the run, so that the contest meets every kind of fault.
        while progress() < (round - 1) / rounds:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await club.boss.draw_round(round)

    await club.play(draw)


async def _evidence(store, party, tails):
    for room in party.rooms:
        entries, _ = await store.read(log_name(room))
        testimonies = [c.testimonies[room] for c in party.clients if room in c.testimonies]
        yield Evidence(room, entries, testimonies, tails)


async def run(plan, command=BELOTE):
    rng, began = random.Random(plan.seed), time.monotonic()
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        redis = (RedisCluster if plan.cluster else RedisServer)(folder, *_DURABLE)
        stack.enter_context(redis)
        url = f"{redis.url}?replicas={plan.replicas}" if plan.replicas else redis.url
        hubs = [HubProcess(url, "--pace", 0.02, command=command) for _ in range(3)]
        for hub in hubs:
            stack.push(hub)
        await asyncio.gather(*(asyncio.to_thread(hub.start) for hub in hubs))

        def progress():
            return faults.done.total() / plan.faults if plan.faults else 1

        urls, tables, parties = [hub.url for hub in hubs], [], []
        faults = Faults(rng, hubs, redis, parties, plan)
        for number in range(plan.tables):
            tables.append(Party(number, urls, random.Random(rng.random()), plan.target, progress))
            stack.push_async_callback(tables[-1].close)
        for first in range(0, plan.tables, 10):
            await asyncio.gather(*(t.sit_down(plan.patience) for t in tables[first : first + 10]))
        parties += tables
        playing, club = [table.play() for table in tables], None
        if plan.pairs:
            club = Club(
                urls, random.Random(rng.random()), plan.pairs, timeout=5, think=plan.gap / 3
            )
            stack.push_async_callback(club.close)
            rounds = min(_MOST_ROUNDS, 1 + plan.faults // _FAULTS_IN_A_ROUND)
            await club.open("coinche", rounds, plan.deals)
            parties.append(club)
            playing.append(_hold_contest(club, rounds, progress))

        games = asyncio.gather(*playing)
        stack.callback(games.cancel)
        await faults.inflict(plan.faults, plan.gap)
        in_play = sum(table.playing for table in tables)
        store = await open_store(redis.url)
        stack.push_async_callback(store.close)
        findings, chats, contest = [], [], None
        try:
            await asyncio.wait_for(games, plan.patience)
        except TimeoutError:
            findings.append(Finding("unfinished", "", "a client never saw its game or contest end"))
        else:
            chats = await asyncio.gather(*(p.transcript() for p in parties if not p.failures))
            contest = await club.results(store) if club and not club.failures else None

        tails = faults.lost_tails
        evidence = [each for party in parties async for each in _evidence(store, party, tails)]
        outputs = [hub.output for hub in hubs]

    findings += [Finding("error", p.log, failure) for p in parties for failure in p.failures]
    findings += [finding for table in evidence for finding in check(table)]
    findings += [finding for chat in chats for finding in check_chat(chat, tails)]
    if contest:
        findings += [Finding("standings", club.log, wrong) for wrong in check_standings(contest)]
        for game in contest.unrecorded:
            excused = any(f"result:{game}" in tail.keys for tail in tails)
            findings.append(Finding("result lost", club.log, game, excused))
    findings += [
        Finding("error", "", output[output.index("Traceback") - 200 :][:3000])
        for output in outputs
        if "Traceback" in output
    ]
    clients = [client for party in parties for client in party.clients]
    return Report(
        evidence,
        chats,
        contest,
        findings=[finding for finding in findings if not finding.excused],
        lost_to_failover=[finding for finding in findings if finding.excused],
        faults=faults.done,
        playing_at_last_fault=in_play,
        clients=len(clients),
        reconnections=sum(client.connections - 1 for client in clients),
        seconds=time.monotonic() - began,
    )
