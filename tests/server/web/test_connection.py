"""Reloads, lost connections and second tabs."""

import json
import re

import pytest
from playwright.async_api import expect

from support.browser import Visitor
from support.tcp_proxy import TcpProxy
from support.wire import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG_GAME = {"options": {"target": 5000}}


class Line:
    """Stands between a page and its hub, and can spoil the next move."""

    def __init__(self):
        self.fault = None
        self.moves = []
        self.snapshots = 0
        self.rewind = False

    def carry(self, page):
        hub = page.connect_to_server()
        deaf = False

        async def from_page(text):
            nonlocal deaf
            request = json.loads(text)
            if request["type"] != "move":
                return hub.send(text)
            self.moves.append(request["turn"])
            fault, self.fault = self.fault, None
            if fault == "unavailable":
                return page.send(json.dumps({"type": "error", "id": request["id"], "code": fault}))
            deaf = fault is not None
            if fault == "request lost":
                return await page.close()
            return hub.send(text)

        async def from_hub(text):
            frame = json.loads(text)
            if deaf:
                return await page.close()
            if frame["type"] == "snapshot":
                self.snapshots += 1
                frame["seq"] -= self.rewind
            return page.send(json.dumps(frame))

        page.on_message(from_page)
        hub.on_message(from_hub)


async def test_a_move_in_doubt_is_made_exactly_once(hub, visit):
    me, line = await visit(None, LONG_GAME), Line()
    await me.page.route_web_socket("**/ws", line.carry)
    await me.page.goto(hub.http_url)
    await me.button("Play now").click()
    await me.play(until=".hand .legal")

    for fault, sendings in [("request lost", 2), ("reply lost", 1), ("unavailable", 2)]:
        hand, line.fault, line.moves = await me.cards(), fault, []
        await me(".hand .legal").first.press("Enter")
        await expect(me(".hand .card")).to_have_count(len(hand) - 1)
        await me.asked()
        assert line.moves == line.moves[:1] * sendings, fault

    # A store that lost its tail may be asking about other cards, so the player chooses again.
    line.fault, line.moves, line.rewind, snapshots = "request lost", [], True, line.snapshots
    await me(".hand .legal").first.press("Enter")
    await eventually(lambda: line.snapshots > snapshots)
    await me.asked()
    assert len(line.moves) == 1


async def test_a_reload_in_mid_trick_shows_the_same_table_and_home_offers_it(hub, visit):
    me = await visit(hub.http_url, LONG_GAME)
    await me.button("Play now").click()
    await me.play(until=".table:has(.slot):has(.legal)")

    async def table():
        await me.asked()
        return [await me.cards(part) for part in (".hand .card", ".hand .legal", ".slot")]

    before = await table()
    await me.page.reload()
    assert await table() == before
    await me.button("Menu").click()
    await me.button("Leave").click()
    await me.button("Continue").click()
    assert await table() == before


async def test_a_lost_hub_is_shown_and_the_game_goes_on_when_it_is_back(start_hub, cleanup, visit):
    hub = await start_hub()
    proxy = await cleanup.enter_async_context(TcpProxy(hub.port))
    me = await visit(f"http://127.0.0.1:{proxy.port}/")
    await me.button("Play now").click()
    await me.asked()

    # As on a phone that slept: the socket looks open and is dead, and the network is not yet back.
    proxy.target_port = 0
    for pipe in proxy.pipes:
        pipe.freeze()
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    await me.page.evaluate(wake)
    await expect(me("#connection")).to_contain_text("Connection lost")
    proxy.target_port = hub.port
    await me.page.evaluate(wake)
    await expect(me("#connection")).to_be_empty()
    await me.play()
    assert me.requests("join")[-1]["resume"] >= 1
    # The browser itself logs each connection that fails.
    me.errors = [error for error in me.errors if not re.search("WebSocket conn|net::", error)]


async def test_a_second_tab_takes_the_seat_and_the_first_is_told(hub, visit):
    first = await visit(hub.http_url, LONG_GAME)
    await first.button("Play now").click()
    await first.asked()
    second = Visitor(await first.page.context.new_page())
    await second.page.goto(first.page.url)
    await second.asked()
    await expect(first("h1")).to_have_text("You are playing elsewhere")
    await eventually(lambda: len(first.requests("hello")) >= 3)
    assert first.requests("join") == []

    await first.button("Play here instead").click()
    await first.asked()
    await expect(second("h1")).to_have_text("You are playing elsewhere")


async def test_a_dead_link_and_a_dead_token_still_lead_to_a_game(hub, visit):
    me = await visit(f"{hub.http_url}#room=ZZZZZZ", {"token": "from-another-hub"})
    await expect(me("h1")).to_have_text("This table is gone")
    await me.button("Play now").click()
    await expect(me(".hand .card").first).to_be_visible()
