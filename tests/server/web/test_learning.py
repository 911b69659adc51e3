"""The coach at the table, the guided deal, and another try from a review."""

import re

import pytest
from playwright.async_api import expect

from belote_hub.server.community import analysis
from support.browser import rig_deals
from support.community import use_quick_experts

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_newcomer_is_guided_through_a_deal_and_may_ask_why_not(hub, visit):
    me = await visit(hub.http_url, size="small", has_touch=True)
    await me.button("New to Belote?").click()
    await expect(me("dialog[open]")).to_contain_text("that is a trick")
    await me.button("Begin").click()
    await expect(me(".tip")).to_contain_text("The turned card offers its suit")
    await me(".bid.advised").click()
    await expect(me(".advice")).to_contain_text("Play the jack of hearts.")
    await me.page.reload()
    await expect(me(".tip")).to_contain_text("In trump the jack is best")
    await me(".hand .advised").wait_for()

    await me(".hand [data-card='7D']").tap(position={"x": 12, "y": 20})
    await expect(me(".advice")).to_contain_text("The jack of hearts, not the seven of diamonds.")
    assert (await me.cards(".hand .advised"), await me.cards(".hand .lifted")) == (["JH"], ["7D"])
    await me(".hand [data-card=JH]").tap(position={"x": 12, "y": 20})
    assert await me.violations() == []
    await me.button("Why not another?").click()
    await expect(me(".why-not .card")).to_have_count(7)
    await me.page.keyboard.press("Escape")

    await me.play(until=".result .primary")
    await expect(me(".result")).to_contain_text("That was one deal.")
    await me.button("Home").click()
    await me(".home").wait_for()
    await expect(me(".lesson-offer")).to_be_empty()
    await me("[data-key=contree]").click()
    await me.button("New to Coinche?").click()
    await expect(me(".tip")).to_contain_text("Bid the points")


async def test_on_a_wide_screen_pointing_asks_why_not_and_the_tip_covers_nothing(hub, visit):
    me = await visit(hub.http_url)
    await me.page.set_viewport_size({"width": 667, "height": 375})
    await me.button("New to Belote?").click()
    await me.button("Begin").click()
    await me(".bid.advised").click()
    await me(".hand .advised").wait_for()
    await me(".hand [data-card='7D']").hover()
    await expect(me(".advice")).to_contain_text("not the seven of diamonds.")
    tip, felt = await me(".tip").bounding_box(), await me(".felt").bounding_box()
    assert tip["y"] + tip["height"] <= felt["y"] + 1


async def test_a_newcomers_first_hint_has_no_warning(start_rigged):
    me = await start_rigged(prefs={"options": {}, "settings": {"bots": ["expert"] * 4}})
    await me.asked()
    await expect(me(".bar .tags")).to_contain_text("Ranked")
    await me.button("Teach").click()
    await expect(me(".advice b")).to_have_text("Take hearts.")
    await expect(me("dialog")).to_have_count(0)


async def test_a_review_speaks_of_the_better_card_and_offers_another_try(hub, visit, monkeypatch):
    def judge(decision):
        better = next(move for move in decision.position.legal if move != decision.played)
        reason = analysis.StoredReason("keep_winner", {"other": decision.played})
        cost = 50.0 * (decision.index_in_deal == 1)
        place = decision.deal, decision.index_in_deal
        return analysis.Mark(*place, decision.played, better, cost, {}, (reason,), None)

    use_quick_experts(monkeypatch)
    monkeypatch.setattr(analysis, "judge", judge)
    rig_deals(monkeypatch, 3)
    me = await visit(hub.http_url)
    await me.button("Play now").click()
    await me.play()
    await me.button("Review").click()
    await expect(me(".lesson")).to_contain_text(re.compile(r"Why the .+ is better: Keep the"))
    await me.button("Try again").click()
    await expect(me(".hand .legal")).to_have_count(8)
    await expect(me(".bar .tags")).to_contain_text("Practice")
    await me.play(until=".result .primary")
    await expect(me(".result")).to_contain_text("In the game, this deal scored")
    await expect(me(".fairness-slot")).to_be_empty()
    await me.button("Once more").click()
    await expect(me(".hand .legal")).to_have_count(8)
    await me.page.go_back()
    await expect(me(".caption")).to_contain_text("is better")
