"""A contest in the browser: the desk, a player's page and the projector."""

import asyncio
import csv
import io
import re
from dataclasses import replace
from functools import partial

import pytest
from playwright.async_api import expect

from support.browser import BRISK
from support.contests import Concours
from support.fit import misfits_now
from support.seated import saying

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPILLS = """() => [document.documentElement, ...document.querySelectorAll('.projector, .slide')]
  .filter((node) => node.scrollWidth > node.clientWidth
    || (node.matches('div') && node.scrollHeight > node.clientHeight + 1))
  .map((node) => node.className || 'the page')"""
CUT_NAMES = """() => [...document.querySelectorAll('.slide :is(td, span)')]
  .filter((node) => node.scrollWidth > node.clientWidth
    || node.scrollHeight > node.clientHeight + 9)
  .map((node) => node.textContent)"""
PLAY_UNTIL_BACK = """() => {
  const asked = ['.bid.take', '.hand .legal'].map((each) => document.querySelector(each));
  asked.find(Boolean)?.click();
  return location.hash.startsWith('#contest');
}"""


@pytest.fixture
def start(start_hub):
    timings = replace(BRISK, bulletin_gap=0.1)
    return partial(start_hub, timings=timings, public_url="https://belote.example")


async def look_at(visitor, size="small"):
    await visitor.resize(size)
    assert (await visitor.page.evaluate(SPILLS), await visitor.violations()) == ([], [])


async def test_an_evening_from_home_to_its_results_and_again(start, visit, connect):
    hub = await start()
    boss = await visit(hub.http_url, {"name": "Boss"})
    await boss("a[href='#organise']").click()
    await boss.page.get_by_label("Rounds").select_option("2")
    await boss.page.get_by_label("Deals in a round").select_option("1")
    await look_at(boss)
    await boss.button("Create the contest").click()
    club = Concours(partial(connect, hub, rules=2))
    club.code, club.melee = await boss(".room-code b").inner_text(), False

    ana = await visit(hub.http_url)
    await ana("#code").fill(f" {club.code.lower()}")
    await ana.button("Join").click()
    await ana(".entry-form input").fill("=1+1")
    await ana.button("Enter, and invite my partner").click()
    invite = (await ana(".invite input").input_value()).partition("invite=")[2]
    await look_at(ana)
    await club.ok(await club.person(), "contest_enter", invite=invite)
    for _ in range(2):
        await club.ok(await club.person(), "contest_enter", alone=True)
    club.boss, wires = await club.guest(), list(club.people.values())
    await boss.button("Pair those who came alone").click()

    for round in 1, 2:
        await boss.button(f"Start round {round}").click()
        await expect(ana(".fixture h1")).to_have_text(f"Round {round}, table 1")
        if round == 1:
            await expect(boss(".round-tables .slow")).to_contain_text("waiting for")
            await look_at(boss)
            await ana.page.go_back()
            await ana.page.reload()
            await ana(".fixture").wait_for()
        for wire in wires:
            await wire.ok("join", room=(await club.state(wire))["you"]["room"])
        playing = asyncio.gather(*(wire.play() for wire in wires))
        await ana.until(PLAY_UNTIL_BACK)
        await playing
    await ana(".podium").wait_for()

    await boss.button("Manage · Table 1").click()
    await boss.button("Correct the result").click()
    for field in await boss(".correction input").all():
        await field.fill(" 1 000")
    await boss.button("Save").click()
    await expect(ana(".amendments")).to_have_text(saying("Boss corrected"))
    await look_at(ana)
    async with ana.page.expect_download() as saving:
        await ana.button("Save as CSV").click()
    text = (await (await saving.value).path()).read_text("utf-8-sig")
    rows, shown = list(csv.DictReader(io.StringIO(text))), (await club.state())["standings"]
    assert [(int(row["Points"]), float(row["Wins"])) for row in rows] == [
        (row["points"], row["wins"]) for row in shown
    ]
    assert "'=1+1" in [row["Player"] for row in rows]
    await ana.page.emulate_media(media="print")
    await expect(ana(".standings tbody .detail:visible")).to_have_count(4)
    await expect(ana("button:visible, .round-tables:visible")).to_have_count(0)
    await ana.page.emulate_media(media="screen")
    await ana(".round-tables a").click()
    await expect(ana.page).to_have_url(re.compile("#review="))

    await boss.page.goto(hub.http_url)
    await boss.button("Run it again").click()
    await expect(boss(".about-contest")).to_contain_text("1 deal · 2 rounds")
    assert await boss(".room-code b").inner_text() != club.code


async def test_a_player_who_is_elsewhere_is_called_and_one_who_is_withdrawn_is_told(
    start, visit, connect
):
    hub = await start()
    club = await Concours(partial(connect, hub, rules=2)).open(4, {"deals": 12}, entry="melee")
    wire = next(iter(club.people.values()))
    await wire.close()
    me = await visit(hub.http_url, {"token": wire.token, "contest": club.code}, locale="fa")
    await me(".resumable .primary").wait_for()
    await me(".play-now button").first.click()
    await me.asked()
    await club.draw()
    await club.ok(club.boss, "contest_notice", text="<b>Soup</b>")
    await expect(me("#call p").first).to_have_text("<b>Soup</b>")
    assert await misfits_now(me) == []
    await me("#call .primary").click()
    await me(".fixture").wait_for()
    await look_at(me)
    await club.ok(club.boss, "contest_withdraw", entrant="e1")
    await me(".own-part h2").wait_for()
    assert (
        me.page.url.endswith(f"#contest={club.code}") and not await me(".own-part button").count()
    )


@pytest.mark.parametrize(("suffix", "whole"), [("W" * 24, False), (" Delacroix", True)])
async def test_the_projector_fits_the_screen_and_turns_its_own_pages(
    start, visit, connect, suffix, whole
):
    hub = await start()
    club = Concours(lambda name: connect(hub, rules=2, name=name + suffix))
    await club.open(18, rounds=1)
    screen = await visit(None, locale="fr-FR")
    await screen.page.clock.install()
    await screen.page.set_viewport_size({"width": 1920, "height": 1080})
    await screen.page.goto(f"{hub.http_url}#projector={club.code}")
    await club.ok(club.boss, "contest_notice", text="Soupe à neuf heures")
    await screen(".qr path").wait_for()

    async def pages(selector):
        """The rows of every page, which are left to turn by themselves."""
        await screen(selector).first.wait_for()
        counter, rows = screen(".stage header > span"), {}
        while (page := await counter.inner_text()) not in rows:
            rows[page] = await screen(selector).count()
            assert await screen.page.evaluate(SPILLS) == []
            assert not whole or await screen.page.evaluate(CUT_NAMES) == []
            await screen.page.clock.fast_forward(10_000)
        return sum(rows.values())

    assert await pages(".entered li") == 18
    tables = await club.draw()
    assert await pages(".round-tables li") == 9
    for table in tables:
        await club.seat(table, [0])
        await club.order("forfeit", table["table"])
    assert await pages(".podium li, .ranks tbody tr") == 3 + 18
    assert await screen.violations() == []


async def test_a_forfeit_warns_of_the_end_and_its_table_then_leads_to_the_results(
    start, visit, connect
):
    hub = await start()
    club = await Concours(partial(connect, hub, rules=2)).open(2)
    [table] = await club.draw()
    await club.seat(table, [0])
    boss = await visit(f"{hub.http_url}#contest={club.code}", {"token": club.boss.token})
    await boss(".way-to-desk a").click()
    await boss.button("Manage · Table 1").click()
    await boss.button("Call a forfeit").click()
    await expect(boss("dialog[open]")).to_contain_text("the contest would end")
    await boss("dialog[open]").get_by_role("button", name="Call a forfeit").click()
    await boss.button("Run it again").wait_for()
    await boss(".people li").filter(has_text="withdrawn").get_by_role("button").click()
    await boss.button("Bring back").click()
    await expect(boss(".people")).not_to_contain_text("withdrawn")
    await boss.page.goto(f"{hub.http_url}#room={table['room']}")
    await boss(".podium").wait_for()
