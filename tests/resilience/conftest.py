import pytest

from support.redis_server import RedisServer


@pytest.fixture
def redis(tmp_path):
    """This test's own, so that it may break it. It keeps what it acknowledged."""
    with RedisServer(
        tmp_path / "redis", "--appendonly", "yes", "--appendfsync", "always"
    ) as server:
        yield server
