"""A publish, a reply or the log's tail goes missing between real hubs and a real Redis."""

import asyncio

import pytest

from belote_hub.server.timings import Timings
from support.redis_sentinel import RedisSentinel
from support.tcp_proxy import TcpProxy
from support.waiting import eventually
from support.wire import make_moves, seat_table, whose_turn


def snapshots(player):
    return [frame["seq"] for frame in player.frames if frame["type"] == "snapshot"]


def stored(redis, room):
    with redis.client() as client:
        return [fields for _, fields in client.xrange(f"belote:log:{{room:{room}}}")]


async def test_a_lost_publish_is_made_good_from_the_log(clock, redis, start_hub, connect):
    async with TcpProxy(redis.port) as proxy:
        near, far = [await start_hub(url) for url in (redis.url, proxy.url)]
        players, spectator = [await connect(near) for _ in range(4)], await connect(far)
        await spectator.ok("watch", room=await seat_table(players))
        (subscription,) = [pipe for pipe in proxy.pipes if pipe.subscriber]
        subscription.drop_replies = True

        await make_moves(players, 3)
        await clock.rest()
        assert spectator.state["seq"] < players[0].state["seq"]

        await clock.advance(4)
        await spectator.until(lambda: spectator.state["seq"] == players[0].state["seq"])
        assert spectator.state["deal"] == players[0].state["deal"]
        assert len(snapshots(spectator)) == 1
        await far.stop()


@pytest.mark.real_timeouts
async def test_a_move_that_timed_out_but_was_stored_is_shown_and_made_once(
    clock, redis, start_hub, connect
):
    async with TcpProxy(redis.port) as proxy:
        # No heartbeat, so that the move is what finds the connection dead.
        hub = await start_hub(proxy.url, timings=Timings(heartbeat=3600))
        players = [await connect(hub) for _ in range(4)]
        room = await seat_table(players)
        mover = await whose_turn(players)
        move, before = {"turn": mover.my_turn["number"], "move": "pass"}, len(stored(redis, room))
        store, append = hub.hub.services.store, hub.hub.services.store.append

        def append_unanswered(*arguments, **options):
            store.append = append
            for pipe in proxy.pipes:
                pipe.drop_replies = not pipe.subscriber
            return append(*arguments, **options)

        store.append = append_unanswered
        with clock.running():
            assert await mover.error("move", **move) == "unavailable"

        await clock.advance(4)
        for player in players:
            await player.until(lambda player=player: player.events("bid"))
        assert await mover.error("move", **move) == "stale_turn"
        assert len(stored(redis, room)) == before + 1
        await make_moves(players, 1)
        assert [len(player.events("bid")) for player in players] == [2] * 4
        await hub.stop()


async def test_a_failover_that_drops_the_tail_rewinds_every_hub_to_one_game(
    clock, tmp_path, start_hub, connect
):
    with RedisSentinel(tmp_path) as redis:
        _, replica = redis.servers
        hubs = [await start_hub(redis.url) for _ in range(2)]
        players = [await connect(hubs[seat % 2]) for seat in range(4)]
        room = await seat_table(players, target=1)
        await make_moves(players, 2)
        kept = players[0].state["seq"]
        await eventually(lambda: len(stored(replica, room)) == kept)
        with replica.client() as client:
            # A wrong password keeps it from catching up.
            client.config_set("masterauth", "wrong")
            client.client_kill_filter(_type="master")
        await make_moves(players, 5)

        redis.kill_primary()

        with clock.running():
            for player in players:
                await player.until(lambda player=player: snapshots(player)[1:] == [kept])
            await eventually(lambda: all(hub.hub.healthy for hub in hubs))
        await clock.advance(4)
        await asyncio.gather(*(player.play() for player in players))
        assert all(player.state["deal"] == players[0].state["deal"] for player in players)
        record = (await players[0].ok("record", room=room))["record"]
        assert len(record["deals"][-1]["moves"].split()) == 33
