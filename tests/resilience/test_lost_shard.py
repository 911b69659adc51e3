"""The shard that holds a hub's lease is lost: on a real cluster, and then at exact moments."""

import asyncio

import pytest
from redis.crc import key_slot

from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.live.leases import lease_key, spare_keys
from belote_hub.server.store.redis.layout import plain_key
from support.redis_cluster import SLOTS, RedisCluster
from support.simulation.scripts import arrive, mover, now, scripted, seat, until
from support.waiting import eventually
from support.wire import make_moves, whose_turn

pytestmark = pytest.mark.real_timeouts

CLOCK = 20


@pytest.fixture
def cluster(tmp_path):
    with RedisCluster(tmp_path, "--appendonly", "yes", replicas=0, node_timeout=600_000) as running:
        yield running


def lease_of(hub):
    return plain_key(lease_key(hub.hub.services.heartbeat.hub_id))


async def table_where(connect, hubs, is_wanted):
    """Two people on these hubs and two bots, at a person's turn, in a room that `is_wanted`."""
    room = None
    while room is None or not is_wanted(room):
        host = await connect(hubs[0])
        room = (await host.ok("create", settings={"clock": CLOCK}))["room"]
    players = [host, await connect(hubs[1])]
    await players[1].ok("join", room=room)
    await host.ok("start", bots="basic")
    for player in players:
        await player.until(lambda player=player: player.state["deal"])
    await make_moves(players, 1)
    await whose_turn(players)
    return players


def timeouts(player):
    return sum("auto" in event for event in player.events())


def went_offline(player):
    return [event for event in player.events() if event.get("online") is False]


async def test_only_the_lost_shards_rooms_wait(clock, cluster, start_hub, connect):
    hubs = [await start_hub(cluster.url) for _ in range(2)]
    doomed = cluster.owner(key_slot(lease_of(hubs[0])))

    def is_lost(room):
        return cluster.owner(cluster.slot_of(log_name(room))) is doomed

    spared = await table_where(connect, hubs, lambda room: not is_lost(room))
    waiting = await table_where(connect, hubs, is_lost)
    turn = dict(waiting[0].state["turn"])
    await clock.advance(4)
    earlier = len(went_offline(spared[1]))

    doomed.ask("DEL", lease_of(hubs[0]))  # As if the outage had already outlasted it.
    await asyncio.to_thread(doomed.stop)
    await clock.advance(2)

    assert all(hub.hub.healthy for hub in hubs)
    await make_moves(spared, 4)
    await whose_turn(spared)
    await clock.advance(CLOCK - 5)
    assert not timeouts(spared[0])
    await clock.advance(7.5)
    await spared[0].until(lambda: timeouts(spared[0]))

    await asyncio.to_thread(doomed.start)
    await asyncio.to_thread(cluster.wait_until_healthy)

    async def has_a_fresh_clock():
        await clock.advance(0.5)
        return all(p.state["turn"]["deadline"] > turn["deadline"] + 1000 * CLOCK for p in waiting)

    await eventually(has_a_fresh_clock)
    await clock.advance(5)
    assert (waiting[0].state["turn"]["number"], timeouts(waiting[0])) == (turn["number"], 0)
    await make_moves(waiting, 2)
    assert len(went_offline(spared[1])) == earlier
    assert all(seat["online"] for seat in waiting[1].state["seats"])


def test_no_quarter_of_the_slots_is_without_a_spare_lease():
    for hub in ("000000000000", "5e1f09ab77c2"):
        quarters = {4 * key_slot(plain_key(key)) // SLOTS for key in spare_keys(hub)}
        assert quarters == {0, 1, 2, 3}


def id_of(node):
    return node.hub.services.heartbeat.hub_id


def lose_lease(world, node, *, readable=False):
    """In the simulation a call for a lost key fails only after a timeout, as on a silent shard."""
    key = lease_key(id_of(node))
    for line in world.memory.lines:
        line.unwritable.add(key)
        if not readable:
            line.unreadable.add(key)


async def stays(condition, seconds):
    for _ in range(10 * seconds):
        assert condition()
        await asyncio.sleep(0.1)


def all_online(viewer):
    return all(seat["online"] for seat in viewer.state["seats"])


@scripted(0)
async def test_a_silent_shard_holds_up_no_clock_and_no_newcomer(world):
    first, second = world.nodes[:2]
    players = await seat(world, [first] * 4, clock=10)
    turn, began = players[0].state["turn"]["number"], now()
    lose_lease(world, first)

    await until(lambda: players[0].state["turn"]["number"] > turn, 11)
    assert now() - began > 9.5

    spectator, began = await arrive(world, second), now()
    await spectator.ask("watch", room=players[0].state["room"])
    await until(lambda: spectator.state, began + 1 - now())
    await stays(lambda: all_online(spectator), 10)


@scripted(0)
async def test_a_hub_whose_lease_can_be_read_but_not_written_keeps_its_players(world):
    _, friend = await seat(world, world.nodes[:2])
    lose_lease(world, world.nodes[0], readable=True)

    await stays(lambda: all_online(friend) and world.nodes[0].hub.healthy, 20)


@scripted(0)
async def test_a_hub_without_spares_is_waited_for_until_it_could_renew_its_lease(world):
    """As a hub of the first release, it refuses every move while its lease is out of reach."""
    players = await seat(world, world.nodes[:2] * 2, clock=10)
    late = mover(players)
    old, turn = late.node, late.state["turn"]["number"]
    friend = next(player for player in players if player.node is not old)

    def nobody_is_blamed():
        return all_online(friend) and friend.state["turn"]["number"] == turn

    old.line.unwritable.update(spare_keys(id_of(old)))
    lose_lease(world, old)
    await stays(nobody_is_blamed, 30)
    friend.node.line.unreadable.clear()
    await stays(nobody_is_blamed, 2)
    old.line.unwritable.clear()
    await stays(nobody_is_blamed, 8)
    await until(lambda: not nobody_is_blamed(), 8)


@scripted(0)
async def test_a_hub_that_has_lost_its_own_lease_still_notices_a_dead_one(world):
    _, friend = await seat(world, world.nodes[:2])
    lose_lease(world, friend.node)

    await world.nodes[0].stop(killed=True)

    await until(lambda: not all_online(friend), 15)
