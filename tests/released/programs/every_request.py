"""Uses every public name of the released client library, on a hub that holds the fixture's store.

Usage: every_request.py ADDRESS CONTENTS. It prints "done" if all went as it did in the release.
"""

import asyncio
import json
import sys
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from belote_hub.rules import Options, View, replay
from belote_hub.server.client import Client, Disconnected, HubError, Table, Verification

ADDRESS, CONTENTS = sys.argv[1], json.loads(Path(sys.argv[2]).read_text())
PATIENT = {"timeout": 60, "patience": 60}


@contextmanager
def refused(code, rule=None):
    try:
        yield
    except HubError as error:
        assert (error.code, error.rule, error.message) == (code, rule, str(error)), error
    else:
        raise AssertionError(f"{code} was expected")


async def arrange_a_table(host, friend, third):
    table = await host.create(options=Options(target=100), sit=True, clock=600, coach=True)
    assert isinstance(table, Table) and table is host.table
    assert (table.phase, table.seat, table.game, table.view) == ("waiting", 0, None, None)
    assert (await friend.peek(room=table.room))["free"] == 3
    assert (await friend.watch(room=host.invite)).seat is None
    assert (await friend.join(room=table.room, seat=2)).seat == 2
    await host.configure(options={"tie": "made"}, spectators=False)
    assert table.options == Options(target=100, tie="made")
    async with Client(host.invite, **PATIENT) as pest:
        await pest.join()
        await host.remove(player=pest.player)
        async for event in pest.events():
            if event["event"] == "left":
                assert (event["room"], event["reason"]) == (table.room, "removed")
                break
    await third.join(table.room, 1)
    await host.start(bots="basic")
    assert table.seats[2]["name"] == friend.name == "Friend"
    assert [type(seat) for seat in table.seats] == [dict] * 4


async def play_a_game(host, friend, third):
    table, hints = host.table, []

    async def choose(view):
        assert isinstance(view, View) and view == table.view
        assert (view.hand, view.legal) == (table.hand, table.legal)
        if view.trump and not hints:
            assert 0 < host.seconds_until(moment=table.snapshot["turn"]["deadline"]) < 700
            with refused("illegal_move", "bidding_over"):
                await host.move(move="pass", turn=table.turn)
            hints.append(await host.hint())
            await host.pause(paused=True)
            await host.stand_in(seat=2, on=False)
            await host.react(phrase="no_hurry")
            assert table.snapshot["paused"] and hints[0]["move"] in view.legal
        return view.legal[-1]

    others = (client.play(lambda view: view.legal[0]) for client in (friend, third))
    await asyncio.gather(host.play(choose=choose), *others)
    await host.ready()
    verification = await host.verify()
    assert verification == Verification(status="verified", reason=verification.reason)
    assert verification and verification.status == "verified"
    game = replay(await host.record(room=table.room, game=table.game))
    assert (game.totals, game.winner, game.scores) == (table.totals, table.winner, table.sheet)
    assert hints and table.awaiting == ()
    assert (await host.game())["summary"]["game"] == table.game
    await third.leave()
    for client in (host, friend):
        await client.rematch()
    await host.wait_for(condition=lambda table: table.phase == "playing" and table.view)


async def knock_at_it(host, third):
    knocking = asyncio.create_task(third.knock(room=host.table.room, seat=3))
    await host.wait_for(lambda table: table.snapshot["knocks"])
    await host.admit(player=third.player, accept=True)
    assert (await knocking).seat == 3


async def look_around(ana):
    rated = CONTENTS["games"]["rated"]
    assert CONTENTS["rooms"]["unfinished"] in ana.rooms
    assert CONTENTS["rooms"]["public"] in [listing["room"] for listing in await ana.list_rooms()]
    assert (await ana.daily(day=date(2026, 12, 23))).phase == "over"
    assert (await ana.day(day="2026-12-22"))["rank"] == 1
    assert len((await ana.board(board="rating", day=None, start=1, count=2))["top"]) == 2
    assert (await ana.profile())["streak"] == 2
    assert (await ana.review(game=ana.review_link(game=rated), seat=0, progress=print))["marks"]
    assert [game["summary"]["kind"] async for game in ana.export()] == ["friends", "daily", "daily"]
    assert set("".join(await ana.qr(text="Belote"))) == {"0", "1"}
    assert await ana.ping() >= 0
    assert (await ana.request("peek", room=ana.table.room))["type"] == "ok"


async def come_and_go(guest, other):
    assert (await guest.quick(options={"target": 200})).snapshot["kind"] == "quick"
    room = (await guest.solo(options={"target": 100}, bots="random")).room
    await guest.leave(room=room)
    token = await other.redeem(link=await guest.transfer())
    async with Client(ADDRESS, token=token, **PATIENT) as phone:
        assert phone.player == guest.player
    await guest.delete_profile()
    assert not guest.connected
    try:
        await Client(ADDRESS, token=guest.token, **PATIENT).connect()
    except Disconnected as error:
        assert isinstance(error, HubError) and error.code == "bad_token"
    else:
        raise AssertionError("a deleted profile's token still works")


async def main():
    host = Client(address=ADDRESS, name="Host", codec="json", fair_deals=True, **PATIENT)
    await host.connect()
    async with (
        Client([ADDRESS], name="Friend", codec="msgpack", **PATIENT) as friend,
        Client(ADDRESS, fair_deals=False, **PATIENT) as third,
        Client(ADDRESS, token=CONTENTS["guests"]["ana"]["token"], **PATIENT) as ana,
    ):
        await arrange_a_table(host, friend, third)
        await play_a_game(host, friend, third)
        await knock_at_it(host, third)
        await look_around(ana)
        await come_and_go(third, friend)
    await host.close()
    with refused("closed"):
        await host.ping()
    print("done")


asyncio.run(main())
