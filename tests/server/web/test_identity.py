"""The hub owns a profile, every device follows it, and a browser never throws its key away."""

import asyncio
import json
import re
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import replace

import pytest
from playwright.async_api import expect

from belote_hub.server.community.tokens import hashed
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import serving
from support.browser import BRISK, Visitor
from support.browser_community import as_player, store_game
from support.community import contents, played_game
from support.tcp_proxy import TcpProxy, pour
from support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEY = re.compile(r"(\w{4}-){5}\w{4}")
CLOSE_AFTER_SIGN_OUT = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    send.call(this, data);
    if (!data.includes("sign_out")) return;
    WebSocket.prototype.send = send;
    this.close();
  };
}"""


async def stored(visitor, key):
    return json.loads(await visitor.page.evaluate(f"localStorage['belote.1.{key}'] ?? 'null'"))


async def transfer_link(hub, owner):
    wire = await as_player(owner, hub)
    code = (await wire.ok("transfer"))["code"]
    await wire.close()
    return f"{hub.http_url}#transfer={code}"


async def another_tab(visitor, url):
    tab = Visitor(await visitor.page.context.new_page())
    await tab.page.goto(url)
    return tab


async def rename(visitor, name):
    await visitor.page.get_by_label("Your name").last.fill(name)
    await visitor.page.keyboard.press("Enter")


async def spare_cookie(visitor):
    [cookie] = await eventually(visitor.page.context.cookies)
    return cookie


@pytest.fixture
def two_devices(hub, visit):
    async def open_both():
        laptop = await visit(f"{hub.http_url}#profile", {"name": "Ana"})
        phone = await visit(await transfer_link(hub, laptop))
        await phone.button("Use this profile").click()
        await expect(phone(".who")).to_have_text("Ana")
        return laptop, phone

    return open_both


async def test_a_new_name_is_on_both_devices_and_an_empty_one_is_a_guests(hub, two_devices):
    laptop, phone = await two_devices()
    await phone.page.goto("about:blank")
    await rename(laptop, " രാമന്\u200d ")
    await expect(laptop(".who")).to_contain_text("രാമന്")

    await phone.page.goto(f"{hub.http_url}#profile")
    for device in (laptop, phone):
        await expect(device.page.get_by_label("Your name")).to_have_value("രാമന്\u200d")

    await rename(phone, "")
    await expect(laptop(".who")).to_have_text("You")
    await expect(laptop.page.get_by_label("Your name")).to_have_value("")
    assert [hello for hello in phone.requests("hello") if "name" in hello] == []


async def test_a_profile_deleted_elsewhere_is_said_and_forgotten(hub, two_devices):
    laptop, phone = await two_devices()
    old = await stored(phone, "token")
    await phone.page.evaluate(
        """Object.assign(localStorage, {'belote.1.seen': '["g"]', 'belote.1.seen-g': '{}'})"""
    )
    await phone.page.goto("about:blank")
    await laptop.button("Delete my profile").click()
    await laptop.button("Delete for good").click()
    await expect(laptop(".home")).to_be_visible()

    await phone.page.goto(f"{hub.http_url}#profile")

    for device in (laptop, phone):
        await expect(device("#news")).to_contain_text("Your profile has been deleted")
    await expect(phone(".who")).to_have_text("You")
    kept = await phone.page.evaluate("JSON.stringify(localStorage)")
    assert not re.search(f"Ana|seen|{old}", kept)
    assert old not in str(await phone.page.context.cookies())


async def test_a_device_is_listed_and_signed_out(two_devices):
    laptop, phone = await two_devices()
    await laptop.page.reload()
    await expect(laptop(".devices b")).to_have_text(["Chrome, Linux"] * 2)

    await (
        laptop(
            ".devices li",
        )
        .filter(has_not_text="This one")
        .get_by_role("button")
        .click()
    )
    await laptop("dialog .primary").click()

    await expect(phone("#news")).to_contain_text("signed out")
    await expect(phone(".who")).to_have_text("You")
    await expect(laptop(".devices li")).to_have_count(1)
    await laptop(".devices button").click()
    await expect(laptop("dialog")).to_contain_text("you would lose this profile for good")
    await laptop("dialog .primary").click()
    await expect(laptop(".who")).to_have_text("You")


@pytest.mark.parametrize("reply_arrives", [True, False])
async def test_signing_out_all_others_ends_a_copied_token_and_keeps_every_tab(
    hub, visit, connect, reply_arrives
):
    me = await visit(f"{hub.http_url}#profile", {"name": "Ana"})
    await expect(me(".who")).to_have_text("Ana")
    tab, old = await another_tab(me, f"{hub.http_url}#profile"), await stored(me, "token")
    await expect(tab(".who")).to_have_text("Ana")
    await me.page.evaluate("""localStorage['belote.1.seen'] = '["g"]'""")
    if not reply_arrives:
        await me.page.evaluate(CLOSE_AFTER_SIGN_OUT)

    await me.button("Sign out all others").click()
    await me("dialog .primary").click()

    await expect(me("#toast")).to_contain_text("All other devices are signed out")
    assert (await (await connect(hub)).ask("hello", token=old))["reason"] == "signed_out"
    await rename(tab, "Anna")
    for page in me, tab:
        await expect(page(".who")).to_have_text("Anna")
        await expect(page("#news")).to_be_empty()
    assert await stored(me, "seen") == ["g"]
    assert await stored(me, "tokens") == await stored(me, "token") != old


async def test_with_the_right_store_back_everybody_is_who_they_were(hub, visit, cleanup, tmp_path):
    proxy = await cleanup.enter_async_context(TcpProxy(hub.port))
    me = await visit(f"http://127.0.0.1:{proxy.port}/#profile", {"name": "Ana"})
    await expect(me(".who")).to_have_text("Ana")
    token = await stored(me, "token")

    async with AsyncExitStack() as stack:
        config = Config(store=f"sqlite:///{tmp_path}/wrong.db", port=0, timings=BRISK)
        proxy.target_port = (await stack.enter_async_context(serving(config))).port
        proxy.cut()
        await expect(me("#news")).to_contain_text("Your key is kept")
        await rename(me, "Stranger")
        await expect(me(".who")).to_have_text("Stranger")
        await me.page.reload()
        await expect(me(".who")).to_have_text("Stranger")
        proxy.target_port = hub.port

    await expect(me(".who")).to_have_text("Ana")
    await expect(me("#news")).to_be_empty()
    assert await stored(me, "token") == token


async def test_all_tabs_follow_a_transfer_and_nothing_happens_before_its_button(hub, visit):
    owner = await visit(hub.http_url, {"name": "Ana"})
    link = await transfer_link(hub, owner)
    scanner = await visit(link.replace("#transfer=", "%23transfer%3D"))
    await expect(scanner(".door")).to_contain_text("Ana")
    assert scanner.requests("redeem") == []
    await owner.page.goto(link)
    await expect(owner(".door")).to_contain_text("already has that profile")
    first = await visit(hub.http_url, {"name": "Old"})
    await first.until("() => localStorage['belote.1.token']")

    second = await another_tab(first, link)
    await second.button("Use this profile").click()

    await expect(first.page.get_by_label("Your name")).to_have_value("Ana")
    await first.button("Play now").click()
    await first.asked()
    await first.page.reload()
    await first.asked()
    await scanner.page.reload()
    await expect(scanner(".door")).to_contain_text("wrong, used or expired")


async def test_the_cookie_brings_back_a_token_that_the_browser_deleted(hub, visit):
    me = await visit(None)
    requests = []
    me.page.on("request", lambda request: requests.append(request.url))
    await me.page.goto(f"{hub.http_url}#profile")
    await rename(me, "Ana")
    await expect(me(".who")).to_have_text("Ana")
    cookie = await spare_cookie(me)
    assert cookie["value"] == await stored(me, "token")
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["secure"]) == (True, "Strict", False)

    await me.page.evaluate("localStorage.clear()")
    await me.page.reload()

    await expect(me(".who")).to_have_text("Ana")
    assert [url for url in requests if cookie["value"] in url] == []


async def test_a_token_that_only_the_cookie_holds_is_kept_though_the_hub_lost_it(hub, visit):
    me = await visit(hub.http_url)
    token = (await spare_cookie(me))["value"]
    await me.page.evaluate("localStorage.clear()")
    await me.page.goto("about:blank")
    await hub.hub.services.store.delete(f"token:{hashed(token)}")

    await me.page.goto(hub.http_url)

    await expect(me("#news")).to_contain_text("Your key is kept")
    assert (await stored(me, "tokens")).split()[0] == token


async def test_a_first_recovery_key_is_news_on_the_other_device(two_devices):
    laptop, phone = await two_devices()
    await laptop.button("Make a recovery key").click()
    await expect(phone("#news")).to_contain_text("A recovery key was made")
    await expect(laptop("dialog code")).to_be_visible()
    await expect(laptop("#news")).to_be_hidden()
    await laptop.page.keyboard.press("Escape")
    await expect(laptop("#news")).to_be_empty()


async def test_the_cookie_stays_under_the_hubs_prefix(hub, visit, cleanup):
    async def strip_prefix(reader, writer):
        with suppress(OSError, EOFError), closing(writer):
            head = (await reader.readuntil(b"\r\n\r\n")).replace(b"GET /belote/", b"GET /", 1)
            from_hub, to_hub = await asyncio.open_connection("127.0.0.1", hub.port)
            to_hub.write(head)
            await asyncio.gather(pour(reader, to_hub), pour(from_hub, writer))

    proxy = await asyncio.start_server(strip_prefix, "127.0.0.1", 0)
    cleanup.callback(proxy.close)
    me = await visit(f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/belote/")
    assert (await spare_cookie(me))["path"] == "/belote"


async def test_a_recovery_key_is_offered_after_a_game_and_restores_the_profile(hub, visit):
    me = await visit(hub.http_url, {"name": "Ana"})
    wire = await as_player(me, hub)
    await eventually(lambda: me.requests("profile"))
    await expect(me(".recovery-offer")).to_be_hidden()
    await store_game(hub, played_game(), [wire.player, None, None, None])
    await wire.close()
    await me.page.reload()

    await me(".recovery-offer a").click()
    await me.button("Make a recovery key").click()
    key = await me("dialog code").inner_text()
    async with me.page.expect_download() as saving:
        await me.button("Save as a file").click()
    assert KEY.search((await (await saving.value).path()).read_text())[0] == key
    await me.page.emulate_media(media="print")
    await expect(me("dialog code")).to_be_visible()
    await expect(me(".who")).to_be_hidden()
    await me.page.emulate_media(media="screen")
    await me.page.keyboard.press("Escape")

    later = await visit(f"{hub.http_url}#profile")
    await later.button("Restore a profile").click()
    for typed in (key[:-1], key.lower().replace("-", " ")):
        await later("dialog input").fill(typed)
        await later.page.keyboard.press("Enter")
        if len(typed) < len(key):
            await expect(later("dialog")).to_contain_text("mistyped")
    await expect(later(".who")).to_have_text("Ana")

    await later.button("Replace the key").click()
    await later.button("Continue").click()
    await expect(me("#news")).to_contain_text("the old one works until")
    await me.page.reload()
    await me.button("OK").click()
    await expect(me("#news")).to_be_empty()


async def test_a_guest_of_a_store_that_came_back_empty_says_hello_again(start_hub, visit):
    hub = await start_hub(timings=replace(BRISK, check=0.05))
    me = await visit(f"{hub.http_url}#profile", {"name": "Ana"})
    await expect(me(".who")).to_have_text("Ana")
    token, store = await stored(me, "token"), hub.hub.services.store
    for name in await contents(store):
        await store.delete(name)
    await expect(me("#news")).to_contain_text("does not know your profile")
    await expect(me(".who")).to_have_text("Ana")
    assert token in await stored(me, "tokens")


async def test_a_browser_that_is_refused_is_told_why(start_hub, visit, connect):
    hub = await start_hub(max_per_address=1)
    other = await connect(hub)
    me = await visit(hub.http_url)
    await expect(me("#connection")).to_contain_text("Too many connections from your network")
    await other.close()
    await expect(me("#connection")).to_be_empty()
