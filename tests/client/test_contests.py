import asyncio
import sys
from contextlib import AsyncExitStack
from subprocess import PIPE

import pytest

from belote_hub.client import Client, HubError
from belote_hub.rules import Options
from belote_hub.server.timings import Timings
from support.hosting import ROOT

PROMPT = Timings(bulletin_gap=0.1)


@pytest.fixture
async def guests(start_hub, sqlite_url):
    hub = await start_hub(sqlite_url, timings=PROMPT)
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Client(hub.url, name=name)) for name in "ABCDE"]


async def test_a_contest_is_organised_and_played_through_lost_connections(guests):
    boss, *players = guests
    ana, ben, cleo, dan = players
    options = Options.preset("contree", deals=1)
    code = await boss.create_contest("Friday", options, rounds=3, break_=600)
    entry = await ana.enter_contest(boss.contest_link)
    assert (await ben.enter_contest(entry["link"]))["entrant"] == entry["entrant"]
    alone = [
        (await each.enter_contest(code.lower(), alone=True))["entrant"] for each in (cleo, dan)
    ]
    await boss.pair(*alone)
    await boss.edit_entrant(alone[0], title="Aces")
    await boss.post_notice("Welcome")

    playing = asyncio.gather(*(each.play_contest(lambda view: view.legal[-1]) for each in players))
    for round in 1, 2:
        for each in guests:
            each._channel.drop()
        await boss.draw_round(round)
        await boss.wait_for_contest(lambda state: state["phase"] == "between")
    await boss.correct(1, 1, (5000, 0))
    await boss.correct(1, 1, None)
    await boss.configure_contest(rounds=2)
    state = await boss.contest()
    for final in await playing:
        assert [row["points"] for row in final["standings"]] == [
            row["points"] for row in state["standings"]
        ]
    totals = [sum((await boss.contest(round=round))["tables"][0]["totals"]) for round in (1, 2)]
    assert sum(row["points"] for row in state["standings"]) == sum(totals) > 0
    assert [each["phase"] for each in await dan.contests()] == ["over"]


async def test_mistakes_are_named(guests):
    boss, ana, *_ = guests
    with pytest.raises(ValueError, match="follows none"):
        await boss.draw_round(1)
    with pytest.raises(HubError, match="No contest"):
        await ana.enter_contest("ZZZZZZ")
    await boss.create_contest("Friday", Options.preset("coinche"))
    assert (await boss.contest())["options"]["deals"] == 12
    with pytest.raises(TypeError, match="clock"):
        await boss.configure_contest(clock=10)


async def test_the_example_runs(start_hub, sqlite_url):
    hub, script = await start_hub(sqlite_url, timings=PROMPT), ROOT / "examples/run_a_contest.py"
    example = await asyncio.create_subprocess_exec(sys.executable, script, hub.url, stdout=PIPE)
    output, _ = await example.communicate()
    assert [line.split()[0] for line in output.decode().splitlines()] == ["1", "2", "3", "4"]
