"""The Daily, the boards, the profile and the review, as a person meets them."""

import asyncio
import json
import re
import time

import pytest
from playwright.async_api import expect

from belote_hub.bots import levels
from belote_hub.rules import replay
from belote_hub.server.community import analysis
from belote_hub.server.community.boards import Board, sort_key
from belote_hub.server.thinking.thinkers import Thinkers
from support.browser_community import as_player, store_game
from support.community import played_game, use_quick_experts

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def downloaded(me, label):
    async with me.page.expect_download() as saving:
        await me.button(label).click()
    return json.loads((await (await saving.value).path()).read_text())


async def test_the_daily_is_played_ranked_shared_reviewed_and_verified_once_it_closes(
    clock, start_hub, visit, monkeypatch
):
    use_quick_experts(monkeypatch)
    monkeypatch.setattr(analysis, "judge", find_no_fault)
    hub = await start_hub(public_url="https://belote.example")
    hub.hub.services.community.days.target = 1
    me = await visit(
        hub.http_url, {"name": "<b>Ana"}, permissions=["clipboard-read", "clipboard-write"]
    )
    await me(".daily-tile button").click()
    await me.asked()
    hand = await me.cards()
    await me.page.goto(f"{hub.http_url}#")
    await expect(me(".daily-tile")).to_contain_text("under way")
    await me.button("Continue").click()
    await me.asked()
    assert await me.cards() == hand
    await me.play()
    await expect(me(".fairness")).to_have_text("Proof after closing")

    await me.button("Your result").click()
    await expect(me(".figures dd")).to_have_text(["1 of 1", "1", re.compile(r"\d")])
    await expect(me(".ranking .mine bdi")).to_have_text("<b>Ana")
    assert await me("rect.own").count() == await me("path.crowd").count() > 0
    await me.button("Share").click()
    await expect(me("#toast")).to_contain_text("Result copied")
    assert re.fullmatch(
        r"Belote Hub · The Daily · 2030-05-15\n[+−]\d+ · 🏆 1 of 1\n[🟩🟥⬜]+\nhttps://belote.example/#daily",
        await me.page.evaluate("navigator.clipboard.readText()"),
    )
    await me("[data-key=review]").click()
    await expect(me(".decisions")).to_contain_text("no costly one")
    await expect(me(".fairness")).to_have_text("Proof after closing")
    other = await visit(me.page.url)
    await expect(other("main")).to_contain_text("Not until that Daily closes")

    clock.set("2030-05-16 02:01")
    await me.page.reload()
    await expect(me(".fairness")).to_have_text("Deals verified")
    await me.page.goto(f"{hub.http_url}#daily")
    await me.button("The day before").click()
    await expect(me(".day .fairness")).to_have_text("Deals verified")
    await me.button("Play unranked").click()
    await expect(me(".bar .tags")).to_contain_text("Unranked")
    await me.asked()
    assert await me.cards() == hand

    await other.page.goto(f"{hub.http_url}#boards=2030-05-15")
    await other(".ranking a").click()
    await expect(other(".fairness")).to_have_text("Record consistent")


async def test_the_daily_says_when_the_bots_changed_and_can_still_be_played(
    clock, hub, visit, connect, monkeypatch
):
    use_quick_experts(monkeypatch)
    await (await connect(hub)).ok("daily")
    me = await visit(f"{hub.http_url}#daily")
    await expect(me(".day .footnote")).to_have_text([re.compile("One ranked attempt")])

    monkeypatch.setattr(levels, "VERSION", levels.VERSION + 1)
    await me.page.reload()
    await expect(me(".day")).to_contain_text("The bots were updated during this day")
    await me.button("Play").click()
    await expect(me(".bar .tags")).to_contain_text("Ranked")


def find_no_fault(decision):
    deal, index, played = decision.deal, decision.index, decision.played
    return analysis.Mark(deal, index, played, played, 0, {}, (), None)


async def test_a_board_shows_the_top_and_the_neighbourhood_and_more_on_request(hub, visit):
    community, now = hub.hub.services.community, int(1000 * time.time())
    for rank in range(1, 31):
        guest, token = await community.guests.create(f"Player {rank}")
        await community.boards.put(Board("wins"), guest.player, sort_key(100 - rank, now))
        if rank == 20:
            me = await visit(hub.http_url, {"token": token})
    await me.page.get_by_role("link", name="Leaderboards").click()
    await expect(me(".boards")).to_contain_text("Nobody is on this board yet")
    await me(".choice :checked").press("ArrowRight")
    await me.page.keyboard.press("ArrowRight")
    await expect(me(".place")).to_have_text([str(n) for n in (*range(1, 11), *range(17, 24))])
    await expect(me(".mine bdi")).to_have_text("Player 20")
    await me.page.reload()
    await me.button("Show more").click()
    await expect(me(".ranking bdi")).to_have_text([f"Player {n}" for n in range(1, 31)])


async def test_a_review_replays_the_record_and_marks_what_the_coach_found(
    hub, visit, connect, monkeypatch
):
    think, allowed = Thinkers.background, asyncio.Semaphore(2)

    async def rationed(*arguments):
        await allowed.acquire()
        return await think(*arguments)

    monkeypatch.setattr(Thinkers, "background", rationed)
    reader = await connect(hub)
    game = await store_game(hub, played_game(seed=1, target=200), [None] * 4)
    me = await visit(f"{hub.http_url}#review={game}")
    record = await downloaded(me, "Download")
    position = replay(record | {"deals": [record["deals"][0] | {"moves": ""}]})
    hands = """() => ['south', 'east', 'north', 'west'].map((side) =>
        [...document.querySelectorAll(`.at-${side} .card`)].map((c) => c.dataset.card).sort())"""
    for move in record["deals"][0]["moves"].split():
        await me.page.keyboard.press("ArrowRight")
        position = position.play(move)
        deal = position.deals[-1]
        assert await me.page.evaluate(hands) == list(map(sorted, deal.hands))
        on_table = deal.trick or (deal.tricks[-1].cards if deal.tricks else ())
        assert tuple(await me.cards(".open-trick .card")) == (
            on_table if deal.contract else (deal.upcard,)
        )

    await expect(me("progress")).to_have_attribute("value", "2")
    monkeypatch.setattr(Thinkers, "background", think)
    allowed.release()
    await reader.ok("review", game=game)
    review = await reader.frame("review")
    await expect(me(".decisions .lesson")).to_have_count(len(review["marks"]))
    await expect(me(".hindsight .lesson")).to_have_count(len(review["hindsight"]))
    place, mark = next((i, m) for i, m in enumerate(review["marks"]) if m["hindsight"])
    await me(".decisions .lesson").nth(place).press("Enter")
    assert await me.cards(".at-south .played") == [mark["played"]]
    assert await me.cards(".at-south .better") == [mark["better"]]
    await expect(me(".caption")).to_contain_text("Better:")


async def test_a_profile_is_exported_carried_to_another_device_and_deleted(
    start_hub, visit, cleanup
):
    hub = await start_hub(public_url="https://belote.example")
    me, phone = (
        await visit(hub.http_url, {"name": "Ana"}),
        await visit(hub.http_url, {"name": "Bo"}),
    )
    for visitor, count in ((me, 2), (phone, 1)):
        player = await as_player(visitor, hub)
        cleanup.push_async_callback(player.close)
        seats = [(await player.ok("hello"))["player"], None, None, None]
        for seed in range(count):
            await store_game(hub, played_game(seed, target=1), seats)
    await me.page.get_by_role("link", name="Your profile").click()
    await expect(me(".games a")).to_have_count(2)
    exported = await downloaded(me, "Export my games")
    assert [replay(game["record"]).winner is not None for game in exported["games"]] == [True] * 2

    await me.button("Use on another device").click()
    link = (await me("dialog[open] input").input_value()).replace(
        "https://belote.example/", hub.http_url
    )
    await phone.page.goto(link)
    await expect(phone(".door")).to_contain_text("is set aside with its tables")
    assert phone.requests("redeem") == []
    await phone.button("Use this profile").click()
    await expect(phone(".who")).to_have_text("Ana")
    await phone.page.reload()
    await expect(phone(".games a")).to_have_count(2)
    latecomer = await visit(link)
    await expect(latecomer(".door")).to_contain_text("wrong, used or expired")

    await phone.button("Delete my profile").click()
    assert phone.requests("delete_profile") == []
    await phone.button("Delete for good").click()
    await expect(phone("#news")).to_contain_text("has been deleted")
    await phone.button("OK").click()
    await phone.page.get_by_role("link", name="Your profile", exact=True).click()
    await expect(phone(".who")).to_have_text("Bo")
    await me.page.reload()
    await expect(me(".figures dd").first).to_have_text("0")
