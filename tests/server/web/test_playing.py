"""Whole games, and the ways of playing a card."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from support.waiting import eventually
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_solo_game_to_the_end_and_a_rematch(hub, visit):
    me = await visit(hub.http_url, {"options": {"target": 170}}, reduced_motion="no-preference")
    await me.button("Play now").click()
    await me.play_by_mouse()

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
    await asyncio.gather(*(guest.sit() for guest in guests))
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
    kinds = ("^You play the ", " plays the ", "^You win the trick| wins the trick")
    assert [sum(bool(re.search(kind, line)) for line in heard) for kind in kinds] == [8, 24, 8]
    assert "This deal: Us" in heard[-2]


async def test_a_dimmed_card_names_its_rule_and_is_not_sent(start_rigged):
    me = await start_rigged(dealer=2)
    await me.play(until=".hand .dimmed")
    [led], [allowed, *_] = await me.cards(".slot"), await me.cards(".hand .legal")
    await me(".dimmed").first.press("Enter")
    suit = {"S": "spades", "D": "diamonds", "C": "clubs"}[led[1]]
    await expect(me(".objection")).to_have_text(f"You must follow {suit}.")
    await me(".hand .legal").first.press("Enter")
    await eventually(lambda: allowed in me.moves())
    assert me.moves() == ["take:H", allowed]


async def test_the_second_click_of_a_double_click_plays_no_card(start_rigged):
    me = await start_rigged()
    await me.play(until=".hand .legal")
    await me.click("[data-card=JH]")
    # Each comes when the next turn is there, with a lit card under the pointer.
    for stray, wanted in [({"after": 0.1}, "9H"), ({"after": 1, "count": 2}, "AH")]:
        await me.asked()
        await me.click("[data-card=AS].legal", **stray)
        await me.click(f".hand [data-card='{wanted}']")
    await me.asked()
    assert me.moves() == ["take:H", "JH", "9H", "AH"]


async def test_on_touch_one_tap_lifts_and_a_second_plays(start_rigged):
    me = await start_rigged(has_touch=True)
    await me.play(until=".hand .legal")

    def tap(card):
        return me(f".legal[data-card='{card}']").tap(position={"x": 16, "y": 24})

    await tap("AS")
    await expect(me(".line")).to_have_text("Tap it again to play")
    await tap("JH")
    await expect(me(".lifted")).to_have_attribute("data-card", "JH")
    await tap("JH")
    await expect(me(".hand .card")).to_have_count(7)

    await me.button("Menu").tap()
    await me.button("Settings").tap()
    await me.page.get_by_label("Play a card with one tap").check()
    await me.page.reload()
    await tap("9H")
    await expect(me(".hand .card")).to_have_count(6)
    assert me.moves() == ["take:H", "JH", "9H"]


async def test_the_bidding_shows_its_round_the_passes_and_the_cards_held(hub, visit, connect):
    others = [await connect(hub) for _ in range(3)]
    room = await seat_table(others, start=False)
    me = await visit(f"{hub.http_url}#room={room}")
    await me.sit()
    await me(".room-code").wait_for()
    await others[0].ok("start")
    await others[0].until(lambda: others[0].state["turn"])
    first, turned = others[0].state["turn"]["seat"], others[0].state["deal"]["upcard"][1]
    await expect(me(".north .backs i")).to_have_count(5)

    # Everybody passes, until the viewer, in seat 3, is asked a second time.
    for number in range(8 - first - 1):
        await expect(me(".trump-plate small")).to_have_text(f"Round {number // 4 + 1}")
        if (seat := (first + number) % 4) == 3:
            assert await offered(me) == [f"take:{turned}", "pass"]
            await me.button("Pass").click()
        else:
            await others[seat].move(lambda _: "pass")
    takes = [f"take:{suit}" for suit in "SHDC" if suit != turned]
    assert await offered(me) == [*takes, "pass"]
    await expect(me(".trump-plate small")).to_have_text("Round 2")
    await expect(me(".west .bubble")).to_have_text("Pass again" if first < 3 else "Pass")
    await me.click(".bid.take")
    await expect(me(".north .backs i")).to_have_count(8)
    await expect(me(".hand .card")).to_have_count(8)
    trumps = [card for card in await me.cards() if card[1] == takes[0][-1]]
    assert await me.cards(".hand .trump") == trumps


async def offered(me):
    await me.asked()
    return await me(".bid").evaluate_all("all => all.map((bid) => bid.dataset.move)")


async def test_teach_warns_in_a_ranked_game_and_speaks_the_readers_language(start_rigged):
    ranked = {"options": {"target": 1000}, "settings": {"bots": ["expert"] * 4}}
    me = await start_rigged(prefs={**ranked, "hinted": True}, locale="fr-CA")
    await me.asked()
    await expect(me(".bar .tags")).to_contain_text("Classée")
    await me.button("Conseil").click()
    await expect(me("dialog[open]")).to_contain_text("ne comptera plus")
    assert me.requests("hint") == []
    await me.button("Demander quand même").click()
    await expect(me(".advised")).to_have_attribute("data-move", "take:H")
    await expect(me(".advice")).to_contain_text("Vous")
    await expect(me(".bar .tags")).to_contain_text("Non classée")
