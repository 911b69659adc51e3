"""The page as an app: offline, through upgrades and outages, and in the background."""

import re
from dataclasses import replace
from functools import cache, partial
from unittest.mock import ANY

import pytest
import pytest_asyncio
from playwright.async_api import expect

from belote_hub.server.hub.branding import Branding
from belote_hub.server.net import gate, page_files
from belote_hub.server.net.pages import Pages
from support.browser import rig_deals
from support.contests import Concours
from support.site import Site
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

COPIES = """async () => {
  const whole = [];
  for (const name of await caches.keys()) {
    const [, folder, version] = name.split(' ');
    const page = await caches.match(folder, {cacheName: name, ignoreVary: true});
    whole.push(`${new URL(folder).pathname} ${page && version}`);
  }
  return whole.sort();
}"""
COUNT_LOADS = "window.load = sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1"
COUNT_FETCHES = """window.fetching = 0;
const plainFetch = fetch;
fetch = (...what) => (fetching++, plainFetch(...what).finally(() => fetching--));"""
# The headless shell has no notifications and no wake lock, and its pages are never hidden.
PHONE = """
window.tray = new Map(); window.asked = 0; window.locks = [];
let hidden = false;
Object.defineProperty(Notification, 'permission', {get: () => sessionStorage.allowed ?? 'default'});
Notification.requestPermission = async () => {
  asked++;
  return sessionStorage.allowed = 'granted';
};
Object.assign(ServiceWorkerRegistration.prototype, {
  showNotification: async (title, {tag, body}) => tray.set(tag, `${title} | ${body}`),
  getNotifications: async ({tag} = {}) => [...tray.keys()]
    .filter((each) => each === (tag ?? each)).map((each) => ({close: () => tray.delete(each)})),
});
Object.defineProperty(document, 'hidden', {get: () => hidden});
window.hide = (now) => {
  hidden = now;
  for (const lock of locks) lock.released ||= now;
  document.dispatchEvent(new Event('visibilitychange'));
};
// As Safari's.
navigator.wakeLock.request = async () => {
  if (!window.event?.isTrusted || !/click|pointer/.test(event.type)) throw new Error('No tap');
  return locks[locks.push({released: false, release() { this.released = true }}) - 1];
};"""
TAP_NOTIFICATION = """(page) => new Promise((done) => {
  WindowClient.prototype.focus = function () { done(['focus', this.url]) };
  clients.openWindow = (url) => done(['open', url]);
  const tap = {notification: {close() {}, data: {page}}, waitUntil() {}};
  dispatchEvent(Object.assign(new Event('notificationclick'), tap));
})"""
TRAY = "[...tray.values()].map((text) => text.replace(/[\\u2068\\u2069]/g, ''))"


@cache
def next_release():
    """Today's files and one more, which makes it another version."""
    read = page_files._read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page_files, "_read", lambda *place: [*read(*place), ("/more.js", b"")])
        return Pages()


class Releases:
    """The pages of the hubs behind a proxy, which takes them in turn for each address."""

    def __init__(self):
        self.old, self.new = gate.Pages(Branding()), next_release()
        self.running = [self.old]
        self.lacking_at_first = None
        """A file that the first load of the page cannot have, however often the browser asks."""
        self._loads = 0

    def respond(self, request):
        self._loads += request.path == "/"
        if self._loads == 1 and request.path.endswith(self.lacking_at_first or "\0"):
            return self.old.respond(replace(request, path="/missing"))
        tried = int(request.path.partition("?try=")[2] or 0)
        return self.running[tried % len(self.running)].respond(request)


@pytest_asyncio.fixture(loop_scope="session")
async def releases(monkeypatch):
    releases = Releases()
    monkeypatch.setattr(gate, "Pages", lambda _: releases)
    return releases


@pytest_asyncio.fixture(loop_scope="session")
async def site(releases, hub, cleanup):
    return await cleanup.enter_async_context(Site(hub.port, "/club/", "/"))


async def forgive_network_errors(visitor):
    """The browser itself logs each request that fails."""
    await visitor.page.close()
    failure = re.compile("WebSocket conn|Failed to load resource")
    visitor.errors = [error for error in visitor.errors if not failure.search(error)]


async def test_offline_it_opens_says_so_and_recovers_and_each_folder_has_its_own_copy(
    site, releases, visit
):
    old, new = releases.old._version, releases.new._version
    me = await visit(f"{site.url}club/", service_workers="allow")

    async def copies_become(*wanted):
        async def are_there():
            return await me.page.evaluate(COPIES) == list(wanted)

        await eventually(are_there)

    await copies_become(f"/club/ {old}")
    # The copy was made from the browser's cache, and holds nothing that was not needed.
    files = [path for path in site.requests if "/v/" in path]
    assert len(files) == len(set(files))
    assert not [path for path in files if re.search("screens/(table|boards)|strings/f", path)]

    await me.page.goto(site.url)
    await copies_become(f"/ {old}", f"/club/ {old}")
    releases.running = [releases.new]
    await me.page.reload()
    await copies_become(f"/ {new}", f"/club/ {old}")

    releases.running = [releases.old]
    site.go_down(proxy_answers=True)
    devtools = await me.page.context.new_cdp_session(me.page)
    await devtools.send("Network.clearBrowserCache")
    await me.page.goto(f"{site.url}club/")
    await me(".home").wait_for()
    await me.page.context.set_offline(True)
    await expect(me("#connection")).to_contain_text("You are offline")
    await me.page.get_by_role("link", name="Leaderboards").click()
    await expect(me("h1")).to_have_text("This page did not load")
    await expect(me.button("Home")).to_be_visible()

    site.come_back()
    await me.page.context.set_offline(False)
    await expect(me(".boards")).to_contain_text("Nobody is on this board yet")
    await forgive_network_errors(me)


async def test_an_upgrade_reloads_the_page_once_and_interrupts_nothing(
    site, releases, visit, monkeypatch
):
    rig_deals(monkeypatch, dealer=3)
    releases.lacking_at_first = "core/dom.js"
    me = await visit(None, {"options": {"target": 1000}})
    await me.page.add_init_script(COUNT_LOADS)
    await me.page.clock.install()
    await me.page.goto(site.url)
    # A page that lacks a file loads itself again.
    await me(".home").wait_for()
    assert await me.page.evaluate("load") == 2

    async def upgrade(*running):
        """Returns how often the page has loaded, a good while after it met these hubs."""
        releases.running = running
        last = f"/version?try={12 if len(running) == 1 else 1}"
        async with me.page.expect_event("requestfinished", lambda asked: last in asked.url):
            site.cut()
        await me.page.evaluate("fetch('healthz').then(() => {})")
        await me.page.clock.run_for(4000)
        return await me.page.evaluate("document.readyState === 'complete' && !window.left && load")

    await me.page.add_init_script("onbeforeunload = () => { window.left = true }")
    await me.page.evaluate("void (onbeforeunload = () => { window.left = true })")
    # While some hub has its version the page stays, and gets its own files through the other hub.
    assert await upgrade(releases.new, releases.old) == 2
    await me.button("Play now").click()
    await me.play(until=".hand .legal")
    assert await upgrade(releases.new) == 2
    await me.button("Menu").click()
    await me.play(until=".result .primary")
    assert await upgrade(releases.new) == 2
    async with me.page.expect_event("load"):
        await me.page.evaluate("document.querySelector('dialog').close()")
    await me(".result .primary").wait_for()
    assert releases.new._version in await me.page.evaluate("document.scripts[0].src")

    await me.page.evaluate("location.hash = ''")
    await me("#code").fill("K7M")
    await me("#code").blur()
    assert await upgrade(releases.old) == 3
    # The page that comes back is the same again, as from a proxy's cache. That must not be a loop.
    releases.running = [releases.new]
    async with me.page.expect_event("load"):
        await me("#code").fill("")
        await me("#code").blur()
    await me(".home").wait_for()
    await eventually(lambda: site.requests[-1].endswith("/version"))
    assert await upgrade(releases.old) == 4
    # But it tries again a little later.
    async with me.page.expect_event("load"):
        await me.page.clock.run_for(20_000)
    assert releases.old._version in await me.page.evaluate("document.scripts[0].src")
    await forgive_network_errors(me)


async def test_in_an_outage_it_waits_for_http_and_dials_on_any_answer_of_a_hub(
    site, hub, visit, monkeypatch
):
    me = await visit(None)
    await me.page.add_init_script(COUNT_FETCHES)
    await me.page.clock.install()
    await me.page.goto(site.url.replace("127.0.0.1", "belote.test"))
    await me(".listings:not(:has-text('Looking'))").wait_for()
    # On plain HTTP there is nothing to install or to allow.
    await me.button("Settings").click()
    await expect(me("dialog")).to_contain_text("Language")
    await expect(me("dialog")).not_to_contain_text("Notifications")
    assert await me("link[rel=manifest]").count() == 0

    async def run_until(path, count):
        async def is_reached():
            await me.until("() => !fetching")
            await me.page.clock.run_for(250)
            return site.requests.count(path) >= count

        await eventually(is_reached)

    site.requests.clear()
    site.go_down(proxy_answers=True)
    await run_until("/healthz", 2)
    site.go_down()
    await run_until("/healthz", 4)
    assert site.requests.count("/ws") == 1
    monkeypatch.setattr(type(hub.hub), "healthy", False)
    await me.page.clock.pause_at(await me.page.evaluate("Date.now() / 1000 + 1"))
    began = await me.page.evaluate("Date.now()")
    site.come_back()
    await run_until("/ws", 2)
    assert await me.page.evaluate("Date.now()") - began < 30_000
    await expect(me("#connection")).to_be_empty()
    await forgive_network_errors(me)


async def test_in_the_background_it_tells_of_a_turn_and_a_round_and_a_tap_keeps_it_awake(
    hub, visit, connect, monkeypatch
):
    rig_deals(monkeypatch, dealer=3)
    friend = await connect(hub, name="Emre")
    room = (await friend.ok("create", options={"target": 1}))["room"]
    me = await visit(None, service_workers="allow")
    await me.page.add_init_script(PHONE)
    await me.page.goto(f"{hub.http_url}#room={room}")
    await me.sit()
    offer = me(".alerts-offer")

    async def is_offered():
        await me.page.evaluate("hide(true), hide(false)")
        return await offer.count()

    assert await offer.count() == 0
    await eventually(is_offered)
    assert await me.page.evaluate("asked") == 0
    await me.button("Notify me").click()
    await me.until("() => localStorage['belote.1.notify'] === 'true'")
    assert not await is_offered()

    await me.page.evaluate("hide(true)")
    await friend.ok("start", bots="basic")
    await friend.until(lambda: friend.my_turn)
    assert await me.page.evaluate(TRAY) == []
    await friend.move(lambda legal: "pass")
    await me.until("() => tray.size")
    assert await me.page.evaluate(TRAY) == ["Your turn | Emre"]
    [worker] = me.page.context.service_workers
    assert await worker.evaluate(TAP_NOTIFICATION, me.page.url) == ["focus", ANY]
    await me.page.evaluate("hide(false)")
    await me.until("() => !tray.size")

    await me.asked()
    await me.button("Menu").click()
    await me.button("Settings").click()
    assert await me.page.evaluate("locks.filter(({released}) => !released).length") == 1
    await expect(me.page.get_by_label("Notifications")).to_be_checked()
    await expect(me.button("Install")).to_be_hidden()
    await me.page.evaluate("""void dispatchEvent(Object.assign(
      new Event('beforeinstallprompt'), {prompt: () => window.installing = true}))""")
    await me.button("Install").click()
    assert await me.page.evaluate("installing")

    club = await Concours(partial(connect, hub, rules=2)).open(3, entry="melee")
    token = await me.page.evaluate("JSON.parse(localStorage['belote.1.token'])")
    await club.ok(await connect(hub, rules=2, token=token), "contest_enter")
    await me.page.goto(f"{hub.http_url}?again#contest={club.code}")
    await me(".own-part").wait_for()
    await me.page.evaluate("hide(true)")
    await club.draw()
    await me.until("() => tray.size")
    assert await me.page.evaluate(TRAY) == ["Round 1: you are at table 1. | Friday"]
