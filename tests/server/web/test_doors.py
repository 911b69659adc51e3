"""Coming to a table, going away from it, and finding it again."""

import asyncio
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from support.browser import BRISK, rig_deals
from support.browser_community import as_player
from support.community import use_quick_experts
from support.tcp_proxy import TcpProxy
from support.waiting import eventually
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "9c1d5e0f3a7b4d62a8e1"


def people(wire):
    return [seat["name"] for seat in wire.state["seats"] if seat["player"]]


async def test_a_link_is_read_however_it_was_rewritten(call):
    rewritten = [
        "#room=K7MQ2X?fbclid=x",
        "#room=K7MQ2X&utm_source=mail",
        "?fbclid=x#room=K7MQ2X",
        "#room%3DK7MQ2X",
        "#room%253DK7MQ2X%253Ffbclid%253Dx",
        "#/ROOM=K7MQ2X).",
        "#room=K7MQ2X%20see%20you",
        "#room=K7MQ2X#top",
        "?fbclid=x%23room%3DK7MQ2X",
        "?room=K7MQ2X",
    ]
    read = "args.map((link) => m.route(new URL(link, location.href)))"
    found = await call("core/router.js", read, *rewritten)
    assert {(each["name"], each["argument"]) for each in found} == {("room", "K7MQ2X")}
    [review, junk] = await call(
        "core/router.js", read, f"#review={GAME}&amp;seat=2%26move=7.", "#%ff%"
    )
    assert review == {"name": "review", "argument": GAME, "params": {"seat": "2", "move": "7"}}
    assert junk["name"] == ""


async def test_an_invite_offers_play_or_watch_and_takes_no_seat_by_itself(hub, visit, connect):
    host = await connect(hub, name="Ana")
    room = await seat_table([host], start=False, clock=60)
    me = await visit(f"{hub.http_url}%23room%3D{room.lower()}?fbclid=x", {"name": "Bo"})
    await expect(me("h1")).to_contain_text("Ana")
    await expect(me(".door")).to_contain_text("60 s a turn")
    await host.ok("ping")
    assert people(host) == ["Ana"]

    await me.button("Watch").click()
    await host.until(lambda: host.state["spectators"] == 1)
    await me.page.reload()
    await me(".room-code").wait_for()
    assert people(host) == ["Ana"]

    await me.page.goto("about:blank")
    await me.page.goto(f"{hub.http_url}#room={room}?fbclid=x")
    await me.page.get_by_label("Your name").fill("Bob")
    await me.sit()
    await host.until(lambda: people(host) == ["Ana", "Bob"])


async def test_back_in_mid_game_asks_what_leave_asks(hub, visit, connect):
    host = await connect(hub, name="Ana")
    room = await seat_table([host], start=False)
    me = await visit(f"{hub.http_url}#room={room}")
    await me.sit()
    await host.ok("start", bots="basic")

    for reload in (False, True):
        if reload:
            await me.page.reload()
        await me(".hand .card").first.wait_for()
        await me.page.evaluate("history.back()")
        await expect(me("dialog")).to_contain_text("Leave")
        await me.button("Cancel").click()
        assert me.page.url.endswith(room)
    assert me.requests("leave") == []

    await me.page.evaluate("history.back()")
    await me("dialog .primary").click()
    await me(".home").wait_for()
    await host.until(lambda: host.state["seats"][1]["stand_in"])
    await me.button("Continue").click()
    await host.until(lambda: not host.state["seats"][1]["stand_in"])


async def test_a_review_keeps_the_seat_and_gives_way_to_the_next_game(hub, visit, connect):
    host = await connect(hub, name="Ana")
    room = await seat_table([host], start=False, target=1)
    me = await visit(f"{hub.http_url}#room={room}", {"name": "Bo"})
    await me.sit()
    await host.ok("start", bots="basic")
    await asyncio.gather(host.play(), me.play())
    result = await me(".result .over").inner_text()

    await me.button("Review").click()
    await me(".review").wait_for()
    await me.page.go_back()
    await expect(me(".result .over")).to_have_text(result, use_inner_text=True)
    await me.button("Review").click()
    await me(".review").wait_for()
    await me.page.reload()
    await eventually(lambda: len(me.requests("join")) == 3)
    await host.until(lambda: host.state["seats"][1]["online"])
    assert (me.requests("leave"), people(host)) == ([], ["Ana", "Bo"])

    await host.ok("start", bots="basic")
    await me(".hand .card").first.wait_for()
    assert me.page.url.endswith(room)


async def test_a_newcomer_takes_a_bots_seat_between_deals(hub, visit, connect, monkeypatch):
    rig_deals(monkeypatch, dealer=3)
    host = await connect(hub, name="Ana")
    await seat_table([host], target=5000, visibility="public", clock=600)
    await eventually(lambda: hub.hub.services.lobby.listings())
    me = await visit(hub.http_url, {"name": "Bo"})
    await expect(me(".open-tables")).to_contain_text("600 s a turn")
    await me.page.get_by_role("link", name="Join").click()
    await me.button("Play from the next deal").click()
    await host.until(lambda: host.state["queue"])

    await host.play(stop=lambda state: len(people(host)) == 2)

    await expect(me(".table")).to_contain_text("Bo")
    await eventually(lambda: "#room=" in me.page.url)


async def test_quick_play_offers_the_ranked_table_that_just_filled_with_bots(
    start_hub, visit, connect, monkeypatch
):
    use_quick_experts(monkeypatch)
    hub = await start_hub(timings=replace(BRISK, quick_wait=0))
    first = await connect(hub, name="Ana")
    await first.ok("quick")

    async def listed_in_play():
        return [room for room in (await first.ok("list"))["rooms"] if room["phase"] == "playing"]

    await eventually(listed_in_play)
    me = await visit(hub.http_url, {"name": "Bo"})
    await me.button("Quick play").click()

    offers = ["Ask for a seat in the next game", "Watch", "Play at a new table", "Home"]
    await expect(me(".door .button")).to_have_text(offers)
    await me.button("next game").click()
    await first.until(lambda: [each["name"] for each in first.state["queue"]] == ["Bo"])
    assert first.state["ranked"]


async def test_the_door_says_when_nobody_can_answer_and_a_closed_tab_asks_no_more(
    hub, visit, connect
):
    host = await connect(hub, name="Ana")
    room = await seat_table([host])
    me = await visit(f"{hub.http_url}#room={room}")
    await me.button("Ask for").click()
    await host.until(lambda: host.state["knocks"])
    await me.page.goto("about:blank")
    await host.until(lambda: not host.state["knocks"])

    await host.close()
    await me.page.goto(f"{hub.http_url}#room={room}")
    await expect(me(".door")).to_contain_text("Nobody is at the table")
    await expect(me.button("Ask for")).to_be_hidden()


async def test_a_seat_that_was_given_away_is_not_called_another_tabs(hub, visit, connect, cleanup):
    proxy = await cleanup.enter_async_context(TcpProxy(hub.port))
    host, latecomer = await connect(hub), await connect(hub)
    room = await seat_table([host], start=False)
    me = await visit(f"http://127.0.0.1:{proxy.port}/#room={room}")
    await me.sit()
    await host.ok("start", bots="basic")
    await me(".hand .card").first.wait_for()
    proxy.target_port = 0
    proxy.cut()
    await host.until(lambda: not host.state["seats"][1]["online"])
    await latecomer.ok("knock", room=room, seat=1)
    await host.ok("admit", player=latecomer.player)

    proxy.target_port = hub.port

    await expect(me("h1")).to_have_text("Your seat was given up")
    # The browser itself logs each connection that fails.
    me.errors = [error for error in me.errors if not re.search("WebSocket conn|net::", error)]


async def test_home_lists_every_table_tells_them_apart_and_gives_one_up(hub, visit):
    me = await visit(hub.http_url)
    wire = await as_player(me, hub)
    rooms = [(await wire.ok("solo", settings={"bots": "basic"}))["room"] for _ in range(3)]
    rooms.append((await wire.ok("create", sit=False))["room"])
    await wire.close()
    await me.page.reload()

    await me(".resumable summary").click()
    rows = me(".resumable .listing")
    for room in rooms:
        await expect(rows.filter(has_text=room)).to_be_visible()
    await expect(rows.filter(has_text=rooms[3])).to_contain_text("You are the host")
    await rows.filter(has_text=rooms[0]).get_by_role("button", name="Give up").click()
    await me("dialog .primary").click()
    await expect(rows).to_have_count(3)
    await rows.filter(has_text=rooms[3]).get_by_role("button", name="Continue").click()
    await expect(me(".room-code b")).to_have_text(rooms[3])
