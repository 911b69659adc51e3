import pytest

from belote_hub.server.store.opening import open_store
from support.redis_cluster import RedisCluster
from support.redis_server import RedisServer, ValkeyServer


@pytest.fixture(scope="session")
def quiet_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def quiet_valkey(tmp_path_factory):
    with ValkeyServer(tmp_path_factory.mktemp("valkey")) as server:
        yield server


@pytest.fixture(scope="session")
def quiet_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster"), replicas=0, node_timeout=15000) as nodes:
        yield nodes


@pytest.fixture
def server(tmp_path):
    """A Redis of the test's own, to break."""
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(params=[RedisServer, ValkeyServer], ids=["redis", "valkey"])
def either_server(request, tmp_path):
    with request.param(tmp_path / "redis") as server:
        yield server


@pytest.fixture
def empty_url(request, tmp_path):
    """Gives the URL of an empty store of a kind."""

    def url(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path}/belote.db"
        if kind == "cluster":
            cluster = request.getfixturevalue("quiet_cluster")
            for node in cluster.primaries:
                node.ask("FLUSHALL")
            return cluster.url
        server = request.getfixturevalue(f"quiet_{kind}")
        server.client().flushall()
        return server.url

    return url


@pytest.fixture
async def connect():
    """Opens stores, and closes them after the test."""
    stores = []

    async def connect(url, **options):
        stores.append(await open_store(url, **options))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()
