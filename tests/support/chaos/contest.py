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

from belote_hub.client import Client
from belote_hub.rules import replay
from support.hub_process import HubProcess
from support.redis_server import RedisServer


@dataclass(frozen=True, kw_only=True)
class Plan:
    pairs: int = 64
    rounds: int = 4
    deals: int = 12
    gap: float = 3.0
    """The most seconds between a hub's restart and the next kill."""
    seed: int = 0


@dataclass
class Report:
    rounds: list
    """The contest's state for each round."""
    games: dict
    """Each game, replayed from its record, by its id."""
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
            [hub] = [hub for hub in self._hubs if hub.url == boss._channel.address.url]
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

        def guest():
            urls = rng.sample([hub.url for hub in hubs], 2)
            return stack.enter_async_context(Client(urls, timeout=30))

        boss, players = await guest(), [await guest() for _ in range(2 * plan.pairs)]
        code = await boss.create_contest("Chaos", {"deals": plan.deals}, rounds=plan.rounds)
        for one, other in zip(players[::2], players[1::2], strict=True):
            await other.enter_contest((await one.enter_contest(code))["link"])

        def choose(view):
            return rng.choice(view.legal)

        async def organise():
            for round in range(1, plan.rounds + 1):
                await killer.during_draw(boss, round)
                await boss.wait_for_contest(lambda state: state["phase"] != "playing")

        killer = Killer(hubs, rng, plan.gap)
        evening = asyncio.gather(organise(), *(each.play_contest(choose) for each in players))
        stack.callback(evening.cancel)
        await killer.now_and_then(until=evening)
        await evening

        rounds = [await boss.contest(round=round) for round in range(1, plan.rounds + 1)]
        ids = [table["game"] for state in rounds for table in state["tables"]]
        games = {game: replay((await boss.game(game))["record"]) for game in ids}
        with redis.client() as client:
            rooms = len(client.keys("belote:log:{room:*"))
        tracebacks = sum(hub.output.count("Traceback") for hub in hubs)
    return Report(rounds, games, rooms, killer.kills, tracebacks, time.monotonic() - began)


def findings(report):
    """What is wrong. The standings are worked out here from the records, by the docs' rules."""
    points, wins, against, found = Counter(), Counter(), Counter(), []
    shown = report.rounds[-1]["standings"]
    for state in report.rounds:
        totals, drawn = [], [state["bye"]] if state["bye"] else []
        for table in state["tables"]:
            game = report.games[table["game"]]
            if not game.over or game.stopped:
                found.append(f"the game {table['game']} was not played to its end")
            for team, entrant in enumerate(table["entrants"]):
                points[entrant] += game.totals[team]
                against[entrant] += game.totals[1 - team]
                wins[entrant] += 0.5 if game.winner is None else game.winner == team
            totals += game.totals
            drawn += table["entrants"]
        if bye := state["bye"]:
            mean = int(sum(totals) / len(totals) + 0.5)
            points[bye], against[bye], wins[bye] = (
                points[bye] + mean,
                against[bye] + mean,
                wins[bye] + 1,
            )
        if sorted(drawn) != sorted(row["entrant"] for row in shown):
            found.append(f"round {state['round']} does not have each pair once")
    keys = [(-points[e], -wins[e], against[e]) for e in (row["entrant"] for row in shown)]
    if keys != [(-row["points"], -row["wins"], row["conceded"]) for row in shown]:
        found.append("the standings' figures are not those of the records")
    if keys != sorted(keys):
        found.append("the standings are out of order")
    if report.rooms != len(report.games):
        found.append(f"{report.rooms} rooms were made for {len(report.games)} games")
    if report.tracebacks:
        found.append("a hub logged a traceback")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/chaos contest", description=__doc__)
    for name in ("pairs", "rounds", "deals", "seed"):
        default = getattr(Plan, name)
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    report = asyncio.run(run(Plan(**vars(parser.parse_args()))))
    moves = sum(len(deal.moves) for game in report.games.values() for deal in game.deals)
    print(f"seconds: {report.seconds:.0f}\ngames: {len(report.games)}\nmoves: {moves}")
    print(f"hubs killed: {dict(report.kills)}\nfindings: {findings(report) or 'none'}")
    sys.exit(bool(findings(report)))
