"""What stays in view, or one tap away: tricks won, what was announced, and the deals played."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from support.browser import rig_deals
from support.fit import misfits_now
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

TRICKS = """() => [...document.querySelectorAll('.all-tricks tbody tr')].map((row) => {
  const plays = [...row.querySelectorAll('.play')];
  const leader = plays.findIndex((play) => play.querySelector('.led'));
  const cards = plays.map((_, i) => plays[(leader + i) % 4].querySelector('.card').dataset.card);
  const winner = plays.findIndex((play) => play.matches('.won'));
  return {leader, winner, cards, points: +row.querySelector('.points').textContent};
})"""
FETCHED = "performance.getEntriesByType('resource').some(({name}) => name.includes('look_back'))"


@pytest.fixture
def sit(hub, visit, connect, monkeypatch):
    async def at_first_trick():
        """The browser, in seat 0, takes hearts as dealer. The others are Ana, Bo and Cy."""
        rig_deals(monkeypatch, dealer=0)
        people = [await connect(hub, name=name) for name in ("Me", "Ana", "Bo", "Cy")]
        room = await seat_table(people, target=5000, clock=0)
        me = await visit(f"{hub.http_url}#room={room}", {"token": people[0].token}, size="small")
        for other in people[1:]:
            await other.move(lambda _: "pass")
        await me(".bid.take").click()
        return me, people[1:]

    return at_first_trick


async def play(people, *cards):
    for person, card in zip(people, cards, strict=True):
        await person.move(lambda _, card=card: card)


async def finish_deal(me, others):
    scored = (other.play(stop=lambda state: state["sheet"]) for other in others)
    await asyncio.gather(me.play(until=".result .paper"), *scored)
    return others[0].state["deal"]


def focused(me, selector):
    return expect(me(f"{selector}:focus")).to_have_count(1)


async def test_what_was_announced_and_won_stays_at_hand_and_open_dialogs_follow_the_game(sit):
    me, others = await sit()
    await expect(me(".pile")).to_have_text(["0", "0"])
    await expect(me("[data-key=fan]")).to_be_hidden()
    await me(".standing").click()
    await me.page.keyboard.press("Escape")
    await focused(me, ".hand .card")

    await play(others[:2], "TC", "KC")
    await me("[data-key=fan]").click()
    await expect(me(".announced li")).to_have_text(["BoTierce"])
    await expect(me(".turn-call")).to_be_hidden()
    await play(others[2:], "8C")
    await expect(me(".announced li")).to_have_text(["BoTierce", "CyTierce"])
    await me(".turn-call").get_by_text("Your turn").click()
    await focused(me, ".hand .legal")
    await me(".hand [data-card=AC]").click()
    await expect(me(".pile")).to_have_text(["1", "0"])
    await expect(me(".piles")).to_have_accessible_name(re.compile("Us 1 and Them 0"))

    await me.page.reload()
    await me("[data-key=fan]").click()
    await expect(me(".announced li").last).to_have_text("CyTierceDoes not count")
    await expect(me("dialog .melds")).to_contain_text("Four of a kind")
    assert await misfits_now(me) == []
    await me.page.keyboard.press("Escape")

    await me(".standing").click()
    await expect(me("dialog")).to_contain_text("No deal has been scored yet.")
    deal = await finish_deal(me, others)
    totals = [str(total) for total in others[0].state["totals"]]
    await expect(me(".sheet .total td")).to_have_text(totals)
    await me.page.keyboard.press("Escape")
    await focused(me, ".result .primary")
    await me(".piles").click()
    assert await me.cards(".last-trick .card") == deal["tricks"][-1]["cards"]


async def test_players_and_spectators_look_back_and_are_called_to_their_turn(sit, hub, visit):
    me, others = await sit()
    deal = await finish_deal(me, others)
    assert not await me.page.evaluate(FETCHED)
    await me.button("Look back").click()
    await me(".all-tricks").wait_for()
    assert await me.page.evaluate(FETCHED)
    assert await me.page.evaluate(TRICKS) == deal["tricks"]
    assert await me.violations() == []
    await me("dialog").get_by_label("Hands").check()
    bo = await me.cards(".four-hands li:has-text('Bo') .card")
    assert sorted(bo) == sorted(["QH", "TS", "JD", "KD", "KC", "8H", "QD", "QC"])
    await expect(me(".four-hands .card")).to_have_count(32)
    assert await misfits_now(me) == []
    await me("dialog").get_by_label("Bids").check()
    await expect(me(".all-bids td")).to_have_text(["Pass", "Pass", "Pass", "I take"])
    await expect(me("dialog .announced")).to_contain_text("CyTierce")
    assert await misfits_now(me) == []
    await me.page.keyboard.press("Escape")

    await me(".result .primary").click()
    for other in others:
        await other.ok("ready", deal=deal["number"])
    await others[0].until(lambda: others[0].state["deal"]["number"] != deal["number"])
    await me.page.reload()
    watcher = await visit(f"{hub.http_url}#watch={others[0].room}", size="small")
    for visitor in (me, watcher):
        await expect(visitor("[data-key=chat]")).to_be_visible()
        await visitor(".standing").click()
        await visitor.button("Look back").click()
        await visitor(".all-tricks").wait_for()
        assert await visitor.page.evaluate(TRICKS) == deal["tricks"]

    await expect(me(".turn-call").last).to_be_hidden()
    for other in others[1:]:
        await other.move(lambda _: "pass")
    await me(".turn-call").last.get_by_text("Your turn").click()
    await expect(me("dialog")).to_have_count(0)
    await focused(me, "[data-move=pass]")
