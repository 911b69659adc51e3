"""An operator's name, logo and words on the page, and the privacy page."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from belote_hub.server.community import (
    acts,
    arrivals,
    calendar,
    chats,
    circles,
    days,
    reports,
    tokens,
)
from belote_hub.server.hub.branding import Branding, Logo
from belote_hub.server.store.sqlite import backups
from belote_hub.server.timings import DAY, Timings
from support.browser import ROOT
from support.fit import misfits_now
from support.images import SVG, png
from support.site import Site
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLUB = Branding(
    name='Amicale "<b>{x}</b>" & Beloteurs de Rémy',
    logo=Logo.of(SVG),
    welcome='Every Friday at eight, in the village hall. <img src="x"> Bring a partner or two',
    contact="<i>Marie</i>: marie@club.example, https://club.example/a.",
    default_game="contree",
)
LOGO_WIDTH = "() => document.querySelector('.hero img')?.naturalWidth"
IS_COPIED = """async (name) => {
  const page = await caches.match(new URL('.', location).href, {ignoreVary: true});
  return (await page?.text())?.includes(name);
}"""


async def test_the_page_is_the_operators_and_follows_a_change_even_offline(
    start_hub, visit, cleanup, tmp_path
):
    hub = await start_hub(branding=CLUB)
    site = await cleanup.enter_async_context(Site(hub.port, "/club/"))
    me = await visit(f"{site.url}club/", {"options": {}}, size="small", service_workers="allow")

    async def manifest():
        return await (await me.page.request.get(f"{site.url}club/app.webmanifest")).json()

    await expect(me(".hero h1")).to_have_text(CLUB.name)
    await expect(me(".hero p")).to_have_text(CLUB.welcome)
    await expect(me(".contact")).to_have_text(f"Contact: {CLUB.contact}")
    links = await me(".contact a").evaluate_all("all => all.map((link) => link.href)")
    assert links == ["mailto:marie@club.example", "https://club.example/a"]
    assert await me.page.title() == (await manifest())["name"] == CLUB.name
    assert await me.until(LOGO_WIDTH) == 40
    logo = await me(".hero img").evaluate("image => image.src")
    assert await me("link[rel=icon]").evaluate("link => link.href") == logo
    await expect(me.button("Play now")).to_be_in_viewport(ratio=1)
    await expect(me.button("Play now")).to_contain_text("Contrée")
    await me(".game-picker [value=belote]").click()

    # Opened by itself, an SVG is a document, whose scripts must not reach the profile.
    alone = await me.page.context.new_page()
    await alone.goto(logo)
    assert await alone.evaluate("[window.ran, origin]") == [None, "null"]
    await alone.close()

    changed = replace(CLUB, name="W" * 40, logo=Logo.of(png(192, 192)), welcome="One\nTwo")
    site._hub_port = (await start_hub(branding=changed, store=f"sqlite:///{tmp_path}/2.db")).port
    await me.page.reload()
    await expect(me(".welcome")).to_have_text("One Two")
    [icon] = (await manifest())["icons"]
    assert (await me.page.request.get(f"{site.url}club/{icon['src']}")).ok
    assert icon["sizes"] == "192x192"
    await eventually(lambda: me.page.evaluate(IS_COPIED, changed.name))

    site.go_down(proxy_answers=True)
    await (await me.page.context.new_cdp_session(me.page)).send("Network.clearBrowserCache")
    await me.page.reload()
    await expect(me(".hero h1")).to_have_text(changed.name)
    assert await me.until(LOGO_WIDTH) == 192
    await expect(me.button("Play now")).to_contain_text("Belote")
    assert await misfits_now(me) == []
    await me.page.close()  # It would go on knocking.
    me.errors = [e for e in me.errors if not re.search("WebSocket conn|Failed to load resource", e)]


async def test_a_stranger_can_read_what_is_kept_and_the_figures_are_the_codes(start_hub, visit):
    hub = await start_hub(passphrase="sesame")
    me = await visit(None, size="small")
    fetched = []
    me.page.on("request", lambda request: fetched.append(request.url))
    await me.page.goto(hub.http_url)
    await me("#barrier input").wait_for()
    assert not [url for url in fetched if "privacy" in url]
    await me(".home .privacy-link").click()
    await expect(me("h1")).to_have_text("Privacy")

    timings = Timings()
    lives = {
        "Your profile": [tokens.LIFE],
        "Your friends": [circles._LIFE],
        "Your games": [calendar.KEPT, days.LIFE],
        "Tables and contests": [
            max(timings.private_life, timings.public_life, timings.public_game_life),
            timings.contest_life,
            timings.finished_contest_life,
        ],
        "Chat": [chats.LONGEST_LIFE, chats._LINE_LIFE],
        "Your network address": [arrivals.LIFE],
        "Reports": [reports.KEPT],
        "The operator’s acts": [acts.KEPT],
        "Backups": [backups.KEPT_DAYS * DAY],
    }
    told = zip(await me("dt").all_inner_texts(), await me("dd").all_inner_texts(), strict=True)
    assert {what: [int(n) * DAY for n in re.findall(r"\d+", text)] for what, text in told} == lives
    notebook = (ROOT / "server/web/fair/notebook.js").read_text()
    noted = re.search(r"MOST_GAMES = (\d+)", notebook)[1]
    own = await me("section:has-text('What your browser keeps')").inner_text()
    assert re.findall(r"\d+", own) == [noted, f"{tokens.LIFE / DAY:g}"]
    assert await misfits_now(me) == []
