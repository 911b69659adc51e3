"""The released programs, library and hub, with a Coinche table in the public list."""

import asyncio
import subprocess
import sys

import pytest
import redis

from belote_hub.client import Client, HubError
from belote_hub.rules import Options
from belote_hub.rules.options import PRESETS
from belote_hub.server.table import ranking
from released.release import PROGRAMS, run
from support.waiting import eventually
from support.wire import seat_table

COINCHE = PRESETS["coinche"]


async def open_tables(connect, hub):
    """A public Coinche table and a public classic one, once the hub lists both."""
    rooms = []
    for options in COINCHE, Options():
        host = await connect(hub, rules=2)
        made = await host.ok("create", options=options.to_dict(), settings={"visibility": "public"})
        rooms.append(made["room"])

    async def both_are_listed():
        return set(rooms) <= set(await listed(host))

    await eventually(both_are_listed)
    return rooms


async def listed(wire):
    return [listing["room"] for listing in (await wire.ok("list"))["rooms"]]


@pytest.fixture
async def hub(start_hub, sqlite_url):
    return await start_hub(sqlite_url)


@pytest.mark.parametrize("library", ["released", "today's"])
async def test_a_released_program_is_kept_from_the_table(hub, connect, released_code, library):
    coinche, classic = await open_tables(connect, hub)
    async with Client(hub.url) as waiting:
        # To a program that knows four options, this would look like the game that it asks for.
        await waiting.quick(Options(variant="coinche", target=2000, undertrump=False))
        env = released_code if library == "released" else None
        printed = await run(PROGRAMS / "beside_coinche.py", hub.url, coinche, env=env)
    assert printed.splitlines() == [
        f"listed: {classic}",
        "peek unsupported True",
        "join unsupported True",
        "watch unsupported True",
        "quick: target declarations tie undertrump",
    ]


async def test_the_released_examples_play_on_and_are_refused_the_table_in_a_sentence(hub, connect):
    coinche, _ = await open_tables(connect, hub)
    printed = await run(PROGRAMS / "released/play_a_game.py", f"127.0.0.1:{hub.port}")
    assert printed.endswith("Deals: verified\n")

    command = sys.executable, PROGRAMS / "released/seat_a_bot.py", f"{hub.http_url}/#room={coinche}"
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    [sentence] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Coinche" in sentence and "upgrade" in sentence


async def test_todays_library_gives_a_released_hub_only_what_it_knows(old_hub):
    async with Client(old_hub.url, rules=2) as client:
        table = await client.create(Options(target=500, tie="made"))
        await client.configure(Options(target=700))
        assert table.options == Options(target=700)
        for request in client.configure, client.solo, client.quick:
            with pytest.raises(HubError, match="This hub plays only classic Belote") as refusal:
                await request(COINCHE)
            assert refusal.value.code == "unsupported"
        assert client.table is table


async def test_a_released_hub_lists_no_such_table_and_leaves_such_a_profile_alone(
    old_hub, new_hub, redis_url, connect, monkeypatch
):
    short = Options.preset("contree", target=1)
    monkeypatch.setattr(ranking, "PRESETS", PRESETS | {"contree": short})
    new = await new_hub(redis_url)
    coinche, classic = await open_tables(connect, new)
    visitor = await connect(old_hub)

    async def the_classic_one_is_listed():
        return classic in await listed(visitor)

    await eventually(the_classic_one_is_listed)
    assert coinche not in await listed(visitor)

    players = [await connect(new, rules=2) for _ in range(4)]
    await seat_table(players, options=short.to_dict())
    await asyncio.gather(*(player.play(lambda legal: legal[-1]) for player in players))
    rated = players[0]
    await rated.until(lambda: rated.state["fairness"]["secret"])
    profile = await rated.ok("profile")
    assert profile["rating_coinche"] is not None

    with redis.from_url(redis_url) as keys:
        stored = keys.get(key := f"belote:key:guest:{rated.player}")
        wire = await connect(old_hub, hello=False)
        assert await wire.error("hello", token=rated.token, name="Renamed") == "unavailable"
        assert stored is not None and keys.get(key) == stored
    again = await connect(new, token=rated.token, rules=2)
    assert await again.ok("profile") == profile
