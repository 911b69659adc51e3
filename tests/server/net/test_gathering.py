"""A busy hub serves requests in rounds, and a quiet one at once."""

import asyncio
from functools import partial

import pytest

from belote_hub.cli.loadtest.crowd import Crowd
from belote_hub.server.hub.workers import Workers
from belote_hub.server.net import gathering
from belote_hub.server.net.outbox import Outbox
from support.waiting import eventually


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    await workers.finish(0)
    workers.cancel()


@pytest.fixture
async def gather(workers, monkeypatch):
    """Starts gathering once that many clients have asked. Each rest notes if a request ran."""
    rests, tasks = [], []
    monkeypatch.setattr(gathering, "sleep", lambda _: rests.append(not workers.running))

    async def gather(clients):
        for work in [partial(asyncio.sleep, 0) for _ in range(clients)] * 3:
            workers.run(work)
        tasks.append(asyncio.create_task(gathering.gather_requests(workers, Outbox(), 0.1)))
        await asyncio.sleep(0)
        return rests

    yield gather
    tasks[0].cancel()


async def test_few_clients_are_never_held_however_much_they_ask(workers, gather):
    rests = await gather(gathering.BUSY - 1)
    await eventually(lambda: not workers.running)
    workers.run(asyncio.Event().wait)
    assert workers.running == 1
    assert rests == []


async def test_many_are_served_in_rounds_until_they_fall_quiet(workers, gather, monkeypatch):
    monkeypatch.setattr(gathering, "perf_counter", lambda: 0)
    rests = await gather(gathering.BUSY)
    await eventually(lambda: rests)
    assert all(rests)
    await eventually(lambda: not workers.holding)


async def test_a_slow_request_holds_up_no_other_and_sits_through_no_rest(workers, gather):
    workers.run(asyncio.Event().wait)
    rests, served = await gather(gathering.BUSY), asyncio.Queue()
    workers.run(partial(served.put, "quick"))
    assert workers.holding
    assert await served.get() == "quick"
    assert rests == []


async def test_tables_play_on_in_rounds(start_hub, redis_url, monkeypatch):
    monkeypatch.setattr(gathering, "BUSY", 0)
    server = await start_hub(redis_url)
    async with Crowd(server.url) as crowd:
        await crowd.seat(3)
        crowd.pace(0)
        await eventually(lambda: crowd.counts.moves > 60)
        assert server.hub.workers.holding
        assert not crowd.counts.errors
