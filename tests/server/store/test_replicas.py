"""With `?replicas=1`, what has been answered is on a replica too."""

import asyncio

import pytest

from belote_hub.server.store.checkup import examine
from belote_hub.server.store.interface import Timeouts, Unavailable
from support.store_logs import entry_after, write_log
from support.waiting import eventually

HASTY = Timeouts(60, 60, redis_replicas=0.05, redis_backlog=60)


@pytest.fixture
async def replica(either_server, tmp_path):
    follow = ("--replicaof", "127.0.0.1", either_server.port)
    with type(either_server)(tmp_path / "replica", *follow) as replica:
        await eventually(lambda: replica.client().info()["master_link_status"] == "up")
        yield replica


def waits(server):
    return server.client().info("commandstats")["cmdstat_wait"]["calls"]


async def test_a_batch_waits_once_and_a_read_of_a_key_never(either_server, replica, connect):
    store = await connect(f"{either_server.url}?replicas=1")
    logs = [str(n) for n in range(50)]
    assert all(await asyncio.gather(*(store.append(log, entry_after(), ttl=60) for log in logs)))
    assert len(replica.client().keys("belote:log:*")) == 50
    assert await store.get("k") is None
    assert waits(either_server) == 1
    assert (await examine(f"{either_server.url}?replicas=1"))[-1].verdict == "advice"
    assert (await examine(f"{either_server.url}?replicas=2"))[-1].verdict == "change"


async def test_nothing_is_confirmed_while_the_replica_is_away(either_server, replica, connect):
    url = f"{either_server.url}?replicas=1"
    [first] = await write_log(await connect(url), "room")
    ours, theirs = await connect(url, timeouts=HASTY), await connect(url, timeouts=HASTY)
    replica.pause()
    with pytest.raises(Unavailable, match="0 of 1 replicas"):
        await ours.append("room", second := entry_after(first))
    # The primary has that entry, and no hub may take a read of it for a confirmation.
    for store in (ours, theirs):
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await store.read("room")
    for call in (ours.put("k", b"v"), ours.get("k")):
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await call
    either_server.client().config_set("min-replicas-to-write", 2)
    with pytest.raises(Unavailable, match=r"NOREPLICAS|0 of 1 replicas"):
        await (await connect(url, timeouts=HASTY)).read("room")
    either_server.client().config_set("min-replicas-to-write", 0)
    replica.resume()
    assert (await eventually(lambda: ours.read("room")))[0] == [first, second]
    assert await ours.get("k") is None
    assert replica.client().xlen("belote:log:{room}") == 2
