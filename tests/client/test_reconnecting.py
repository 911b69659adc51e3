"""Cut sockets, lost replies, dead hubs and a store that does not answer."""

import asyncio
import random
import socket

import pytest

from belote_hub import rules
from belote_hub.client import Client, Disconnected, HubError, reconnection
from support.meddler import Cut
from support.tcp_proxy import TcpProxy

UNAVAILABLE = {"type": "error", "code": "unavailable", "message": "The store did not answer"}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(reconnection, "_FIRST_WAIT", 0.005)


def first(view):
    return view.legal[0]


def once(when, then=Cut):
    """A hook that meddles with the first frame for which `when` is true."""
    done = []

    def hook(frame, *request):
        if done or not when(frame, *request):
            return frame
        done.append(True)
        if then is Cut:
            raise Cut
        return then

    return hook


def reply_to(kind):
    return lambda frame, request: request is not None and request["type"] == kind


def own_moves(view):
    """How many moves this seat has made in the deal."""
    bids = [n for n in range(len(view.bids)) if (view.dealer + 1 + n) % 4 == view.seat]
    return len(bids) + sum(seat == view.seat for seat, _ in view.plays)


async def told(client, kind):
    return await anext(event async for event in client.events() if event["event"] == kind)


@pytest.fixture
async def ana(meddler, client):
    """At her turn to play a card, behind the meddler."""
    ana = await client(meddler.url, codec="json")
    await ana.solo(bots="basic")
    while "pass" in (await ana.wait_for(lambda table: table.legal)).legal:
        await ana.move(ana.table.legal[-1])
    meddler.requests.clear()
    return ana


@pytest.mark.parametrize(
    ("side", "hook", "sends"),
    [
        ("up", lambda: once(lambda request: request["type"] == "move"), {2}),
        ("down", lambda: once(reply_to("move")), {1}),
        ("down", lambda: once(lambda frame, _: frame["type"] == "events"), {1}),
        ("down", lambda: once(reply_to("move"), UNAVAILABLE), {1, 2}),
    ],
    ids=["request lost", "reply lost", "events lost", "stored but unavailable"],
)
async def test_a_move_in_doubt_is_made_exactly_once(ana, meddler, side, hook, sends):
    before, claim = ana.table.view, ana.table.snapshot["claim"]
    setattr(meddler, side, hook())
    await ana.move(before.legal[0])
    assert (before.seat, before.legal[0]) in ana.table.view.plays
    assert own_moves(ana.table.view) == own_moves(before) + 1
    assert len(meddler.sent("move")) in sends
    assert all(join["resume"] == claim for join in meddler.sent("join"))


@pytest.mark.parametrize(
    "rewind",
    [lambda shown: {"seq": 1}, lambda shown: {"deal": shown["deal"] | {"bids": []}}],
    ids=["an earlier entry", "the same turn after other moves"],
)
async def test_a_move_is_not_sent_again_to_a_store_that_lost_its_tail(ana, meddler, rewind):
    meddler.up = once(lambda request: request["type"] == "move")
    meddler.down = lambda frame, _: frame | rewind(frame) if frame["type"] == "snapshot" else frame
    with pytest.raises(HubError) as refusal:
        await ana.move(ana.table.legal[0])
    assert (refusal.value.code, len(meddler.sent("move"))) == ("stale_turn", 1)


async def test_an_acknowledged_move_that_the_store_lost_is_reported(ana, meddler):
    meddler.up = once(lambda request: request["type"] == "move", {"type": "ping"})

    def cut_after_the_ok(frame, request):
        if request == {"type": "ping"}:
            asyncio.get_running_loop().call_soon(meddler.cut)
        return frame

    meddler.down = cut_after_the_ok
    with pytest.raises(HubError, match="went on without that move"):
        await ana.move(ana.table.legal[0])
    await ana.move(ana.table.legal[0])


async def test_a_lost_move_that_another_overtook_is_reported(hub, meddler, client):
    players = [await client(meddler.url, codec="json") for _ in range(4)]
    room = (await players[0].create()).room
    for player in players[1:]:
        await player.join(room)
    await players[0].start()
    seat = (await players[0].wait_for(lambda table: table.view)).view.turn
    bidder = next(player for player in players if player.table.seat == seat)
    await bidder.wait_for(lambda table: table.legal)
    meddler.up = lambda request: {**request, "move": "pass"} if "move" in request else request
    meddler.down = once(reply_to("move"))
    with pytest.raises(HubError, match="went on without that move"):
        await bidder.move(bidder.table.legal[1])


@pytest.mark.parametrize("fault", [Cut, UNAVAILABLE], ids=["cut", "unavailable"])
async def test_a_room_is_made_once_though_the_reply_is_lost(hub, meddler, client, fault):
    ana = await client(meddler.url, codec="json")
    meddler.down = once(reply_to("create"), fault)
    table = await ana.create()
    assert len(meddler.sent("create")) == 2
    assert (await client(hub.url, token=ana.token)).rooms == (table.room,)


async def test_a_refused_change_of_room_across_a_cut_leaves_you_where_you_were(ana, meddler):
    room = ana.table.room
    meddler.down = once(reply_to("watch"))
    with pytest.raises(HubError, match="No room"):
        await ana.watch("AAAAAA")
    await ana.move(ana.table.legal[0])
    assert ana.table.room == room


async def test_a_hint_survives_a_cut(ana, meddler):
    meddler.down = once(lambda frame, _: frame["type"] == "hint")
    assert (await ana.hint())["move"] in ana.table.legal


async def test_a_whole_game_on_a_line_that_keeps_dropping(meddler, client):
    ana, rng, chosen = await client(meddler.url, codec="json"), random.Random(1), []

    def flaky(frame, *_):
        if rng.random() < 0.04:
            raise Cut
        return frame

    def choose(view):
        chosen.append(view.legal[-1])
        return chosen[-1]

    meddler.up = meddler.down = flaky
    await ana.solo({"target": 400}, bots="basic")
    table = await ana.play(choose)
    game = rules.replay(await ana.record())
    assert table.sheet == game.scores
    assert len(chosen) == sum(own_moves(rules.Game(deals=(d,)).view(0)) for d in game.deals)
    assert len(meddler.sent("hello")) > 1


async def test_play_goes_on_at_another_hub(start_hub, redis_url, timings, client):
    hubs = [await start_hub(redis_url, timings=timings) for _ in range(2)]
    ana = await client([hub.url for hub in hubs])
    await ana.solo({"target": 1}, bots="basic")
    view = (await ana.wait_for(lambda table: table.legal)).view
    await hubs[0].stop()
    await told(ana, "reconnected")
    assert ana.table.view == view
    await ana.play(first)
    assert await ana.verify()


async def test_a_hub_that_closes_with_1012_is_left_for_the_next(hub, meddler, client):
    ana = await client([meddler.url, hub.url], codec="json")
    table = await ana.create()
    await meddler.close(1012)
    await told(ana, "reconnected")
    await ana.configure({"target": 7})
    assert table.options.target == 7 and len(meddler.sent("hello")) == 1


async def test_a_reconnect_does_not_undo_a_change_of_name(hub, meddler, client):
    ana = await client(meddler.url, codec="json", name="Ana")
    await client(hub.url, token=ana.token, name="Anna")
    meddler.cut()
    await told(ana, "reconnected")
    assert ana.name == "Anna"


@pytest.mark.parametrize("kind", ["hello", "join"])
@pytest.mark.parametrize("code", ["unavailable", "rate_limited", "internal"])
async def test_a_passing_refusal_on_the_way_back_does_not_cost_the_seat(ana, meddler, kind, code):
    meddler.down = once(reply_to(kind), {**UNAVAILABLE, "code": code})
    meddler.cut()
    await told(ana, "reconnected")
    assert len(meddler.sent(kind)) == 2
    await ana.move(ana.table.legal[0])


async def test_a_room_that_refuses_the_return_is_left_and_the_client_goes_on(ana, meddler):
    room = ana.table.room
    meddler.down = once(reply_to("join"), {**UNAVAILABLE, "code": "unknown_room"})
    meddler.cut()
    assert await told(ana, "left") == {"event": "left", "room": room, "reason": "unknown_room"}
    assert (await ana.create()).room != room


async def test_a_silent_hub_is_noticed(clock, hub, client):
    async with TcpProxy(hub.port) as proxy:
        ana = await client(f"127.0.0.1:{proxy.port}", timeout=5)
        table = await ana.create()
        proxy.pipes[0].freeze()
        # A ping after 5 s, 5 s for its answer, and 1 s for the closing handshake.
        await clock.advance(11.5)
        await told(ana, "reconnected")
        await ana.configure({"target": 7})
        assert table.options.target == 7


async def test_a_newer_connection_stops_the_older(hub, client):
    old = await client(hub.url)
    room = (await old.create()).room
    await (await client(hub.url, token=old.token)).join(room)
    with pytest.raises(Disconnected) as stop:
        await old.wait_for(lambda _: False)
    assert stop.value.code == "replaced"


async def test_a_client_that_slept_does_not_take_the_seat_back(ana, hub, meddler, client):
    meddler.open.clear()
    meddler.cut()
    newer = await client(hub.url, token=ana.token)
    await newer.join(ana.table.room)
    meddler.open.set()
    with pytest.raises(Disconnected) as stop:
        await ana.wait_for(lambda _: False)
    assert stop.value.code == "replaced"
    await newer.move(newer.table.legal[0])


async def test_a_hub_that_stays_away_is_given_up(hub, client):
    async with TcpProxy(hub.port) as proxy:
        ana = await client(f"127.0.0.1:{proxy.port}", patience=0.1)
        await hub.stop()
        await told(ana, "disconnected")
        with pytest.raises(Disconnected, match="Lost the hub") as stop:
            await ana.create()
    assert stop.value.code == "unreachable"


async def test_a_first_connection_fails_at_once_with_the_cause(hub, client):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(Disconnected, match="nothing is listening there"):
            await Client(nowhere).connect()
        assert (await client([nowhere, hub.url])).connected
    with pytest.raises(Disconnected) as stop:
        await Client(hub.url, token="unknown").connect()
    assert stop.value.code == "bad_token"


async def test_a_cancelled_request_does_not_shift_the_replies(hub, client):
    ana = await client(hub.url)
    listing = asyncio.create_task(ana.list_rooms())
    await asyncio.sleep(0)
    listing.cancel()
    assert len(await ana.qr("belote")) >= 21
