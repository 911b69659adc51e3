import pytest_asyncio

from belote_hub.server.table import ranking
from support.community import use_quick_experts
from support.seated import Club


@pytest_asyncio.fixture(loop_scope="session")
async def club(start_hub, connect, visit, monkeypatch):
    """A hub behind a proxy, where a game to 1 or to 5000 can be ranked."""
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1, 5000))
    use_quick_experts(monkeypatch)
    return Club(await start_hub(trusted_proxies=("127.0.0.0/8",)), connect, visit)
