from contextlib import AsyncExitStack

import pytest

from belote_hub.client import Client
from belote_hub.server.timings import Timings
from support.meddler import Meddler
from support.quick_coach import use_quick_coach


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    use_quick_coach(monkeypatch)


@pytest.fixture
def timings():
    """The end of a pause must not hide a missing `ready`."""
    return Timings(score_pause=1e6)


@pytest.fixture
async def hub(start_hub, sqlite_url, timings):
    """One store is enough: a client cannot tell them apart."""
    return await start_hub(sqlite_url, timings=timings)


@pytest.fixture
async def client(start_hub):
    """Connects clients, and closes them before the hubs stop: `await client(hub.url)`."""
    async with AsyncExitStack() as everything:
        yield lambda url, **options: everything.enter_async_context(Client(url, **options))


@pytest.fixture
async def meddler(hub):
    async with Meddler(hub) as proxy:
        yield proxy
