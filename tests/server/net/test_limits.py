import asyncio
import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from belote_hub.server.net.addresses import Proxies, limit_key, network_host, parse_ip
from belote_hub.server.net.origins import origin_of
from belote_hub.server.table import seating
from support.waiting import eventually
from support.wire import seat_table

pytestmark = pytest.mark.usefixtures("clock")


async def status_of(connecting):
    with pytest.raises(InvalidStatus) as refused:
        await connecting
    return refused.value.response.status_code


async def is_turned_away(connecting):
    wire = await connecting
    return await wire.error("hello") == "rate_limited" and await wire.close_code() == 1013


async def first_refusal(attempt, tries=60):
    for count in range(tries):
        if (reply := await attempt()).get("code") == "rate_limited":
            return count, reply["message"]
    return None


async def test_connections_are_limited_for_each_address(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, max_per_address=2)
    first, _ = await connect(hub), await connect(hub)
    assert await is_turned_away(connect(hub, hello=False))
    at_the_door = [await connect(hub, hello=False) for _ in range(2)]
    assert await status_of(connect(hub)) == 429
    await first.close()
    await eventually(lambda: len(hub.hub.sessions) == 3)
    await at_the_door[0].ok("hello")
    assert await at_the_door[1].error("hello") == "rate_limited"


async def test_a_classroom_fits_the_default_limits(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, max_per_address=200)
    pupils = await asyncio.gather(*(connect(hub) for _ in range(60)))
    for pupil in pupils:
        assert await pupil.error("join", room="222222") == "unknown_room"
    await asyncio.gather(*(seat_table(pupils[n : n + 4]) for n in range(0, 60, 4)))


async def test_guests_and_rooms_are_limited_for_each_address(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, max_per_address=3)
    regular = await connect(hub)

    async def new_guest():
        wire = await connect(hub, hello=False)
        reply = await wire.ask("hello")
        await wire.close()
        return reply

    count, message = await first_refusal(new_guest)
    assert count == 19 and "guests" in message
    count, message = await first_refusal(lambda: regular.ask("create"))
    assert count == 20 and "rooms" in message
    await connect(hub, token=regular.token)


async def test_an_allowance_comes_back_with_time(clock, start_hub, sqlite_url, connect):
    guesser = await connect(await start_hub(sqlite_url, max_per_address=4))

    async def guesses_allowed():
        return (await first_refusal(lambda: guesser.ask("peek", room="222222")))[0]

    assert await guesses_allowed() == 20
    await clock.advance(61)
    assert await guesses_allowed() == 2


async def test_guessing_codes_is_limited_but_ones_own_table_is_not(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, max_per_address=4)
    owner, guesser = await connect(hub), await connect(hub)
    room = await seat_table([owner])
    assert (await first_refusal(lambda: guesser.ask("peek", room="222222")))[0] == 20
    for kind in ("peek", "join", "watch", "record", "leave"):
        assert await guesser.error(kind, room=room) == "rate_limited"
    await (await connect(hub, token=owner.token)).ok("join", room=room)


async def test_a_flood_is_refused_in_order_but_a_legal_move_never(start_hub, sqlite_url, connect):
    player = await connect(await start_hub(sqlite_url))
    await seat_table([player])
    turn = await player.until(lambda: player.my_turn)
    flood = [player.ask("ping", id=number) for number in range(330)]
    *replies, moved = await asyncio.gather(
        *flood, player.ask("move", turn=turn["number"], move=turn["legal"][0])
    )
    assert [reply["id"] for reply in replies] == list(range(330))
    assert {reply.get("code") for reply in replies} == {None, "rate_limited"}
    assert moved["type"] == "ok"


async def test_a_client_that_does_not_read_is_cut(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    deaf, friend = await connect(hub), await connect(hub)
    await seat_table([deaf, friend], start=False)
    deaf.socket.transport.pause_reading()
    session = next(session for session in hub.hub.sessions if session.player == deaf.player)
    # The kernel buffers megabytes on loopback, which real play would take too long to fill.
    for _ in range(1000):
        session.show(bytes(100_000))
        await asyncio.sleep(0)
        if session.closed:
            break
    assert session.closed
    await friend.until(lambda: not friend.state["seats"][0]["online"])
    await deaf.cut()


async def test_spectators_are_limited(start_hub, sqlite_url, connect, monkeypatch):
    monkeypatch.setattr(seating, "MAX_SPECTATORS", 2)
    hub = await start_hub(sqlite_url)
    room = await seat_table([await connect(hub)])
    watchers = [await connect(hub) for _ in range(6)]
    replies = await asyncio.gather(*(watcher.ask("watch", room=room) for watcher in watchers))
    assert [reply.get("code") for reply in replies].count("room_full") == 4
    await next(w for w, r in zip(watchers, replies, strict=True) if "room" in r).ok(
        "watch", room=room
    )


async def test_a_socket_that_sends_no_request_is_dropped(clock, start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    reader, writer = await asyncio.open_connection("127.0.0.1", hub.port)
    writer.write(b"GET /ws HTTP/1.1\r\nHost: slow")
    await clock.advance(9)
    assert not reader.at_eof()
    await clock.advance(3)
    assert reader.at_eof()
    writer.close()


async def test_a_browsers_origin_must_be_ours(start_hub, sqlite_url, connect, caplog):
    hub = await start_hub(
        sqlite_url,
        public_url="https://club.example/belote/",
        allow_origins=("https://App.example/", "https://bélote.example"),
    )
    for origin in (hub.http_url.rstrip("/"), "https://club.example", "https://app.example", None):
        await connect(hub, origin=origin)
    await connect(hub, origin="https://xn--blote-bsa.example")
    assert not caplog.records
    for origin in ("https://club.example.evil.example", "http://127.0.0.1:1", "null", "null"):
        assert await status_of(connect(hub, origin=origin)) == 403
    assert ["--allow-origin" in line for line in caplog.messages] == [True] * 3


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Bélote.example/", "https://xn--blote-bsa.example"),
        ("https://be\u0301lote.example:443", "https://xn--blote-bsa.example"),
        ("http://straße.example:81/a/", "http://xn--strae-oqa.example:81"),
        ("http://[2001:DB8::1]:81/", "http://[2001:db8::1]:81"),
    ],
)
def test_an_origin_is_written_as_a_browser_writes_it(url, origin):
    assert origin_of(url) == origin


async def test_forwarded_addresses_count_only_from_a_trusted_proxy(
    start_hub, redis_url, connect, caplog
):
    def from_(address):
        return {"headers": {"X-Forwarded-For": address}}

    plain = await start_hub(redis_url, max_per_address=1)
    await connect(plain, **from_("203.0.113.1"))
    assert await is_turned_away(connect(plain, hello=False, **from_("203.0.113.2")))
    assert ["--trusted-proxy" in line for line in caplog.messages] == [True]

    behind = await start_hub(redis_url, max_per_address=1, trusted_proxies=("127.0.0.0/8",))
    await connect(behind, **from_("203.0.113.1"))
    await connect(behind, **from_("203.0.113.2"))
    assert await is_turned_away(connect(behind, hello=False, **from_("198.51.100.9, 203.0.113.2")))


@pytest.mark.parametrize(
    ("forwarded", "counted"),
    [
        ([], "10.0.0.1"),
        (["junk"], "10.0.0.1"),
        (["203.0.113.7:4711"], "203.0.113.7"),
        (["198.51.100.1, 203.0.113.7", "10.0.0.2"], "203.0.113.7"),
        (["::ffff:203.0.113.7"], "203.0.113.7"),
        (["[2001:db8:1:2:3:4:5:6]:443"], "2001:db8:1:2::/64"),
    ],
)
def test_whose_address_is_counted(forwarded, counted):
    assert limit_key(Proxies(["10.0.0.0/8"]).client(parse_ip("10.0.0.1"), forwarded)) == counted


def test_a_hub_on_loopback_has_no_address_for_friends():
    assert [network_host(host) for host in ("127.0.0.1", "localhost", "::1")] == [None] * 3
    assert network_host("192.0.2.7") == "192.0.2.7"
    assert network_host("0.0.0.0") not in ("0.0.0.0", "127.0.0.1")


async def test_the_network_address_is_told_only_on_the_hubs_machine(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    hub.hub.services.network_url = "http://192.0.2.7:8765/"
    assert (await connect(hub)).greeting["network_url"] == "http://192.0.2.7:8765/"
    remote = await connect(hub, headers={"X-Forwarded-For": "203.0.113.1"})
    assert "192.0.2.7" not in json.dumps(remote.frames)


async def test_closed_connections_leave_nothing_behind(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    tasks = len(hub.hub.services.tasks)
    players = [await connect(hub) for _ in range(3)]
    await seat_table(players, visibility="public")
    for player in players:
        await player.cut()
    await eventually(lambda: not hub.hub.sessions and not len(hub.hub.rooms))
    await eventually(lambda: len(hub.hub.services.tasks) <= tasks)


async def test_small_frames_are_not_held_back_by_tcp(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    await connect(hub)
    (session,) = hub.hub.sessions
    accepted = session.link._transport.get_extra_info("socket")
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
