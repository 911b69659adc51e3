"""Many people behind one address: their connections, their wrong codes and their public rooms."""

import asyncio
from functools import partial

import pytest
from websockets.exceptions import InvalidStatus

from belote_hub.cli.play import find_room
from belote_hub.client import Client, HubError
from belote_hub.server.contest.entering import MAX_PEOPLE
from belote_hub.server.hub import lobby
from belote_hub.server.hub.config import DEFAULT_MAX_PER_ADDRESS
from belote_hub.server.hub.limits import Limits
from support.contests import Concours
from support.waiting import eventually
from support.wire import seat_table


async def use_up_wrong_codes(guesser):
    while await guesser.error("peek", room="222222") == "unknown_room":
        pass


async def hang_up(hub, wire):
    before = len(hub.hub.sessions)
    await wire.cut()
    await eventually(lambda: len(hub.hub.sessions) < before)


async def stays(connect, hub, **hello):
    wire = await connect(hub, hello=False)
    if (await wire.ask("hello", rules=2, **hello))["type"] == "ok":
        return True
    assert await wire.close_code() == 1013
    return False


async def test_only_a_seat_with_others_gets_past_the_limit(start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url, max_per_address=4)
    ana, bo, alone, gone = players = [await connect(hub) for _ in range(4)]
    room = await seat_table([ana, bo, gone])
    await gone.ok("leave")
    await alone.ok("solo")
    for wire in players:
        await hang_up(hub, wire)
        neighbour = await connect(hub)

    for refused in ({"token": alone.token}, {"token": gone.token}, {}, {"contest": "222222"}):
        assert not await stays(connect, hub, **refused)
    await (await connect(hub, token=ana.token)).ok("join", room=room, returning=True)
    assert [await stays(connect, hub, token=ana.token) for _ in range(3)] == [True, True, False]
    # Those who stayed took no ordinary place.
    await hang_up(hub, neighbour)
    assert await stays(connect, hub)


async def test_a_hall_of_more_than_the_limit_enters_and_plays_under_a_ceiling(
    start_hub, sqlite_url, connect
):
    hub = await start_hub(sqlite_url, max_per_address=3)
    club = await Concours(partial(connect, hub, rules=2)).open(4)
    await use_up_wrong_codes(await connect(hub))
    for _ in range(2):
        await connect(hub)

    # The ordinary places are taken. An entrant comes back, and a newcomer needs the whole link.
    player = next(iter(club.people.values()))
    await hang_up(hub, player)
    club.people[player.player] = await club.guest(token=player.token)
    await club.state(club.people[player.player])
    await club.play_round()
    link = f"{hub.http_url}#contest={club.code}&key={(await club.state())['link_key']}"
    assert not await stays(connect, hub, contest=club.code)
    async with Client(link, rules=2) as onlooker:
        assert (await onlooker.contest(club.code))["name"] == "Friday"
        assert onlooker.contest_link == link
        assert [await stays(connect, hub, contest=link) for _ in range(2)] == [True, True]
        assert len(hub.hub.sessions) == 15
        with pytest.raises(InvalidStatus, match="429"):
            await connect(hub, token=player.token)


def test_the_default_allowances_cover_a_full_contest_that_arrives_at_once():
    limits, people = Limits(DEFAULT_MAX_PER_ADDRESS), MAX_PEOPLE
    assert limits.ceiling._most >= people + DEFAULT_MAX_PER_ADDRESS
    assert limits.sockets._most >= people * 7
    for allowance, each in (
        (limits.handshakes, 3),
        (limits.guests, 1),
        (limits.profile_changes, 2),
        (limits.contest_entries, 1),
        (limits.qr_codes, 1),
        (limits.contest_rows, 3 * people),
    ):
        assert allowance._burst >= people * each, allowance._what


async def test_a_links_key_passes_the_limit_of_wrong_codes(start_hub, redis_url, connect):
    hub, other = await start_hub(redis_url, max_per_address=10), await start_hub(redis_url)
    guesser, friend = await connect(hub, rules=2), await connect(hub)
    club = await Concours(partial(connect, other, rules=2)).open(0)
    async with Client(other.url) as host:
        room, key = (await host.create()).room, host.table.snapshot["link_key"]
        # A contest's code is no wrong guess, though a page tries it as a room's first.
        for _ in range(25):
            assert await guesser.error("peek", room=club.code) == "unknown_room"
        assert key not in str(await guesser.ok("peek", room=room))
        await use_up_wrong_codes(guesser)

        others_key = (await club.state())["link_key"]
        for typed in (room, f"room={room}&key={others_key}", f"room=222222&key={key}"):
            assert await guesser.error("join", room=typed) == "rate_limited"
        await guesser.ok("peek", room=f"Come! {hub.http_url}%23room%3D{room}&amp;key={key}.")

        async with Client(hub.url) as stranger:
            with pytest.raises(HubError, match="wrong codes"):
                await stranger.watch(room)
            await stranger.watch(find_room(hub.url, host.invite)[1])
        async with Client(f"{hub.http_url}#room={room}&key={key}") as spectator:
            await spectator.watch()
            spectator._channel.drop()
            async for event in spectator.events():
                if event["event"] == "reconnected":
                    break
            assert spectator.invite.endswith(f"#room={room}&key={key}")

        inviter = await connect(other)
        await inviter.ok("join", room=room)
        for one, another in ((inviter, friend), (friend, inviter)):
            await one.ok("befriend", player=another.player)
        await inviter.ok("invite", player=friend.player)
        assert await friend.error("peek", room="222222") == "rate_limited"
        await friend.ok("join", room=room)


async def test_nobody_crowds_others_off_the_list(start_hub, store_url, connect, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_LISTED", 15)
    hub = await start_hub(store_url, max_per_address=200, trusted_proxies=("127.0.0.1",))

    async def open_room(address, **hello):
        wire = await connect(hub, headers={"X-Forwarded-For": address}, **hello)
        await wire.ok("create", settings={"visibility": "public"})
        return wire

    async def listed(wires):
        rooms = {listing["room"] for listing in (await real[0].ok("list"))["rooms"]}
        return sum(wire.room in rooms for wire in wires)

    real = [await open_room(f"203.0.113.{n}") for n in (1, 2)]
    await real[0].ok("start", bots="basic")
    one_guest = [await open_room("192.0.2.1")]
    one_guest += [await open_room(f"192.0.2.{n}", token=one_guest[0].token) for n in range(2, 8)]
    assert await listed(one_guest) == 7
    one_address = [await open_room("198.51.100.1") for _ in range(13)]
    assert await asyncio.gather(*map(listed, (real, one_guest, one_address))) == [2, 3, 10]

    # A room that leaves the list gives its share back.
    await one_address[0].ok("configure", settings={"visibility": "private"})
    later = [await open_room("198.51.100.1") for _ in range(2)]
    assert [await listed([wire]) for wire in later] == [1, 0]
