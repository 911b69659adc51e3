"""Reloads, lost connections and second tabs."""

import json
import re

import pytest
from playwright.async_api import expect

from belote_hub.server.community.guests import GUEST
from support.browser import Visitor
from support.fit import misfits_now
from support.tcp_proxy import TcpProxy
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")


class Line:
    """Stands between a page and its hub, and can spoil the next move."""

    def __init__(self):
        self.fault = None
        self.moves = []
        self.rewinding = self.other_cards = False

    def carry(self, page):
        hub = page.connect_to_server()
        deaf, unanswered = False, None

        def tell(**frame):
            page.send(json.dumps(frame))

        async def from_page(text):
            nonlocal deaf, unanswered
            request = json.loads(text)
            if request["type"] != "move":
                return hub.send(text)
            self.moves.append(request["move"])
            fault, self.fault = self.fault, None
            if fault == "unavailable":
                return tell(type="error", id=request["id"], code=fault)
            if fault == "rewound and caught up":
                unanswered = request["id"]
                return hub.send(json.dumps({"type": "join", "room": self.room, "id": "the test's"}))
            deaf, self.rewinding = fault is not None, fault == "rewound"
            self.other_cards = fault == "rewound, then other cards"
            return hub.send(text) if fault in (None, "reply lost") else await page.close()

        async def from_hub(text):
            nonlocal unanswered
            frame = json.loads(text)
            if deaf:
                return await page.close()
            if frame["type"] != "snapshot":
                return page.send(text)
            self.room, seq = frame["room"], frame["seq"]
            if self.other_cards:
                frame["deal"]["tricks"][0]["cards"].reverse()
            tell(**frame | {"seq": seq - bool(self.rewinding or unanswered)})
            if unanswered:
                tell(type="events", room=self.room, seq=seq, events=[])
                tell(type="error", id=unanswered, code="unavailable")
            self.rewinding, unanswered = False, None
            return None

        page.on_message(from_page)
        hub.on_message(from_hub)


async def test_a_move_in_doubt_is_made_exactly_once(start_rigged):
    line = Line()
    me = await start_rigged(carry=line.carry)
    await me.play(until=".hand .legal")

    async def sendings(card, fault):
        """Plays a card that wins its trick, and waits to be asked again."""
        line.fault, line.moves = fault, []
        await me(f".legal[data-card='{card}']").press("Enter")
        await me.asked()
        assert set(line.moves) == {card}
        return len(line.moves), card in await me.cards()

    assert await sendings("JH", "request lost") == (2, False)
    assert await sendings("9H", "unavailable") == (2, False)
    assert await sendings("AH", "reply lost") == (1, False)
    # A store that lost its tail may be asking about other cards, so the player chooses again.
    assert await sendings("TH", "rewound and caught up") == (1, True)
    assert await sendings("TH", "rewound") == (1, True)
    assert await sendings("TH", "rewound, then other cards") == (1, True)


async def test_a_reload_in_mid_trick_shows_the_same_table_and_home_offers_it(start_rigged):
    me = await start_rigged(dealer=2)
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
    me = await visit(None)
    await me.page.clock.install()
    await me.page.goto(f"http://127.0.0.1:{proxy.port}/")
    await me.button("Play now").click()
    await me.asked()

    # As on a phone that slept: the socket looks open and is dead, and the network is not yet back.
    proxy.target_port = 0
    for pipe in proxy.pipes:
        pipe.freeze()
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    await me.page.evaluate(wake)
    await me.page.clock.run_for(3000)
    await expect(me("#connection")).to_contain_text("Connection lost")
    assert await misfits_now(me) == []
    proxy.target_port = hub.port
    await me.page.evaluate(wake)
    await expect(me("#connection")).to_be_empty()
    await me.play()
    assert me.requests("join")[-1]["resume"] >= 1
    # The browser itself logs each connection that fails.
    me.errors = [error for error in me.errors if not re.search("WebSocket conn|net::", error)]


async def test_a_second_tab_takes_the_seat_and_the_first_is_told(hub, visit):
    first = await visit(hub.http_url)
    await first.button("Play now").click()
    await first.asked()
    second = Visitor(await first.page.context.new_page())
    await second.page.goto(first.page.url)
    await second.asked()
    await expect(first("h1")).to_have_text("You are playing elsewhere")

    await first.button("Play here instead").click()
    await first.asked()
    await expect(second("h1")).to_have_text("You are playing elsewhere")
    # The first tab came back for the seat only when it was asked to.
    assert [request.get("resume") for request in first.requests("join")] == [None]


async def test_a_dead_link_and_a_dead_token_still_lead_to_a_game(hub, visit):
    me = await visit(f"{hub.http_url}#room=ZZZZZZ", {"token": "from-another-hub"})
    await expect(me("h1")).to_have_text("This table is gone")
    await me.button("Play now").click()
    await expect(me(".hand .card").first).to_be_visible()


async def test_a_profile_that_a_newer_hub_wrote_is_waited_for_and_not_replaced(hub, visit):
    services = hub.hub.services
    guest, token = await services.community.guests.create("Ana")
    key = f"guest:{guest.player}"
    readable = await services.store.get(key)
    await services.store.put(key, bytes([GUEST.version + 1]) + readable[1:])
    me = await visit(f"{hub.http_url}#profile", {"token": token})
    await eventually(lambda: len(me.requests("hello")) >= 2)
    await services.store.put(key, readable)
    await expect(me(".who")).to_have_text("Ana")
    assert {hello.get("token") for hello in me.requests("hello")} == {token}


async def test_a_paste_too_long_for_a_frame_is_refused_and_not_sent(hub, visit):
    me = await visit(hub.http_url)
    await me("#code").fill("é" * 9000)
    await me("#code").press("Enter")
    await expect(me("#toast")).to_contain_text("Check what you typed")
    assert me.requests("peek") == []
