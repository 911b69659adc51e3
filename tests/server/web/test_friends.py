"""Chat, players' cards, friends and invitations in the browser."""

import asyncio
from dataclasses import replace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from support.browser import BRISK, rig_deals
from support.contests import Concours
from support.fit import misfits
from support.social import befriend, names, people, said
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG_NAME = "Marie-Charlotte Delacour"
MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>"


@pytest_asyncio.fixture(loop_scope="session")
async def hub(start_hub):
    """Nobody's wait for quick play runs out by itself."""
    return await start_hub(timings=replace(BRISK, quick_wait=600, patient_wait=900, check=0.1))


async def visit_as(visit, wire, url):
    """The wire's player, in a browser."""
    return await visit(url, {"token": wire.token})


async def test_a_table_chats_through_a_reload_and_a_rude_player_is_dealt_with(
    hub, visit, connect, monkeypatch
):
    rig_deals(monkeypatch, 3)
    ana, rude, sam = [await connect(hub, name=name) for name in ("Ana", LONG_NAME, "Sam")]
    room = await seat_table([ana, rude], start=False)
    await rude.ok("chat")
    await rude.ok("say", text=MARKUP)
    me = await visit_as(visit, ana, f"{hub.http_url}#room={room}")
    await me.button("Chat, 1 unread").click()
    await expect(me(".chat .words")).to_have_text([MARKUP])
    await me(".chat input").fill("  Bonsoir ")
    await me.page.keyboard.press("Enter")
    await rude.until(lambda: said(rude) == [MARKUP, "Bonsoir"])

    await me(".chat input").fill("Half a sent")
    await me(".start .primary").evaluate("(start) => start.click()")
    await me.asked()
    await expect(me(".chat input")).to_be_focused()
    await expect(me(".chat input")).to_have_value("Half a sent")
    await sam.ok("watch", room=room)
    await sam.ok("say", text="Aside")
    await rude.ok("say", text="W" * 280)

    async def chat_beside_the_cards():
        await me(".hand .card").first.wait_for()
        await expect(me(".chat .words")).to_have_count(3)

    async def card():
        await me(".seat.east .player-link").click()
        await me(".player-card .primary").wait_for()

    assert await misfits(me, chat_beside_the_cards, card) == {}
    assert await me.violations() == []

    await me.page.reload()
    await expect(me(".chat-button")).to_have_attribute("data-unread", "")
    await me.button("Chat").click()
    await expect(me(".chat .words")).to_have_text([MARKUP, "Bonsoir", "W" * 280])
    await me.page.go_back()
    await expect(me(".chat")).to_have_count(0)
    await asyncio.gather(me(".seat.east .bubble.typed").wait_for(), rude.ok("say", text="Psst"))
    asking = me("#toast").get_by_text("friend")
    await asyncio.gather(asking.wait_for(), rude.ok("befriend", player=ana.player))
    await me.button("Chat").click()
    await me(".chat .player-link").first.press("Enter")
    await me.button("Mute").click()
    await expect(me(".chat .words")).to_have_text(["Bonsoir"])
    await me.button("Report").click()
    await me("dialog[open] input").fill("Spam")
    await me.page.keyboard.press("Enter")
    await me.button("OK").click()
    [report] = await hub.hub.services.community.reports.latest(5)
    assert (report.reason, report.reported.name, len(report.lines)) == ("Spam", LONG_NAME, 4)
    await me.button("Block").click()
    await me("dialog[open] .actions .primary").click()
    await me.button("Unblock").wait_for()
    await me.page.keyboard.press("Escape")

    await hub.hub.services.community.silences.impose(ana.player, None)
    await me(".chat input").fill("Kept")
    await me.page.keyboard.press("Enter")
    await expect(me("#toast")).to_have_text("This hub’s operator has muted you.")
    await expect(me(".chat input")).to_have_value("Kept")


async def test_two_become_friends_and_each_invites_the_other_with_one_tap(hub, visit, connect):
    ana, ben = await connect(hub, name="Ana"), await connect(hub, name=LONG_NAME)
    await ben.ok("choose_face", face=7)
    await ben.ok("people")
    await ben.ok("befriend", player=ana.player)
    me = await visit_as(visit, ana, hub.http_url)
    await me.button("Accept").click()
    await ben.until(lambda: names(ben, "friends") == ["Ana"])
    await expect(me(".friends-online .avatar")).to_have_attribute("data-face", "7")

    await me.button("Invite").click()
    [invitation] = await ben.until(lambda: people(ben)["invitations"])
    await expect(me(".waiting .friends-online")).to_contain_text("Invited")
    await ben.ok("join", room=invitation["room"])
    await expect(me(".friends-online")).to_have_count(0)
    await me.button("Settings").click()
    await me("[data-key=face]").click()
    await me.button("Face 3").click()
    await expect(me(".place.mine .avatar")).to_have_attribute("data-face", "2")
    assert (await ben.until(lambda: ben.events("face")))[0]["face"] == 2

    theirs = (await ben.ok("create", options={"target": 500}))["room"]
    await ben.ok("invite", player=ana.player)
    await me.page.goto(f"{hub.http_url}#profile")

    async def called():
        await me(".circle .online").wait_for()
        await me("#invitations small").wait_for()

    assert await misfits(me, called) == {}
    assert await me.violations() == []
    await expect(me("#invitations small")).to_contain_text("to 500")
    await me("#invitations .primary").click()
    await expect(me(".room-code b")).to_have_text(theirs)
    await ben.until(lambda: ben.state["seats"][1]["player"] and not people(ben)["inviting"])
    assert ben.state["next_game"]["unasked"] == []

    await ben.ok("create")
    await ben.ok("invite", player=ana.player)
    await me("#invitations small").wait_for()
    await ben.ok("leave")
    await me("#invitations .primary").click()
    await expect(me("#toast")).to_contain_text("has left that table")
    await expect(me(".room-code b")).to_have_text(theirs)


async def test_partners_queue_together_and_wait_for_people(hub, visit, connect):
    ana, ben, stranger = [await connect(hub, name=name) for name in ("Ana", "Ben", "Cleo")]
    await befriend(ana, ben)
    await stranger.ok("quick")
    await stranger.ok("wait")
    me = await visit_as(visit, ana, hub.http_url)
    await expect(me.button("Quick play")).to_contain_text("1 waiting")
    await me.button("Team up").click()
    await ben.until(lambda: people(ben)["invitations"])
    await ben.ok("dismiss", player=ana.player)
    await expect(me("dialog[open]")).to_contain_text("cannot play just now")
    await me.button("Cancel").click()

    await me.button("Team up").click()
    await ben.until(lambda: people(ben)["invitations"])
    await ben.ok("quick", partner=ana.player)
    await expect(me(".patience")).to_contain_text("3 of 4 players here")
    await expect(me(".team:has(.mine) b")).to_have_text(["Ben", "Ana"])
    assert await misfits(me, me(".patience").wait_for) == {}
    await me.button("Wait longer for people").click()
    await stranger.until(lambda: stranger.state["patient"] == [0, 3])

    await stranger.ok("react", phrase="hello")
    await me.button("Chat, 1 unread").click()
    await expect(me(".chat .words")).to_have_text("Hello!")
    await expect(me(".chat input")).to_be_hidden()
    await ben.ok("wait")
    await me.button("Stop waiting").click()
    await stranger.until(lambda: stranger.state["patient"] == [0, 1])
    await (await connect(hub)).ok("join", room=ben.room)
    await me(".table").wait_for()


async def test_a_contest_has_a_chat_and_its_names_open_cards(hub, visit, connect):
    club = await Concours(lambda **fields: connect(hub, rules=2, **fields)).open(2)
    await club.ok(club.boss, "chat")
    me = await visit(f"{hub.http_url}#contest={club.code}", size="desktop")
    await me(".standings .player-link").first.click()
    await expect(me(".player-card dl")).to_contain_text("Games")
    await me.page.keyboard.press("Escape")
    await club.ok(club.boss, "say", text="We start at eight")
    await expect(me(".chat .words")).to_have_text("We start at eight")
    await me(".chat input").fill("Coming")
    await me.button("Send").click()
    await club.boss.until(lambda: said(club.boss) == ["We start at eight", "Coming"])
