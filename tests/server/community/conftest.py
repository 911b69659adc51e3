import pytest

from belote_hub.server.timings import Timings
from support.community import played_game, use_quick_experts


@pytest.fixture(autouse=True)
def on_the_virtual_clock(clock):
    """As an automatic fixture it comes first, before any store or hub."""


@pytest.fixture
def quick_experts(monkeypatch):
    use_quick_experts(monkeypatch)


@pytest.fixture
def start(start_hub, clock):
    """Starts hubs whose Dailies are short and which sweep only when told."""

    async def start_one(url, target=1, **settings):
        hub = await start_hub(url, **{"timings": Timings(check=10**9), **settings})
        hub.store, hub.community = hub.hub.services.store, hub.hub.services.community
        hub.sweeper, hub.profiles = hub.hub.sweeper, hub.hub.profiles
        hub.community.days.target = target
        return hub

    return start_one


@pytest.fixture
async def hub(start, store_url):
    return await start(store_url)


@pytest.fixture
async def one_hub(start, sqlite_url):
    """For what does not depend on the store."""
    return await start(sqlite_url)


@pytest.fixture(scope="session")
def game():
    """A finished game to 1000."""
    return played_game()
