import gc
import logging
import signal
from contextlib import AsyncExitStack
from functools import cache

import pytest

from belote_hub.server.hub.config import Config
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.net import gate
from belote_hub.server.net.serving import serving
from support.clock import VirtualClock
from support.redis_server import RedisServer
from support.wire import Wire

pytest_plugins = [
    "support.quick",
    "support.seeding",
    "support.timing",
    "support.company",
    "support.forking",
]


def pytest_configure():
    # A thread may note the end of an earlier test's child, which is no part of this test's log.
    logging.getLogger("asyncio").addFilter(lambda record: "that handles pid" not in str(record.msg))
    # A shell's background job ignores Ctrl-C, and so would every program that a test starts.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests go first, to use the CPU while others wait, and the longest before all."""
    longest = ("test_screens.py", "test_playing.py", "test_contests.py")

    def rank(item):
        return 2 if "browser" not in item.fixturenames else item.path.name not in longest

    items.sort(key=rank)


def pytest_collection_finish():
    # As `belote serve` does. Scanning the collected tests again and again took a tenth of the time.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def shared_pages():
    """Hubs in this process share the page's files, which take most of a start to prepare."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gate, "Pages", cache(gate.Pages))
        yield


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'hub.db'}"


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis, request):
    with shared_redis.client() as client:
        client.flushall()
        if isinstance(clock := request.node.funcargs.get("clock"), VirtualClock):
            clock.redis_clients.append(client)
        yield shared_redis.url


@pytest.fixture(params=["sqlite", "redis"])
def store_url(request):
    return request.getfixturevalue(f"{request.param}_url")


class RunningHub:
    def __init__(self, server, stack):
        self.hub, self.port = server.hub, server.port
        self.url, self.http_url = server.url, server.http_url
        self.stop = stack.aclose


@pytest.fixture
async def start_hub():
    """Starts hubs in this process, on real sockets: `await start_hub(store_url, pace=1)`."""
    async with AsyncExitStack() as everything:

        async def start(store, now=wall_clock, **settings):
            config = Config(store=store, **{"port": 0, "pace": 0, "max_per_address": 0, **settings})
            stack = await everything.enter_async_context(AsyncExitStack())
            return RunningHub(await stack.enter_async_context(serving(config, now)), stack)

        yield start


@pytest.fixture
async def hub(start_hub, store_url):
    """A hub on each store in turn."""
    return await start_hub(store_url)


@pytest.fixture
async def connect():
    """Opens bare protocol connections that have said hello: `await connect(hub, name="Ana")`."""
    async with AsyncExitStack() as everything:

        async def open_one(hub, **options):
            wire = await Wire.open(hub.url, **options)
            everything.push_async_callback(wire.close)
            return wire

        yield open_one
