"""A request that was chosen for cards which a failover took back never lands on other cards."""

import asyncio
import json

import pytest

from belote_hub.client import Client
from belote_hub.server.hub.rooms.table_log import log_name
from support.deals import TOP_TRUMPS, rig_hands
from support.simulation.scripts import arrive, move, mover, run_script, scripted, seat, until
from support.wire import make_moves, seat_table, whose_turn


def drop_last_entry(redis_client, room):
    key = f"belote:log:{{{log_name(room)}}}"
    entries = redis_client.xrange(key)[:-1]
    with redis_client.pipeline() as at_once:
        at_once.delete(key)
        for id, fields in entries:
            at_once.xadd(key, fields, id)
        at_once.execute()


async def test_over_a_real_socket_a_move_and_its_repeat_are_refused_and_a_retry_is_not(
    redis_url, shared_redis, start_hub, connect
):
    hub = await start_hub(redis_url)
    players = [await connect(hub, rules=2) for _ in range(4)]
    room = await seat_table(players, options={"variant": "coinche"})
    opener = await whose_turn(players)
    await make_moves(players, 1, lambda legal: "pass")
    late = await whose_turn(players)
    turn = late.my_turn["number"]
    with shared_redis.client() as client:
        drop_last_entry(client, room)
    await opener.ok("peek", room=room)  # The hub reads the log again.
    await opener.until(lambda: opener.my_turn)
    await make_moves(players, 1, lambda legal: legal[1])
    assert late.my_turn["number"] == turn

    replies = [late.expect_reply(), late.expect_reply()]
    for _ in replies:
        await late.socket.send(json.dumps({"type": "move", "turn": turn, "move": "pass"}))

    assert [(await reply).get("code") for reply in replies] == ["stale_turn"] * 2
    await late.ok("move", turn=turn, move="pass")


async def test_the_client_library_plays_on_after_one_such_refusal(
    redis_url, shared_redis, start_hub, connect, monkeypatch
):
    rig_hands(monkeypatch, TOP_TRUMPS)  # South speaks first, and leads.
    hub = await start_hub(redis_url)
    south = await connect(hub)
    room = await seat_table([south], start=False, target=1)
    async with Client(hub.url) as east:
        await east.join(room)
        await south.ok("start", bots="basic")
        await south.move()
        await south.move(lambda legal: legal[0])
        with shared_redis.client() as client:
            drop_last_entry(client, room)
        await south.ok("peek", room=room)
        await south.until(lambda: south.my_turn)
        await south.move()
        await east.request("ping")

        await asyncio.gather(east.play(lambda view: view.legal[-1]), south.play())

    count = hub.hub.metrics.registry.get_sample_value
    assert count("belote_errors_total", {"code": "stale_turn"}) == 1


async def lose_a_pass(world, then=1, **settings):
    """The store loses a pass, and the hub reloads. The bid `then` is made in its place.

    Returns the players, and the one whose turn has come again with the same number.
    """
    node = world.nodes[0]
    players = await seat(world, [node] * 4, variant="coinche", **settings)
    await asyncio.sleep(1)
    replica, opener = dict(world.memory.data), mover(players)
    await move(players, choice=0)
    await asyncio.sleep(0.1)
    late, turn = mover(players), opener.state["turn"]["number"]
    world.memory.data, world.oracle.dropped_tails = replica, 1
    node.line.resubscribe()
    await until(lambda: mover(players) is opener, 1)
    await asyncio.sleep(0.1)
    assert "code" not in await move(players, choice=then)
    await asyncio.sleep(0.1)
    assert (mover(players), late.state["turn"]["number"]) == (late, turn)
    return players, late


async def answer(player, kind="move"):
    """The code of the refusal, if any."""
    state = player.state
    turn = state["turn"]
    fields = {
        "move": {"turn": turn["number"], "move": turn["legal"][0]},
        "claim": {"turn": turn["number"]},
        "hint": {"turn": turn["number"]},
        "undo": {"undos": state["undos"]},
        "concede": {"game": state["game"]},
    }
    return (await player.ask(kind, **fields[kind])).get("code")


@pytest.mark.parametrize(
    ("kind", "usual"),
    [
        ("move", None),
        ("claim", "not_allowed"),
        ("hint", "coach_off"),
        ("undo", "not_allowed"),
        ("concede", None),
    ],
)
def test_a_request_that_arrives_after_the_reload_is_refused_once(kind, usual):
    async def script(world):
        _, late = await lose_a_pass(world, coach=False)
        shown = late.state
        assert await answer(late, kind) == "stale_turn"
        await until(lambda: late.state is not shown, 1)
        assert await answer(late, kind) == usual

    run_script(script, seed=0)


@scripted(0)
async def test_a_move_for_the_same_cards_is_not_refused(world):
    _, late = await lose_a_pass(world, then=0)
    assert await answer(late) is None


@scripted(0)
async def test_later_turns_are_not_refused(world):
    players, late = await lose_a_pass(world)
    assert [await answer(late), await answer(late)] == ["stale_turn", None]
    await asyncio.sleep(0.1)
    for _ in range(8):
        assert "code" not in await move(players, choice=0)
        await asyncio.sleep(0.1)
    assert all(player.session.doubt is None for player in players)


@scripted(0)
async def test_a_client_that_answers_no_ping_is_not_refused_for_ever(world):
    _, late = await lose_a_pass(world)
    late.probe = lambda: None
    assert [await answer(late), await answer(late)] == ["stale_turn"] * 2
    await asyncio.sleep(5)
    assert await answer(late) is None


async def come_back(world, player):
    """On a hub that never saw the lost tail."""
    player.cut()
    back = await arrive(world, world.nodes[1], player.token)
    await back.ask("join", room=player.state["room"], resume=player.state["claim"])
    await until(lambda: back.state, 1)
    return back


@scripted(0)
async def test_a_move_that_is_sent_again_to_another_hub_is_refused_once(world):
    _, late = await lose_a_pass(world)
    back = await come_back(world, late)
    assert await answer(back) == "stale_turn"
    await back.ask("join", room=back.state["room"])
    assert await answer(back) is None


@scripted(0)
async def test_a_connection_made_long_after_the_failover_is_not_refused(world):
    _, late = await lose_a_pass(world)
    await asyncio.sleep(121)
    assert await answer(await come_back(world, late)) is None
