"""Whole games, and the ways of playing a card."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from support.browser import DOUBLE_TAP
from support.wire import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

SOME_CARDS_FORBIDDEN = ".hand .dimmed"
LONG_GAME = {"options": {"target": 5000}}


async def test_a_solo_game_to_the_end_and_a_rematch(hub, visit):
    me = await visit(hub.http_url, {"options": {"target": 170}}, reduced_motion="no-preference")
    await me.button("Play now").click()
    await me.play()

    rows = {}
    for row in await me(".result tbody tr").all():
        label, *cells = await row.locator("th, td").all_inner_texts()
        rows[label] = [int(re.sub("[^-0-9]", "", c.replace("−", "-")) or 0) for c in cells]
    game, deal = rows.pop("Game"), rows.pop("This deal")
    assert [sum(column) for column in zip(*rows.values(), strict=True)] == deal
    assert max(game) >= 170
    verdict = "You win!" if game[0] > game[1] else "They win this one"
    await expect(me(".result h2")).to_have_text(verdict)

    await me.button("Rematch").click()
    await expect(me(".hand .card").first).to_be_visible()
    await expect(me(".standing b")).to_have_text(["0", "0"])


async def test_four_browsers_and_a_spectator_from_one_link(hub, visit):
    # Plain HTTP under a name, as on a home network: no clipboard interface, no randomUUID.
    host = await visit(f"http://belote.test:{hub.port}/", {"name": "Ana"})
    await host.button("Play with friends").click()
    await host.button("Open the table").click()
    await host.button("Copy link").click()
    await expect(host.button("Copied!")).to_be_visible()
    await expect(host(".qr path")).to_have_attribute("d", re.compile("^M0 0h7"))
    pasted = host.page.get_by_label("Your name")
    await pasted.select_text()
    await pasted.press("Control+V")
    assert (await pasted.input_value()).startswith("http://belote.test:")
    await pasted.fill("Ana")
    link = await host.page.get_by_label("Invite link").input_value()

    markup = "<img src=x onerror=a()>"
    guests = await asyncio.gather(*(visit(link, {"name": n}) for n in (markup, "مینا", "Emre")))
    await expect(host(".place b")).to_have_count(4)
    await expect(host(".teams")).to_contain_text(markup)
    spectator = await visit(link)
    await spectator.button("Watch").click()
    await host.button("Start the game").click()
    await expect(host(".bar .tags")).to_contain_text("1 watching")
    await expect(spectator(".seat")).to_have_count(4)

    players = [host, *guests]
    for player in players:
        await expect(player(".hand .card")).to_have_count(5)
    assert len({card for player in players for card in await player.cards()}) == 20
    assert await spectator.cards() == []
    await asyncio.gather(*(player.play() for player in players))

    finals = [await one(".final").inner_text() for one in (*players, spectator)]
    assert len({frozenset(final.split(" – ")) for final in finals}) == 1
    assert [await one("img").count() for one in (*players, spectator)] == [0] * 5


async def test_a_game_by_keyboard_is_all_spoken(hub, visit):
    me = await visit(hub.http_url, size="desktop")
    keys = me.page.keyboard
    await expect(me(".play-now")).to_be_visible()
    while not await me(".play-now > :first-child:focus").count():
        await keys.press("Tab")
    await keys.press("Enter")
    while (asked := await me.asked()) != "over":
        await expect(me.page).to_have_title(re.compile("Your turn"))
        await expect(me("[data-move=pass]:focus, .hand .legal:focus")).to_have_count(1)
        for key in ["Shift+Tab"] if asked == ".bid.take" else ["ArrowRight", "ArrowLeft"]:
            await keys.press(key)
        await keys.press("Enter")
    await expect(me.button("Rematch")).to_be_focused()

    heard = await me.heard()
    said = [sum(words in line for line in heard) for words in (" plays the ", " wins the trick")]
    assert said == [32, 8]
    assert "This deal: Us" in heard[-2]


async def test_a_dimmed_card_names_its_rule_and_a_double_click_plays_one(hub, visit):
    me = await visit(hub.http_url, LONG_GAME)
    await me.button("Play now").click()
    await me.play(until=SOME_CARDS_FORBIDDEN)
    moves = len(me.requests("move"))
    await me(".dimmed").first.press("Enter")
    await expect(me(".objection")).to_contain_text(re.compile("[Yy]ou must"))
    assert len(me.requests("move")) == moves

    await me.play(until=".hand:has(.legal):has(.card:nth-child(4))")
    moves = len(me.requests("move"))
    # Slow enough for the next turn to have come, with a lit card under the pointer.
    await me.press(".hand .legal")
    await eventually(lambda: len(me.requests("move")) == moves + 1)
    await me.asked()
    await me.page.wait_for_timeout(DOUBLE_TAP * 1000)
    await me(".hand .legal").first.dispatch_event("click", {"detail": 2})
    await me.page.evaluate("0")
    assert len(me.requests("move")) == moves + 1


async def test_on_touch_one_tap_lifts_and_a_second_plays(hub, visit):
    me = await visit(hub.http_url, LONG_GAME, has_touch=True)
    await me.button("Play now").tap()
    await me.play(until=".hand .legal")
    card = me(".hand .legal").first
    name, moves = await card.get_attribute("data-card"), len(me.requests("move"))
    await card.tap(position={"x": 16, "y": 24})
    await expect(me(".line")).to_have_text("Tap it again to play")
    assert len(me.requests("move")) == moves
    await card.tap(position={"x": 16, "y": 24})
    await eventually(lambda: name in [sent["move"] for sent in me.requests("move")[moves:]])

    await me.button("Menu").tap()
    await me.button("Settings").tap()
    await me.page.get_by_label("Play a card with one tap").check()
    await me.page.reload()
    await me(".hand .legal").first.tap(position={"x": 16, "y": 24})
    await eventually(lambda: len(me.requests("move")) == moves + 2)


async def test_teach_warns_in_a_ranked_game_and_speaks_the_readers_language(hub, visit):
    ranked = {"options": {"target": 1000}, "settings": {"bots": ["expert"] * 4}}
    me = await visit(hub.http_url, ranked, locale="fr-CA")
    await me(".play-now button").first.click()
    await me.asked()
    await expect(me(".bar .tags")).to_contain_text("Classée")
    await me.button("Conseil").click()
    await expect(me("dialog")).to_contain_text("ne comptera plus")
    assert me.requests("hint") == []
    await me.button("Demander quand même").click()
    await expect(me(".advised, .lifted")).to_have_count(1)
    await expect(me(".advice")).to_contain_text(re.compile(r"\b([Vv]ous|[Vv]otre|\w+ez|points)\b"))
    await expect(me(".bar .tags")).to_contain_text("Non classée")
