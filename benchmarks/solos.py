"""A crowd of default solo games at a person's pace on a hub with default flags, and one Daily."""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from time import perf_counter
from typing import get_args

from websockets.asyncio.client import connect

from belote_hub.bots import make_bot
from belote_hub.client import Table
from belote_hub.client.fold import apply_events
from belote_hub.protocol.base import Frame
from belote_hub.server.thinking.jobs import Strength
from benchmarks.experts import metric
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures
from benchmarks.rig.hubs import ADDRESS
from benchmarks.rig.processes import Cores, free_port, python, spawn

_PER_ADDRESS = 150
"""A hub takes 200 connections from one address, so the crowd comes from several on loopback."""
_IN_TIME = 3.0


@dataclass(slots=True)
class Tally:
    began: Counter[str] = field(default_factory=Counter)
    """Games, by whether they began ranked or not, or by why they were refused."""
    waits: list[float] = field(default_factory=list)
    """For each bot's move, the seconds from its turn to it, the hub's own pauses included."""


async def person(url: str, number: int, kind: str, think: float, tally: Tally) -> None:
    """Plays as `basic` would, game after game, until cancelled."""
    bot, rng, source = make_bot("basic"), random.Random(number), 1 + number // _PER_ADDRESS
    async with (
        connect(url, local_addr=(f"127.0.0.{source}", 0), proxy=None) as socket,
        asyncio.TaskGroup() as group,
    ):

        async def send(after: float, **request: object) -> None:
            await asyncio.sleep(after)
            await socket.send(json.dumps(request))

        await send(0, type="hello")
        await send(0, type=kind, id="begin")
        state: Frame = {}
        answered, turn_began = None, 0.0
        async for data in socket:
            frame = json.loads(data)
            if frame["type"] == "error":
                tally.began[f"refused: {frame['code']}"] += 1
            elif frame["type"] == "snapshot":
                state = frame
                tally.began["ranked" if state["ranked"] else "unranked"] += 1
            elif frame["type"] == "events":
                apply_events(state, frame)
                for event in frame["events"]:
                    if event["event"] in ("bid", "card") and event["seat"] != state["seat"]:
                        tally.waits.append(perf_counter() - turn_began)
                    elif event["event"] == "turn":
                        turn_began = perf_counter()
                    elif event["event"] == "score" and event["awaiting"]:
                        group.create_task(send(think, type="ready", deal=event["number"]))
                    elif event["event"] == "game_over":
                        group.create_task(send(think, type="solo"))
                table = Table(state)
                if table.legal and (view := table.view) and answered != (table.room, table.turn):
                    answered, move = (table.room, table.turn), bot.choose(view, rng)
                    group.create_task(send(think, type="move", turn=table.turn, move=move))


def _report(name: str, tally: Tally) -> Figures:
    in_time = sum(wait <= _IN_TIME for wait in tally.waits) / len(tally.waits)
    p99 = statistics.quantiles(tally.waits, n=100, method="inclusive")[-1]
    print(
        f"{name}: {dict(tally.began)}. Of {len(tally.waits):,} bot moves {in_time:.2%} came within"
        f" {_IN_TIME:.0f} s: p99 {p99:.2f} s, worst {max(tally.waits):.2f} s"
    )
    return {"began": dict(tally.began), "moves": len(tally.waits), "in_time": in_time}


async def measure(options: argparse.Namespace, cores: Cores) -> Figures:
    port, solos, daily = free_port(), Tally(), Tally()
    with tempfile.TemporaryDirectory() as folder:
        command = python("belote_hub.cli.main", "serve", "--port", 0, "--metrics-port", port)
        command += ["--store", f"sqlite:///{folder}/hub.db"]
        async with spawn(command, f"{cores.server},{cores.load}") as hub:
            url = await hub.expect(ADDRESS)
            await hub.settle()
            people = []
            async with asyncio.TaskGroup() as group:
                for number in range(options.games):
                    people.append(
                        group.create_task(person(url, number, "solo", options.think, solos))
                    )
                    await asyncio.sleep(options.arrival / options.games)
                await asyncio.sleep(options.seconds / 2)
                people.append(group.create_task(person(url, 0, "daily", options.think, daily)))
                await asyncio.sleep(options.seconds / 2)
                for each in people:
                    each.cancel()
            made = {
                strength: metric(port, f'bot_decisions_total{{strength="{strength}"}}')
                for strength in get_args(Strength)
            }
    shares = {strength: count / sum(made.values()) for strength, count in made.items()}
    print("Decisions:", ", ".join(f"{name} {share:.1%}" for name, share in shares.items()))
    return {"solos": _report("Solo", solos), "daily": _report("Daily", daily), "strengths": shares}


if __name__ == "__main__":
    parser = figures.parser_for("solos", __doc__)
    add = parser.add_argument
    add("--games", type=int, default=300)
    add("--seconds", type=float, default=300, help="of play, once all have begun")
    add("--arrival", type=float, default=3, help="the seconds over which they begin")
    add("--think", type=float, default=2, help="a person's seconds for a move")
    figures.run("solos", parser.parse_args(), measure)
