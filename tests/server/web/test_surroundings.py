"""What the page does with HTTPS, the speaker, a silent friend and a screen that will not load."""

import asyncio
import ssl
import subprocess
from dataclasses import replace

import pytest
from playwright.async_api import expect

from support.browser import BRISK, rig_deals
from support.tcp_proxy import pour
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


def self_signed(folder):
    pem = folder / "tls.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run([*command.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context


async def test_over_https_a_game_is_played_with_a_sound_on_each_turn(
    hub, visit, cleanup, tmp_path, monkeypatch
):
    rig_deals(monkeypatch, dealer=3)

    async def carry(reader, writer):
        from_hub, to_hub = await asyncio.open_connection("127.0.0.1", hub.port)
        await asyncio.gather(pour(reader, to_hub), pour(from_hub, writer))

    proxy = await asyncio.start_server(carry, "127.0.0.1", 0, ssl=self_signed(tmp_path))
    cleanup.callback(proxy.close)
    me = await visit(None, ignore_https_errors=True)
    await me.page.add_init_script(COUNT_NOTES)
    await me.page.goto(f"https://belote.test:{proxy.sockets[0].getsockname()[1]}/")
    await me.button("Play now").click()
    await me.play(until=".hand .legal")
    await me.click("[data-card=JH]")
    await me.until("() => notes > 0 && document.querySelector('.hand .legal')")

    await me.page.evaluate("localStorage['belote.1.sound'] = 'false'; notes = 0")
    await me(".hand .legal").first.press("Enter")
    await expect(me(".hand:has(.legal) .card")).to_have_count(6)
    assert await me.page.evaluate("notes") == 0


async def test_a_friend_who_keeps_the_table_waiting_can_be_played_for(
    start_hub, visit, connect, monkeypatch
):
    rig_deals(monkeypatch, dealer=3)
    hub = await start_hub(timings=replace(BRISK, idle=0))
    friend = await connect(hub, name="Emre")
    room = await seat_table([friend], start=False)
    me = await visit(f"{hub.http_url}#room={room}")
    await me.sit()
    await me(".room-code").wait_for()
    await friend.ok("start", bots="basic")
    await expect(me(".seat.active")).to_contain_text("Emre")
    assert await me(".notice").count() == 0

    await me.page.clock.set_system_time(await me.page.evaluate("Date.now() / 1000") + 32)
    await expect(me(".notice")).to_contain_text("has not played for a while")
    await me.button("Let a bot play").click()
    await friend.until(lambda: friend.state["seats"][0]["stand_in"])


async def test_a_screen_that_could_not_be_fetched_can_be_tried_again(hub, visit):
    me = await visit(hub.http_url)
    await me.page.route("**/boards.js", lambda route: route.abort(), times=1)
    await me.page.get_by_role("link", name="Leaderboards").click()
    await me.button("Try again").click()
    await expect(me(".boards")).to_contain_text("Nobody is on this board yet")
    assert "ERR_FAILED" in me.errors.pop()
