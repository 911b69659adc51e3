"""Play a contest over two hubs on Redis while they are killed, and check it against its games."""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial

from belote_hub.rules.options import PRESETS
from belote_hub.server.store.opening import open_store
from support.chaos.chat import Transcript, check_chat
from support.chaos.club import Club, Results, check_standings
from support.hub_process import HubProcess
from support.redis_server import RedisServer


@dataclass(frozen=True, kw_only=True)
class Plan:
    game: str = "coinche"
    pairs: int = 64
    rounds: int = 4
    deals: int = 12
    gap: float = 3.0
    """The most seconds between a hub's restart and the next kill."""
    seed: int = 0


@dataclass
class Report:
    results: Results
    chat: Transcript
    rooms: int
    kills: Counter
    tracebacks: int
    seconds: float


class Killer:
    """Kills one hub at a time: now and then, and whenever the organiser asks for a draw."""

    def __init__(self, hubs, rng, gap):
        self.kills, self._hubs, self._rng, self._gap = Counter(), hubs, rng, gap
        self._busy = asyncio.Lock()

    async def _kill(self, hub, why):
        await asyncio.to_thread(hub.kill)
        self.kills[why] += 1
        await asyncio.to_thread(hub.start)

    async def now_and_then(self, until):
        while not until.done():
            await asyncio.wait([until], timeout=self._rng.uniform(0, self._gap))
            async with self._busy:
                if not until.done():
                    await self._kill(self._rng.choice(self._hubs), "in play")

    async def during_draw(self, boss, round):
        async with self._busy:
            [hub] = [hub for hub in self._hubs if hub.url == boss.hub]
            drawing = asyncio.create_task(boss.draw_round(round))
            await asyncio.sleep(self._rng.uniform(0, 0.15))
            await self._kill(hub, "after the draw" if drawing.done() else "during the draw")
        await drawing


async def run(plan):
    rng, began = random.Random(plan.seed), time.monotonic()
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisServer(stack.enter_context(tempfile.TemporaryDirectory())))
        hubs = [stack.push(HubProcess(redis.url)) for _ in range(2)]
        await asyncio.gather(*(asyncio.to_thread(hub.start) for hub in hubs))

        club = Club([hub.url for hub in hubs], rng, plan.pairs, timeout=30)
        stack.push_async_callback(club.close)
        await club.open(plan.game, plan.rounds, plan.deals)

        killer = Killer(hubs, rng, plan.gap)
        evening = asyncio.create_task(club.play(partial(killer.during_draw, club.boss)))
        stack.callback(evening.cancel)
        await killer.now_and_then(until=evening)
        await evening
        assert not club.failures, club.failures

        store = await open_store(redis.url)
        stack.push_async_callback(store.close)
        results, chat = await club.results(store), await club.transcript()
        with redis.client() as client:
            rooms = len(client.keys("belote:log:{room:*"))
        tracebacks = sum(hub.output.count("Traceback") for hub in hubs)
    return Report(results, chat, rooms, killer.kills, tracebacks, time.monotonic() - began)


def findings(report):
    found, games = check_standings(report.results), report.results.games
    found += [finding.detail for finding in check_chat(report.chat)]
    found += [f"the game {game} has no result" for game in report.results.unrecorded]
    if report.rooms != len(games):
        found.append(f"{report.rooms} rooms were made for {len(games)} games")
    if report.tracebacks:
        found.append("a hub logged a traceback")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/chaos contest", description=__doc__)
    for name in ("pairs", "rounds", "deals", "seed"):
        default = getattr(Plan, name)
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    parser.add_argument("--game", choices=PRESETS, default=Plan.game, help=f"default {Plan.game}")
    report = asyncio.run(run(Plan(**vars(parser.parse_args()))))
    games = report.results.games
    moves = sum(len(deal.moves) for game in games.values() for deal in game.deals)
    print(f"seconds: {report.seconds:.0f}\ngames: {len(games)}\nmoves: {moves}")
    print(f"lines of chat: {len(report.chat.lines)}")
    print(f"hubs killed: {dict(report.kills)}\nfindings: {findings(report) or 'none'}")
    sys.exit(bool(findings(report)))
