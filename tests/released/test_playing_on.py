"""What the release left unfinished is played to its end, and its proof holds."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from belote_hub.bots import levels
from belote_hub.rules import replay
from belote_hub.server.client import Client
from released import transcripts


@pytest.fixture
async def guests(contents):
    """Connects the fixture's people: `await guests(hub, "ana", "ben")`."""
    async with AsyncExitStack() as stack:

        async def connect(hub, *names):
            tokens = [contents["guests"][name]["token"] for name in names]
            clients = [Client(hub.url, token=token, timeout=60) for token in tokens]
            return [await stack.enter_async_context(client) for client in clients]

        yield connect


@pytest.fixture
def finish(belote):
    """Plays to the end. The record must give the score that each saw, and prove its deals."""

    async def play(clients):
        tables = await asyncio.gather(*(c.play(lambda view: view.legal[-1]) for c in clients))
        record = await clients[0].record()
        game = replay(record)
        assert game.winner is not None
        assert {table.sheet for table in tables} == {game.scores}
        assert (await belote("verify", input=json.dumps(record))).exit_code == 0

    return play


async def test_the_unfinished_game(open_fixture, store_url, contents, guests, finish):
    four = await guests(await open_fixture(store_url), "ana", "ben", "cleo", "dan")
    for client in four:
        await client.join(contents["rooms"]["unfinished"])
    await finish(four)
    assert [len((await client.profile())["ratings"]) for client in four] == [2] * 4


@pytest.mark.parametrize(("room", "host"), [("private", "eva"), ("public", "fay")])
async def test_a_waiting_room(room, host, open_fixture, store_url, contents, guests, finish):
    players = await guests(await open_fixture(store_url), host, "jan")
    for client in players:
        await client.join(contents["rooms"][room])
    await players[0].start("basic")
    await asyncio.gather(finish(players), *stand_ins(players[0]))
    assert await players[1].verify()


def stand_ins(host):
    """For whoever holds a seat and has not come back."""
    return [host.stand_in(seat["seat"]) for seat in host.table.seats if not seat["online"]]


async def test_the_quick_play_table(open_fixture, store_url, contents, guests, finish):
    four = await guests(await open_fixture(store_url), "gus", "hal", "ivo", "dan")
    tables = [await client.quick({"target": 100}) for client in four]
    assert [(t.room, t.seat) for t in tables] == [(contents["rooms"]["quick"], n) for n in range(4)]
    await finish(four)


async def test_the_open_daily_outlives_a_change_of_bots_and_is_proved_when_it_closes(
    open_fixture, new_hub, store_url, contents, guests, belote, fixed_bots, monkeypatch
):
    monkeypatch.setattr(levels, "VERSION", levels.VERSION + 1)
    hub = await open_fixture(store_url)
    async with transcripts.party_at(hub.url, "msgpack") as party:
        await transcripts.replay("daily", party)
    await hub.stop()
    [stranger] = await guests(await new_hub(store_url, hours=24), "eva")
    for name in ("closed daily", "finished daily", "daily in play"):
        record = (await stranger.game(contents["games"][name]))["record"]
        assert (await belote("verify", input=json.dumps(record))).exit_code == 0
