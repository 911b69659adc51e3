import pytest

from belote_hub.server.table import ranking
from support.community import use_quick_experts
from support.console import Deployment


@pytest.fixture(autouse=True)
def on_the_virtual_clock(clock):
    """It must be there before Redis is, for keys to expire by it."""


@pytest.fixture
async def site(clock, start_hub, redis_url, connect, monkeypatch):
    """Two hubs behind a proxy, with a console open on the first. A game to 1 can be ranked."""
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1, 5000))
    use_quick_experts(monkeypatch)
    hubs = [await start_hub(redis_url, trusted_proxies=("127.0.0.0/8",)) for _ in range(2)]
    return await Deployment(hubs, connect, clock).open()
