"""What becomes of a seat, or of a request for one, is said to whomever it concerns."""

import asyncio

import pytest
from playwright.async_api import expect

from support.browser import rig_deals
from support.seated import saying

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(autouse=True)
def seat_0_bids_first_and_wins(monkeypatch):
    rig_deals(monkeypatch, dealer=3)


async def test_after_a_game_neither_back_nor_a_review_nor_a_double_tap_loses_a_vote(club):
    ana, ben = await club.table("Ana", "Ben", start=True)
    await asyncio.gather(ana.play(), ben.play())
    host, me = await asyncio.gather(club.browser_of(ana), club.browser_of(ben))
    await expect(me(".rematch-terms")).to_contain_text(saying("against Ana"))

    await expect(host.button("Change")).to_be_visible()
    await me.button("Seats").click()
    await me.page.evaluate("history.back()")
    await expect(me("dialog")).to_have_count(0)
    await me.page.evaluate("history.back()")
    await expect(me("dialog")).to_contain_text("You give up your seat")
    await me.button("Cancel").click()
    await me.button("Review").click()
    await me.page.reload()
    await host.button("Rematch").click()
    await host.button("Start now").click()
    await expect(host("dialog")).to_contain_text("without waiting")

    await expect(me(".rematch-call")).to_contain_text(saying("Ready for another: Ana"))
    await me(".rematch-call button").click()
    await expect(me.button("Rematch")).to_be_visible()
    assert me.requests("leave") == host.requests("start") == []


async def test_a_place_in_the_queue_is_asked_for_again_after_a_reload(club):
    [ana] = await club.table("Ana", start=True, visibility="public", clock=60)
    me = await club.spectator(ana.room, "Zoé")
    await me.button("Ask for a seat").click()
    await expect(me(".notice")).to_contain_text("number 1")
    await me.page.reload()
    await expect(me(".notice")).to_contain_text("number 1")
    await ana.play()
    await expect(me("#toast")).to_have_text("You have a seat.")


async def test_a_refused_swap_and_a_seat_that_went_meanwhile_are_said(club):
    ana, ben = await club.table("Anne", "Ben")
    me = await club.browser_of(ben)
    await me.button("Ask to swap").click()
    await ana.until(lambda: ana.state["swaps"])
    await ana.ok("answer_swap", player=ben.player, accept=False)
    await expect(me("#toast")).to_have_text("The swap did not take place.")

    await me.page.goto("about:blank")
    await ana.ok("unseat", player=ben.player)
    await me.page.goto(f"{club.hub.http_url}#room={ana.room}")
    await expect(me("h1")).to_have_text("Your seat was given up")
    await me.page.evaluate("""localStorage['belote.1.language'] = '"fr"'""")
    await me.page.reload()
    await expect(me("h1")).to_have_text(saying("La table d\u2019Anne"))
