"""A table with other people: the host's tools, absences, the clock and quick play."""

import json
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from support.browser import BRISK, rig_deals
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_host_runs_a_club_evening(hub, visit, connect):
    host = await visit(hub.http_url, {"options": {"target": 5000}}, size="desktop")
    await host.button("Play with friends").click()
    await host.page.get_by_text("More options").click()
    await host.page.get_by_label("Host without playing").check()
    await host.button("Open the table").click()
    await expect(host(".invite")).to_contain_text("--host 0.0.0.0")
    room = await host(".room-code b").inner_text()

    pest, player, watcher = [await connect(hub, name=name) for name in ("Pest", "Ana", "Eye")]
    await pest.ok("join", room=room)
    await host.button("Manage: Pest").click()
    await host.button("Ban from this table").click()
    await host("dialog[open] .primary").click()
    assert (await pest.frame("left"))["reason"] == "removed"
    await player.ok("join", room=room, seat=0)
    await host.page.get_by_label("Bot for seat 3").select_option("Bot · Beginner")
    await host.button("Start, with bots").click()
    await expect(host(".seat.north")).to_contain_text("Bot · Beginner")

    latecomer = await visit(f"{hub.http_url}#room={room.lower()}", {"name": "Late"})
    await latecomer.button(re.compile("Ask for .Marcel.’s seat")).click()
    await host.button("Refuse").click()
    await expect(latecomer(".door")).to_contain_text("You were not given the seat")
    await latecomer.button(re.compile("Ask for .Marcel.’s seat")).click()
    await host.button("Let in").click()
    await expect(latecomer(".hand .card").first).to_be_visible()
    await expect(host(".seat.east b")).to_have_text("Late")

    await watcher.ok("watch", room=room)
    await host.button("Menu").click()
    await host.page.get_by_label("Allow spectators").uncheck()
    assert (await watcher.frame("left"))["reason"] == "closed"
    await expect(host(".table")).to_be_visible()


async def test_friends_pause_the_clock_and_let_a_bot_stand_in(hub, visit, connect, monkeypatch):
    rig_deals(monkeypatch, dealer=3)
    friend = await connect(hub, name="Ana")
    room = await seat_table([friend], start=False, target=5000, clock=600, coach=True)
    me = await visit(f"{hub.http_url}#room={room}")
    await me.sit()
    await me("[data-seat='2'] button").click()
    await expect(me("[data-seat='2']")).to_contain_text("You")
    await me.page.get_by_label("Your name").fill("Bo")
    await me.page.keyboard.press("Enter")
    await friend.until(lambda: friend.state["seats"][2]["name"] == "Bo")
    await friend.ok("start", bots="basic")
    await expect(me(".active .clock")).to_have_text(re.compile(r"^\d{3}$"))
    await expect(me(".bar .tags")).to_contain_text("Coach on")

    await me.button("Menu").click()
    await me.button("Pause the clock").click()
    await expect(me(".clock:visible")).to_have_count(0)
    await me.button("Restart the clock").click()
    await expect(me(".clock:visible")).to_have_count(1)

    await friend.ok("react", phrase="well_played")
    await expect(me(".north .speech")).to_have_text("Well played!")
    await me.button("Chat").click()
    await me.button("Phrases").click()
    await me.button("Thanks!").click()
    await friend.until(lambda: len(friend.events("reaction")) == 2)

    await friend.close()
    await expect(me(".seat.north")).to_contain_text("Offline")
    await me.button("Let a bot play").click()
    await expect(me(".seat.north")).to_contain_text("Bot playing")

    await me.button("Menu").click()
    await me.button("Let a bot play for me").click()
    await me.button("Take my seat back").click()
    await expect(me(".seat.south")).not_to_contain_text("Bot playing")


async def test_quick_play_is_listed_and_counts_down(start_hub, visit, connect):
    hub = await start_hub(timings=replace(BRISK, quick_wait=600))
    other = await connect(hub, name="Ana")
    await other.ok("quick")
    me = await visit(hub.http_url)
    await expect(me(".open-tables .listing")).to_contain_text("Ana")
    await me.button("Quick play").click()
    await expect(me(".start")).to_contain_text("Bots take the free seats in")
    for _ in range(2):
        await (await connect(hub)).ok("quick")
    await expect(me(".hand .card")).to_have_count(5)


async def test_a_slow_bot_is_shown_thinking(start_hub, visit, monkeypatch):
    rig_deals(monkeypatch, dealer=0)
    hub = await start_hub(timings=replace(BRISK, bot_pause=600))
    me, sockets = await visit(None), []

    def carry(socket):
        socket.connect_to_server()
        sockets.append(socket)

    await me.page.route_web_socket("**/ws", carry)
    await me.page.goto(hub.http_url)
    await me.button("Play now").click()
    await expect(me(".east.active")).to_contain_text("Bot · Basic")
    news = {"type": "events", "room": me.page.url[-6:], "seq": 0}
    sockets[0].send(json.dumps({**news, "events": [{"event": "thinking", "seat": 1}]}))
    await expect(me(".east")).to_contain_text("Thinking")


async def test_news_from_the_table_does_not_undo_a_change_of_address(hub, visit, connect):
    """A browser changes the address first and tells the page later, so a frame can come between."""
    host, friend = await connect(hub), await connect(hub, name="Ana")
    room = await seat_table([host], start=False)
    me = await visit(None)
    await me.page.add_init_script(
        "addEventListener('hashchange', e => e.stopImmediatePropagation())"
    )
    await me.page.goto(f"{hub.http_url}#room={room}")
    await me.sit()
    await me(".room-code b").wait_for()
    await me.page.evaluate("location.hash = 'rules'")
    await friend.ok("join", room=room, seat=2)
    await expect(me("[data-seat='2']")).to_contain_text("Ana")
    assert await me.page.evaluate("location.hash") == "#rules"
