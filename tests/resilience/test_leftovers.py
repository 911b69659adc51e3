"""What a room holds is bounded while it lives, and is all given back when it ends."""

import asyncio
import gc
import weakref
from itertools import cycle

import pytest

from belote_hub.server.live.scheduler import Scheduler
from belote_hub.server.table.log import CHECKPOINT_EVERY
from belote_hub.server.timings import Timings
from support.waiting import eventually
from support.wire import seat_table

pytestmark = pytest.mark.usefixtures("clock")


def room_timers():
    timers = (timer for timer in asyncio.get_running_loop()._scheduled if not timer.cancelled())
    return [t for t in timers if isinstance(getattr(t._callback, "__self__", None), Scheduler)]


async def test_an_abandoned_room_leaves_no_task_timer_subscription_or_key(
    clock, redis, start_hub, connect
):
    timings = Timings(private_life=600, public_life=600, public_game_life=600)
    hubs = [await start_hub(redis.url, timings=timings, pace=1) for _ in range(2)]
    idle_tasks = [len(hub.hub.services.tasks) for hub in hubs]
    people = [await connect(hubs[number % 2]) for number in range(5)]
    room = await seat_table(people[:4], visibility="public")
    await people[4].ok("watch", room=room)
    rooms = [weakref.ref(live) for hub in hubs for live in hub.hub.rooms]
    await eventually(lambda: len(room_timers()) == 2)

    for person in people:
        await person.cut()
    await clock.advance(2)

    await eventually(lambda: not any(len(hub.hub.rooms) for hub in hubs))
    assert not room_timers()
    await eventually(lambda: [len(hub.hub.services.tasks) for hub in hubs] == idle_tasks)
    await eventually(lambda: gc.collect() >= 0 and not any(live() for live in rooms))
    with redis.client(decode_responses=True) as client:
        await eventually(lambda: not client.execute_command("PUBSUB SHARDCHANNELS", f"*{room}*"))
        lives = {key: client.ttl(key) for key in client.keys(f"*{room}*")}
        assert set(lives) == {f"belote:{kind}:{{room:{room}}}" for kind in ("log", "note")}
        assert all(0 < life <= 600 for life in lives.values())
        assert not client.exists("belote:set:{lobby}")
        for_ever = {key for key in client.scan_iter() if client.ttl(key) == -1}
        assert for_ever == {"belote:format", "belote:set:{pending}"}


async def test_no_stream_of_requests_grows_a_room(shared_redis, redis_url, start_hub, connect):
    hub = await start_hub(redis_url)
    host = await connect(hub)
    room = await seat_table([host], start=False)
    log, note = (f"belote:{kind}:{{room:{room}}}" for kind in ("log", "note"))
    sizes = []

    with shared_redis.client() as client:
        for number, seat in zip(range(70), cycle([1, 2, 3])):
            stranger = await connect(hub, name=f"Stranger {number}")
            await stranger.ok("join", room=room, seat=seat)
            await stranger.ok("join", room=room, seat=seat % 3 + 1)
            await host.ok("configure", options={"target": 100 + number})
            await host.ok("remove", player=stranger.player)
            await stranger.cut()
            largest = len(client.xrevrange(log, count=1)[0][1][b"data"])
            sizes.append((client.xlen(log), largest, client.strlen(note)))

    assert host.state["seq"] > 2 * CHECKPOINT_EVERY
    entries, entry_bytes, note_bytes = map(max, zip(*sizes, strict=True))
    assert entries <= CHECKPOINT_EVERY and entry_bytes < 2000 and note_bytes < 300
