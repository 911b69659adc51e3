"""Terms, seats and queues, through the library."""

import asyncio

import pytest

from belote_hub.client import HubError
from belote_hub.server.timings import Timings


def first(view):
    return view.legal[0]


@pytest.fixture
async def friends(hub, client):
    """Ana is host and sits South, Bo East and Cy North."""
    ana, bo, cy = players = [await client(hub.url, name=name) for name in ("Ana", "Bo", "Cy")]
    room = (await ana.create(bots="expert")).room
    await bo.join(room, 1)
    await cy.join(room, 2)
    await ana.wait_for(lambda table: table.seats[2]["player"])
    return players


def names(table):
    return [seat["name"] for seat in table.seats]


async def test_new_terms_need_everybodys_yes_and_a_return_is_none(hub, client, friends):
    ana, bo, cy = friends
    old = ana.table.snapshot["terms"]
    await ana.configure({"target": 1500})
    assert ana.table.next_game == {"ranked": False, "reason": "unasked", "unasked": [1, 2]}
    with pytest.raises(HubError) as refusal:
        await bo.agree(old)
    assert refusal.value.code == "too_late"
    await bo.wait_for(lambda table: table.options.target == 1500)
    await bo.agree()
    cy = await client(hub.url, token=cy.token)
    assert (await cy.join(ana.table.room, returning=True)).next_game["unasked"] == [2]
    await cy.agree()
    assert cy.table.next_game["ranked"]


async def test_partners_are_placed_swapped_and_drawn(friends):
    ana, bo, cy = friends
    await ana.place(bo.player, 2)
    assert names(ana.table) == ["Ana", "Cy", "Bo", None]
    await cy.swap(bo.player)
    assert cy.table.snapshot["swaps"] == [{"player": cy.player, "other": bo.player}]
    await cy.swap(None)
    assert cy.table.snapshot["swaps"] == []
    await cy.swap(bo.player)
    await bo.answer_swap(cy.player)
    assert names(bo.table) == ["Ana", "Bo", "Cy", None]
    await ana.wait_for(lambda table: names(table) == names(bo.table))
    await ana.draw()
    assert names(ana.table)[ana.table.seat ^ 2] != "Cy"


async def test_a_freed_seat_is_no_ban_and_a_ban_can_be_lifted(friends):
    ana, bo, _ = friends
    room = ana.table.room
    await ana.unseat(bo.player)
    await bo.ping()
    await bo.join(room)
    await ana.remove(bo.player)
    assert await ana.bans() == [{"player": bo.player, "name": "Bo"}]
    with pytest.raises(HubError, match="removed"):
        await bo.join(room)
    await ana.unban(bo.player)
    assert (await bo.join(room)).seat is not None


async def test_tables_are_listed_and_given_up(hub, client):
    ana = await client(hub.url)
    played = (await ana.solo(bots="basic")).room
    hosted = (await ana.create(sit=False)).room
    listed = {table["listing"]["room"]: table["seat"] for table in await ana.tables()}
    assert listed == {played: 0, hosted: None}
    await ana.give_up(played)
    assert ana.table.room == hosted
    await ana.give_up()
    assert await ana.tables() == []


@pytest.mark.parametrize("watching", [False, True])
async def test_a_reserved_seat_comes_between_deals(hub, client, watching):
    ana, bo = await client(hub.url), await client(hub.url)
    table = await ana.create({"target": 5000}, visibility="public", bots="basic")
    await ana.start()
    if watching:
        await bo.watch(table.room)
    reserving = asyncio.create_task(bo.reserve(table.room))
    await ana.wait_for(lambda table: table.snapshot["queue"])
    playing = asyncio.create_task(ana.play(first))
    seat = (await reserving).seat
    playing.cancel()
    assert bo.table.played_by[seat]["player"] == bo.player


async def test_a_cancelled_request_for_a_seat_is_withdrawn(hub, client):
    ana, bo = await client(hub.url), await client(hub.url)
    table = await ana.solo(bots="basic")
    knocking = asyncio.create_task(bo.knock(table.room, 1))
    await ana.wait_for(lambda table: table.snapshot["knocks"])
    knocking.cancel()
    await ana.wait_for(lambda table: not table.snapshot["knocks"])
    assert (await bo.create()).seat == 0


async def test_a_reconnect_sits_down_again_as_released_but_agrees_to_nothing(hub, meddler, client):
    ana, bo = await client(hub.url), await client(meddler.url, codec="json")
    room = (await ana.create()).room
    await bo.join(room)
    meddler.open.clear()
    meddler.cut()
    await ana.unseat(bo.player)
    meddler.open.set()
    await anext(event async for event in bo.events() if event["event"] == "reconnected")
    await ana.wait_for(lambda table: table.next_game["unasked"] == [1])


async def test_a_reconnect_leaves_a_stand_in_that_you_asked_for(hub, meddler, client):
    ana, bo = await client(hub.url), await client(meddler.url, codec="json")
    await bo.join((await ana.create(bots="basic")).room, 1)
    await ana.start()
    await bo.stand_in(1)
    meddler.cut()
    await anext(event async for event in bo.events() if event["event"] == "reconnected")
    assert bo.table.seats[1]["stand_in"]


@pytest.mark.parametrize("moment", ["2030-05-15 11:00", "2030-05-15 13:00"])
async def test_a_countdown_is_right_after_the_wall_clock_steps(
    clock, start_hub, sqlite_url, client, moment
):
    hub = await start_hub(sqlite_url, timings=Timings(score_pause=1e6))
    ana = await client(hub.url)
    await ana.solo(bots="basic", clock=30)
    table = await ana.wait_for(lambda table: table.legal)

    def seconds_left():
        return ana.seconds_until(table.snapshot["turn"]["deadline"])

    await clock.advance(10)
    clock.set(moment)
    assert seconds_left() == pytest.approx(20, abs=0.1)
    # A hub takes a step forward for an outage, and renews the clock. Let that pass.
    await clock.advance(2)
    await ana.move(table.legal[-1])
    await ana.wait_for(lambda table: table.legal)
    await clock.advance(5)
    assert seconds_left() == pytest.approx(25, abs=0.1)
