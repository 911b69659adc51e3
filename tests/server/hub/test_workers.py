import asyncio

import pytest

from belote_hub.server.hub import workers as module
from belote_hub.server.hub.workers import Workers
from support.waiting import eventually


class Requests:
    """Work that lasts until `go` is set."""

    def __init__(self):
        self.go, self.begun, self.ended = asyncio.Event(), [], []

    async def serve(self):
        self.begun.append(asyncio.current_task())
        await self.go.wait()
        self.ended.append(asyncio.current_task())


@pytest.fixture
async def workers():
    yield (workers := Workers())
    workers.cancel()


async def test_slow_work_holds_up_no_other_and_its_tasks_are_used_again(workers):
    first, second = Requests(), Requests()
    for requests in (first, second):
        for _ in range(3):
            workers.run(requests.serve)
        await eventually(lambda requests=requests: len(requests.begun) == 3)
        requests.go.set()
        await eventually(lambda requests=requests: len(requests.ended) == 3)
    assert len(set(first.begun)) == 3 and set(second.begun) == set(first.begun)


async def test_a_burst_leaves_only_some_tasks_behind(workers, monkeypatch):
    monkeypatch.setattr(module, "_MAX_IDLE", 2)
    requests = Requests()
    for _ in range(5):
        workers.run(requests.serve)
    requests.go.set()
    await eventually(lambda: len(requests.ended) == 5)
    assert sum(not task.done() for task in requests.ended) == 2


async def test_finishing_waits_for_work_and_leaves_no_task(workers):
    quick, slow = Requests(), Requests()
    workers.run(quick.serve)
    workers.run(slow.serve)
    quick.go.set()
    await eventually(lambda: quick.ended)
    finishing = asyncio.create_task(workers.finish(3600))
    await eventually(quick.ended[0].done)
    assert not finishing.done()
    slow.go.set()
    await finishing
    assert slow.ended[0].done()


async def test_work_that_outlasts_the_wait_can_be_cancelled(workers):
    stuck = Requests()
    workers.run(stuck.serve)
    await workers.finish(0.01)
    workers.cancel()
    await eventually(stuck.begun[0].cancelled)
    assert not stuck.ended
