"""The operator's page, and what its acts look like to players."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from support.browser import BRISK
from support.fit import PHONES, misfits_at
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

TIMINGS = replace(BRISK, check=0.1)
MARKUP = "<img src=x onerror=alert(1)>"
SMALLEST = PHONES[:1]


async def confirm(visitor, label):
    await visitor("dialog[open]").last.get_by_role("button", name=label, exact=True).click()


async def test_an_operator_deals_with_a_report_and_is_signed_out(start_hub, visit, connect):
    hub = await start_hub(timings=TIMINGS)
    operator = hub.hub.services.operator
    ana, rude = [await connect(hub, name=name) for name in ("Ana", "<b>Rude</b>")]
    room = await seat_table([ana, rude], start=False)
    await rude.ok("say", text=MARKUP)
    await ana.ok("report", player=rude.player, reason="Spam")
    player = await visit(f"{hub.http_url}#room={room}", {"token": rude.token})

    me = await visit(f"{hub.http_url}#admin={(await operator.offer_link()).secret}")
    await me.button("Open the console").wait_for()
    await me.page.reload()
    await me.button("Open the console").click()
    await expect(me(".console-rows li").first).to_contain_text(room)
    assert me.page.url.endswith("#admin=now")
    credential = await me.page.evaluate("JSON.parse(localStorage['belote.1.operator'])")
    assert credential not in str(await me.page.context.cookies())
    assert await me.violations() == []
    assert await misfits_at(me, SMALLEST) == {}

    await me.page.get_by_role("radio", name="Rules and log").check()
    await me.page.get_by_label("A line that everybody sees").fill(MARKUP)
    await me.button("Post").click()
    await me.page.get_by_role("switch").check()
    warning = "Maintenance soon: games can finish, but none can begin."
    await expect(player("#hub-notice span[dir]")).to_have_text([warning, MARKUP])
    await me.page.reload()
    await expect(me.page.get_by_role("switch")).to_be_checked()
    assert await me.violations() == []

    await expect(me("[data-new]")).to_have_attribute("data-new", "1")
    await me.page.get_by_role("radio", name="Reports").check()
    await expect(me("[data-new]")).to_have_attribute("data-new", "")
    await expect(me(".report .theirs")).to_have_text(f"<b>Rude</b> {MARKUP}")
    await me(".report h3 button").click()
    await me.button("Ban").click()
    await confirm(me, "Ban")
    await expect(player("#barrier h2")).to_have_text("You cannot play here")
    await me.button("Lift the ban").wait_for()
    await me.page.keyboard.press("Escape")
    await expect(me(".dealt-with")).to_contain_text("Banned")

    await me.page.get_by_role("radio", name="Now").check()
    await me.page.get_by_label("The code or link of a table").fill(f" {room.lower()}")
    await me.page.keyboard.press("Enter")
    await confirm(me, "Shut down")
    await expect(me("#toast")).to_contain_text("Shut down")
    latecomer = await connect(hub)
    assert (await ana.frame("left"))["reason"] == "shut"
    assert (await latecomer.ask("join", room=room))["type"] == "error"

    await me.page.goto(f"{hub.http_url}#")
    await me.page.get_by_role("link", name="Console").click()
    await me(".charts h3").first.wait_for()
    await operator.revoke()
    await me.page.reload()
    await expect(me(".console code")).to_have_text("belote admin link")


async def test_a_members_hub_asks_once_and_then_opens_the_invitation(start_hub, visit, connect):
    hub = await start_hub(passphrase="Dix de der")
    host = await connect(hub, name="Ana", passphrase="Dix de der")
    room = await seat_table([host], start=False)
    me = await visit(f"{hub.http_url}#room={room}")
    field = me.page.get_by_label("Passphrase")
    await expect(field).to_be_focused()
    assert await misfits_at(me, SMALLEST) == {}
    await field.fill("capot")
    await field.press("Enter")
    await expect(me("#barrier [role=alert]")).to_have_text("That is not this hub’s passphrase.")
    assert await me.violations() == []
    await field.fill(" dix de DER ")
    await field.press("Enter")
    await me.sit()
    await me.page.reload()
    await me.button("Stand up").wait_for()
    await expect(me("#barrier form")).to_have_count(0)

    code = (await host.ok("transfer"))["code"]
    other_device = await visit(f"{hub.http_url}#transfer={code}")
    await expect(other_device(".door [role=alert]")).to_contain_text("Ana")
