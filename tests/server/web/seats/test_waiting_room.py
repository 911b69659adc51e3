"""Before a game: saying yes, choosing partners, standing up, and keeping somebody out."""

import asyncio

import pytest
from playwright.async_api import expect

from support.seated import saying

pytestmark = pytest.mark.asyncio(loop_scope="session")


def place(visitor, seat):
    return visitor(f".place[data-seat='{seat}']")


async def test_friends_change_partners_and_each_is_asked_again(club):
    ana, ben, cleo, dan = await club.table("Ana", "Ben", "Cleo", "Dan", target=5000)
    host, guest = await asyncio.gather(club.browser_of(ana), club.browser_of(ben))
    await expect(guest(".outlook")).to_have_text("The next game is ranked.")

    await host.button("Manage: Ben").click()
    await host.button(saying("Swap with Cleo")).click()
    await expect(place(guest, 2)).to_contain_text("You")
    await expect(host(".outlook")).to_contain_text("Ranked only if everybody agrees")
    await expect(host(".place:has-text('Not agreed yet') b")).to_have_text(["Ben", "Cleo", "Dan"])
    await guest.button("Agree").click()
    await expect(host(".place:has-text('Not agreed yet') b")).to_have_text(["Cleo", "Dan"])
    for player in cleo, dan:
        await player.ok("agree", terms=player.state["terms"])
    await expect(host(".outlook")).to_have_text("The next game is ranked.")

    await guest.button("Ask to swap: Ana").click()
    await expect(guest(".notice")).to_contain_text(saying("You asked Ana to swap"))
    await host.button("Refuse").click()
    await expect(guest(".notice")).to_have_count(0)
    await dan.ok("swap", player=ben.player)
    await expect(guest(".notice")).to_contain_text(saying("Dan asks to swap"))
    await guest(".notice .primary").click()
    await expect(host(".team-0 .place b")).to_have_text(["Ana", "Dan"])

    await host.button("Draw partners").click()
    await expect(place(host, 2)).not_to_contain_text("Dan")
    await host.button("Start the game").click()
    await expect(guest(".bar .tags")).to_contain_text("Unranked")
    await expect(guest(".bar .why")).to_contain_text("not everybody agreed")


async def test_a_seat_is_freed_or_stood_up_from_and_a_ban_asks_and_is_lifted(club):
    ana, ben, pest = await club.table("Ana", "Ben", "Pest", coach=True)
    host, guest = await asyncio.gather(club.browser_of(ana), club.browser_of(ben))
    await expect(guest(".outlook")).to_have_text("Unranked: the coach is on.")
    await guest.button("Stand up").click()
    await expect(host(".terms")).to_contain_text("1 watching")
    await expect(place(host, 1)).not_to_contain_text("Ben")
    await place(guest, 3).get_by_role("button").click()
    await expect(place(host, 3)).to_contain_text("Ben")
    assert guest.requests("join")[-1]["terms"] == pest.state["terms"]

    await host.button("Manage: Pest").click()
    await host.button("Free the seat").click()
    assert (await pest.frame("left"))["reason"] == "unseated"
    await pest.ok("join", room=ana.room)

    for answer in "Cancel", "Ban from this table":
        assert host.requests("remove") == []
        await host.button("Manage: Pest").click()
        await host.button("Ban from this table").click()
        await expect(host("dialog[open] h2")).to_have_text(saying("Ban Pest?"))
        await host.button(answer).click()
    await expect(host(".bans")).to_contain_text("Pest")
    assert await pest.error("join", room=ana.room) == "removed"
    await host.page.reload()
    await host.button(saying("Lift the ban: Pest")).click()
    await expect(host(".bans li")).to_have_count(0)
    await pest.ok("join", room=ana.room)


async def test_a_table_is_public_only_by_a_choice_made_for_it(hub, visit, connect):
    stranger = await connect(hub)
    host = await visit(hub.http_url, {"settings": {"visibility": "public"}})
    for public in True, False:
        await host.page.goto(f"{hub.http_url}#")
        await host.button("Play with friends").click()
        switch = host.page.get_by_label("Public table")
        await expect(switch).to_be_visible()
        await expect(switch).not_to_be_checked()
        await switch.set_checked(public)
        await host.button("Open the table").click()
        room = await host(".room-code b").inner_text()
        listing = (await stranger.ok("peek", room=room))["listing"]
        assert (listing["visibility"], listing["clock"]) == (
            ("public", 30) if public else ("private", 0)
        )


async def test_two_sams_are_told_apart_and_an_unnamed_player_is_you_until_named(club):
    unnamed, *sams = await club.table(None, "Sam", "Sam", target=5000)
    me = await club.browser_of(unnamed)
    one, other = [await place(me, seat).locator("b").text_content() for seat in (1, 2)]
    assert one != other and one.startswith("Sam") and other.startswith("Sam")
    await expect(place(me, 0).locator("b")).to_have_text("You")
    face = await place(me, 0).locator(".avatar").inner_html()
    await me.button(f"Manage: {one}").click()
    await expect(me("dialog[open] .menu")).to_contain_text(saying(f"Swap with {other}"))
    await me.page.keyboard.press("Escape")

    await me.button("Start, with bots").click()
    await expect(me(".seat.east b")).to_have_text(one)
    await expect(me(".seat.north b")).to_have_text(other)
    await expect(me(".seat.south b")).to_have_text("You")
    assert await me(".seat.south .avatar").inner_html() == face

    await me.button("Menu").click()
    await me.button("Name and settings").click()
    await me.page.get_by_label("Your name").fill("Bo")
    await me.page.keyboard.press("Enter")
    await sams[0].until(lambda: sams[0].state["seats"][0]["name"] == "Bo")
    await expect(me(".seat.south b")).to_have_text("Bo")
