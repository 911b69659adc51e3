"""The store is down, paused, full or locked, under a real hub."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from belote_hub.server.timings import Timings
from support.sqlite_jobs import on_its_connection
from support.waiting import eventually
from support.wire import make_moves, seat_table, whose_turn


async def health(hub):
    reader, writer = await asyncio.open_connection("127.0.0.1", hub.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: hub\r\n\r\n")
    response = await reader.read()
    writer.close()
    return int(response.split()[1]), response.partition(b"\r\n\r\n")[2].decode()


async def health_becomes(clock, hub, *wanted):
    async def is_so():
        await clock.advance(0.5)
        return await health(hub) == wanted

    await eventually(is_so)


@asynccontextmanager
async def redis_down(redis, path):
    redis.kill()
    yield
    await asyncio.to_thread(redis.start)


@asynccontextmanager
async def redis_paused(redis, path):
    redis.pause()
    yield
    redis.resume()


@asynccontextmanager
async def redis_full(redis, path):
    with redis.client() as client:
        client.config_set("maxmemory", 1)
        yield
        client.config_set("maxmemory", 0)


@asynccontextmanager
async def sqlite_locked(redis, path):
    with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def sqlite_full(hub):
    """SQLite's own limit on a file's size gives the same error as a full disk."""
    await on_its_connection(hub.hub.services.store, "PRAGMA max_page_count = 1")
    yield
    await on_its_connection(hub.hub.services.store, "PRAGMA max_page_count = 1000000")


@pytest.mark.real_timeouts
@pytest.mark.parametrize("outage", [redis_down, redis_paused, redis_full, sqlite_locked])
async def test_an_outage_costs_no_connection_and_no_turn(
    clock, outage, redis, tmp_path, start_hub, connect
):
    path = tmp_path / "hub.db"
    url = f"sqlite:///{path}" if outage is sqlite_locked else redis.url
    hub = await start_hub(url)
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players, clock=60, target=1)
    mover = await whose_turn(players)
    turn = dict(mover.my_turn)
    assert await health(hub) == (200, "ok\n")

    async with outage(redis, path):
        with clock.running():
            await eventually(lambda: not hub.hub.healthy)
            assert await health(hub) == (503, "the store is unavailable\n")
            await clock.skip(100)  # The outage outlasts the turn's clock.
            refused = await asyncio.gather(
                mover.error("move", turn=turn["number"], move="pass"),
                *(player.error("create") for player in players if player is not mover),
            )
        assert refused == ["unavailable"] * 4
        await mover.ok("ping")

    await health_becomes(clock, hub, 200, "ok\n")
    await clock.advance(2)
    for player in players:
        await player.until(lambda p=player: p.state["turn"]["deadline"] >= turn["deadline"] + 1e5)
        assert player.state["turn"]["number"] == turn["number"]
    await asyncio.gather(*(player.play() for player in players))
    assert not any("auto" in event for event in mover.events())


async def test_a_full_sqlite_file_refuses_moves_and_loses_none(
    clock, sqlite_url, start_hub, connect
):
    hub = await start_hub(sqlite_url)
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players, target=1000)

    async with sqlite_full(hub):
        for _ in range(200):  # Until the pages that the file already has are used up.
            mover = await whose_turn(players)
            turn = mover.my_turn
            reply = await mover.ask("move", turn=turn["number"], move=turn["legal"][-1])
            if reply["type"] == "error":
                break
            await mover.until(lambda mover=mover, turn=turn: mover.state["turn"] is not turn)
        assert reply.get("code") == "unavailable"

    await health_becomes(clock, hub, 200, "ok\n")
    await make_moves(players, 5)
    latecomer = await connect(hub)
    await latecomer.ok("watch", room=room)
    await mover.until(lambda: mover.state["seq"] == latecomer.state["seq"])
    assert latecomer.state["deal"] == mover.state["deal"]


async def test_hubs_hear_each_other_again_after_redis_restarts(clock, redis, start_hub, connect):
    # With no periodic check, only a subscription can carry a move to the other hub.
    timings = Timings(check=3600)
    hubs = [await start_hub(redis.url, timings=timings) for _ in range(2)]
    players = [await connect(hubs[seat % 2]) for seat in range(4)]
    room = await seat_table(players, target=1)
    await make_moves(players, 3)

    await asyncio.to_thread(redis.stop)
    await asyncio.to_thread(redis.start)
    with redis.client() as client:
        channel = f"belote:log:{{room:{room}}}"
        with clock.running():
            await eventually(
                lambda: client.execute_command("PUBSUB SHARDNUMSUB", channel)[0][1] == 2
            )
        client.script_flush()
    for hub in hubs:
        await health_becomes(clock, hub, 200, "ok\n")
    await clock.advance(2)

    await asyncio.gather(*(player.play() for player in players))
    assert all(player.state["sheet"] == players[0].state["sheet"] for player in players)
