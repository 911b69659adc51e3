"""What redis-py cannot do for us. When one of these fails, our code for it can go."""

import asyncio
import time

import pytest
from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel

from belote_hub.server.store.interface import Timeouts
from belote_hub.server.store.redis.clients import connection_options
from belote_hub.server.store.redis.url import Login
from support import redis_sentinel
from support.waiting import eventually

OPTIONS = connection_options(Login(), Timeouts(60, 60))


async def test_its_timeout_blames_redis_for_a_stall_of_our_own(quiet_redis):
    """So `line.py` counts silence."""

    def answer_and_stall():
        quiet_redis.client().lpush("answer", 1)
        time.sleep(0.1)

    async with Redis(host="127.0.0.1", port=quiet_redis.port, **OPTIONS) as client:
        connection = await client.connection_pool.get_connection()
        await connection.send_command("BLPOP", "answer", 0)
        connection.socket_timeout = 0.05
        asyncio.get_running_loop().call_soon(answer_and_stall)
        with pytest.raises(exceptions.TimeoutError):
            await connection.read_response()


async def test_its_pool_refuses_calls_that_are_made_at_once(quiet_redis):
    """So `pipelines.py` gathers them."""
    async with Redis(host="127.0.0.1", port=quiet_redis.port, **OPTIONS) as client:
        answers = await asyncio.gather(*(client.ping() for _ in range(101)), return_exceptions=True)
    assert isinstance(answers[-1], exceptions.MaxConnectionsError)


async def test_it_subscribes_again_with_no_word_of_what_was_lost(server):
    """So `subscriptions.py` keeps the list of channels."""
    client = Redis(host="127.0.0.1", port=server.port, protocol=2)
    async with client, client.pubsub() as pubsub:
        await pubsub.ssubscribe("room")
        first = await pubsub.get_message(timeout=None)
        server.client().client_kill_filter(_type="pubsub")
        server.client().spublish("room", "lost")
        assert await pubsub.get_message(timeout=None) == first


async def test_its_question_to_a_sentinel_needs_wider_access(server, tmp_path):
    """So `sentinel.py` asks by name."""
    settings = (
        f"sentinel monitor main 127.0.0.1 {server.port} 1\n"
        "user default on nopass -@all +hello +ping +sentinel|get-master-addr-by-name\n"
    )
    with redis_sentinel.Sentinel(tmp_path / "sentinel", settings) as sentinel:
        sentinels = Sentinel([("127.0.0.1", sentinel.port)], sentinel_kwargs=OPTIONS)
        with pytest.raises(MasterNotFoundError, match="NoPermission"):
            await sentinels.discover_master("main")
        await sentinels.sentinels[0].aclose()


async def test_its_cluster_pipeline_waits_for_every_primary(empty_url, quiet_cluster):
    """So `router.py` keeps a pipeline for each."""
    empty_url("cluster")
    paused, other = (quiet_cluster.owner(quiet_cluster.slot_of(key)) for key in "ab")
    async with RedisCluster("127.0.0.1", other.port, **OPTIONS) as cluster:
        paused.pause()
        try:
            both = asyncio.create_task(cluster.pipeline().set("a", 1).set("b", 1).execute())
            await eventually(lambda: other.ask("GET", "b"))
            assert await cluster.get("b") == b"1"
            assert not both.done()
        finally:
            paused.resume()
        await both
