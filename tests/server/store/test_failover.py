"""Sentinel and Cluster, on real servers that change roles."""

import asyncio
import socket

import pytest

from belote_hub.server.store.interface import CannotOpen, Timeouts, Unavailable
from support.redis_cluster import ClusterNode, RedisCluster, lone_cluster
from support.redis_sentinel import RedisSentinel, Sentinel
from support.redis_server import RedisServer
from support.store_logs import Listener, entry_after, write_log
from support.tcp_proxy import TcpProxy
from support.waiting import eventually


async def goes_on(ours, theirs, heard, entries, gaps=0):
    """The follower comes to hear entries again, is told of each it misses, and none is lost."""
    await eventually(lambda: heard.gaps > gaps)

    async def stored():
        # An attempt that was Unavailable may have been applied.
        entry = entries[-1]
        return await ours.append("room", entry) or (await ours.heads(["room"]))[0].id == entry.id

    for _ in range(5):  # It may first subscribe again to the old primary, and then move.
        gaps = heard.gaps
        entries.append(entry_after(entries[-1]))
        await eventually(stored)
        await eventually(lambda gaps=gaps: entries[-1] in heard.entries or heard.gaps > gaps)
        if entries[-1] in heard.entries:
            break
    assert entries[-1] in heard.entries
    assert (await eventually(lambda: theirs.read("room")))[0] == entries


async def replicated(replica, length):
    client = replica.client()
    if client.info().get("cluster_enabled"):
        client.execute_command("READONLY")
    await eventually(lambda: client.xlen("belote:log:{room}") == length)


@pytest.mark.parametrize("fault", ["killed", "demoted"])
async def test_sentinels_lead_to_the_new_primary(fault, tmp_path, connect):
    with RedisSentinel(tmp_path) as group, socket.socket() as gone:
        gone.bind(("127.0.0.1", 0))
        url = group.url.replace("//", f"//127.0.0.1:{gone.getsockname()[1]},")
        ours, theirs = await connect(url), await connect(url)
        with pytest.raises(CannotOpen, match="no primary named 'typo'"):
            await connect(group.url.replace("/belote", "/typo"))
        entries = await write_log(ours, "room", 3)
        await theirs.follow("room", heard := Listener())
        _, new = group.servers
        await replicated(new, 3)
        if fault == "killed":
            group.kill_primary()
        else:
            group.fail_over()
            # Until a hub has heard, the old primary takes its writes, and they are lost.
            await eventually(lambda: ours._topology.primaries == {("127.0.0.1", new.port)})
        await goes_on(ours, theirs, heard, entries)
        assert new.client().xlen("belote:log:{room}") == len(entries)


async def test_a_stale_sentinel_is_passed_over_and_silent_ones_stop_nothing(
    server, tmp_path, connect
):
    def naming(primary, name):
        return Sentinel(tmp_path / name, f"sentinel monitor main 127.0.0.1 {primary.port} 2\n")

    with RedisServer(tmp_path / "old") as old, naming(old, "a") as a, naming(server, "b") as b:
        store = await connect(f"redis+sentinel://127.0.0.1:{a.port},127.0.0.1:{b.port}/main")
        old.kill()
        await eventually(lambda: store.swap("k", None, b"v"))
        assert server.client().get("belote:key:k") == b"v"
        a.pause()
        b.pause()
        server.client().client_kill_filter(_type="normal")
        assert await eventually(lambda: store.get("k")) == b"v"


async def test_a_cluster_is_recognised_and_logs_spread_over_it(empty_url, quiet_cluster, connect):
    empty_url("cluster")
    store = await connect(quiet_cluster.nodes[0].url)
    for n in range(30):
        await write_log(store, f"room {n}")
    assert all(node.ask("DBSIZE") > 5 for node in quiet_cluster.nodes)


async def test_a_log_goes_on_at_each_step_of_a_migration(empty_url, quiet_cluster, connect):
    url = empty_url("cluster")
    ours, theirs = await connect(url), await connect(url)
    entries = await write_log(ours, "room")
    await theirs.follow("room", heard := Listener())
    steps = quiet_cluster.migration(quiet_cluster.slot_of("room"))

    async def append(**options):
        entries.append(entry_after(entries[-1]))
        assert await ours.append("room", entries[-1], **options)

    next(steps)  # The slot is open, and both keys are still at home.
    await append(ttl=60)
    next(steps)  # One key has moved, so a call that needs both is told TRYAGAIN.
    await append()
    hasty = await connect(url, timeouts=Timeouts(redis_silence=60, redis_retries=0.2))
    with pytest.raises(Unavailable, match="TRYAGAIN"):
        await hasty.read("room")
    waiting = asyncio.create_task(append(ttl=60))
    source = quiet_cluster.owner(quiet_cluster.slot_of("room"))
    source.ask("CONFIG", "RESETSTAT")
    await eventually(lambda: "TRYAGAIN" in source.ask("INFO", "errorstats"))
    next(steps)  # Both have moved, and every call is told ASK.
    await waiting
    assert await ours.swap_note("room", b"", b"note", ttl=60) == b"note"
    await ours.announce("room", b"news")
    assert list(steps) == []  # The slot is handed over: MOVED, and the server unsubscribes us.
    await goes_on(ours, theirs, heard, entries)
    quiet_cluster.wait_until_healthy()


async def test_a_log_follows_its_slot_to_a_node_that_has_just_joined(tmp_path, connect):
    with lone_cluster(tmp_path / "old") as old, ClusterNode(tmp_path / "new") as new:
        store = await connect(old.url)
        [first] = await write_log(store, "room")
        new.ask("CLUSTER", "MEET", "127.0.0.1", *old.bus)
        await eventually(lambda: "state:ok" in new.ask("CLUSTER", "INFO"))
        slot = RedisCluster.slot_of("room")
        new.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", old.id)
        await eventually(lambda: old.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", new.id))
        keys = old.ask("CLUSTER", "GETKEYSINSLOT", slot, 9)
        old.ask("MIGRATE", "127.0.0.1", new.port, "", 0, 5000, "KEYS", *keys)
        assert await store.append("room", second := entry_after(first))
        assert (await store.read("room"))[0] == [first, second]


async def test_one_endpoint_that_hides_shards(tmp_path, connect):
    def as_one_server(data):
        return data.replace(b"$7\r\ncluster\r\n", b"$10\r\nstandalone\r\n")

    with lone_cluster(tmp_path) as node:
        async with TcpProxy(node.port, as_one_server) as endpoint:
            # Each store meets its first refusal in another kind of call.
            writer, checker, reader = [await connect(endpoint.url) for _ in range(3)]
            await reader.follow("b", heard := Listener())
            entries = {log: entry_after() for log in "abc"}
            appends = (writer.append(log, entry, ttl=60) for log, entry in entries.items())
            assert await asyncio.gather(*appends) == [True] * 3
            assert [head.id for head in await checker.heads("abc")] == [
                entry.id for entry in entries.values()
            ]
            await writer.put("b", b"v")
            assert await reader.get_many(["a", "b"]) == [None, b"v"]
            assert await eventually(lambda: heard.entries) == [entries["b"]]
            assert "CROSSSLOT" in node.ask("INFO", "errorstats")


async def test_a_paused_primary_holds_up_no_other(empty_url, quiet_cluster, connect):
    store = await connect(empty_url("cluster"))
    owners = {log: quiet_cluster.owner(quiet_cluster.slot_of(log)) for log in "abcd"}
    paused = owners["a"]
    paused.pause()
    try:
        appends = {log: store.append(log, entry_after(), ttl=60) for log in owners}
        others = [appends[log] for log, owner in owners.items() if owner is not paused]
        assert others and all(await asyncio.gather(*others))
        assert not appends["a"].done()
    finally:
        paused.resume()
    assert all(await asyncio.gather(*appends.values()))


async def test_a_cluster_goes_on_after_a_planned_and_a_sudden_failover(tmp_path, connect):
    with RedisCluster(tmp_path, node_timeout=700) as cluster:
        cluster.set_node_timeout(600_000)
        ours, theirs = await connect(cluster.url), await connect(cluster.url)
        entries = await write_log(ours, "room", 3)
        await theirs.follow("room", heard := Listener())
        first = cluster.owner(cluster.slot_of("room"))
        second = cluster.replica_of(first)

        second.ask("CLUSTER", "FAILOVER")
        await goes_on(ours, theirs, heard, entries)
        await asyncio.to_thread(cluster.wait_until_healthy)

        await replicated(first, len(entries))
        gaps = heard.gaps
        second.kill()
        with pytest.raises(Unavailable):
            await ours.read("room")
        cluster.set_node_timeout(700)
        await goes_on(ours, theirs, heard, entries, gaps)
        assert first.is_primary
