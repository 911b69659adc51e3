"""During a game and after it: what counts, who is awaited, who gets a seat, and whose win it is."""

import asyncio

import pytest
from playwright.async_api import expect

from support.browser import rig_deals
from support.seated import saying
from support.wire import seat_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

CUT = """(selector) => [...document.querySelectorAll(selector)]
  .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.textContent)"""


@pytest.fixture(autouse=True)
def seat_0_bids_first_and_wins(monkeypatch):
    rig_deals(monkeypatch, dealer=3)


async def test_a_finished_game_stays_as_it_was_played_whoever_sits_there_now(club):
    ana, ben = await club.table("Ana", "Ben", start=True)
    loser, watcher = await asyncio.gather(club.browser_of(ben), club.spectator(ana.room, "Eye"))
    await asyncio.gather(ana.play(), loser.play())
    await expect(loser(".result h2")).to_have_text("They win this one")

    await ana.ok("leave")
    await loser.button("Seats").click()
    assert await loser.violations() == []
    await loser(".place[data-seat='2'] button").click()
    await expect(loser("dialog")).to_have_count(0)
    await watcher.button("Sit down").click()
    await expect(loser(".rematch-terms")).to_contain_text(saying("with Eye"))
    await expect(watcher.button("Rematch")).to_be_visible()
    await expect(loser(".result h2")).to_have_text("They win this one")
    await expect(watcher(".result h2")).to_have_text(saying("Ana & "))
    for visitor in loser, watcher:
        await expect(visitor(".trump-plate")).to_contain_text(saying("by Ana"))
        await expect(visitor(".confetti")).to_have_count(0)


async def test_somebody_who_left_a_game_that_their_team_won_is_not_told_that_they_won(club):
    ana, ben, cleo = await club.table("Ana", "Ben", "Cleo", start=True)
    await cleo.ok("leave")
    await asyncio.gather(ana.play(), ben.play())
    await cleo.ok("join", room=ana.room, seat=2)
    winner, leaver = await asyncio.gather(club.browser_of(ana), club.browser_of(cleo))
    await expect(winner(".result h2")).to_have_text("You win!")
    await expect(leaver(".own-result")).to_contain_text("counts as a loss for you")
    await expect(leaver(".result h2")).to_have_text("Game over")


async def test_everybody_votes_for_a_rematch_and_sees_who_is_awaited(club):
    ana, ben, cleo = await club.table("Ana", "Ben", "Cleo", start=True)
    host, resting = await asyncio.gather(club.browser_of(ana), club.browser_of(ben))
    await resting.button("Menu").click()
    await resting.button("Let a bot play for me").click()
    await expect(host(".seat.east")).to_contain_text("Bot playing")
    await resting.page.reload()
    await expect(resting(".notice")).to_contain_text("or it counts as a loss")
    await host.button("Menu").click()
    await expect(host(".seat.east")).to_contain_text("Bot playing")
    await expect(host(".menu")).not_to_contain_text("Stop the bot")
    await host.page.keyboard.press("Escape")
    await asyncio.gather(host.play(), cleo.play())

    await host.button("Rematch").click()
    await expect(host(".votes")).to_have_text(saying("Waiting for Ben and Cleo"))
    await expect(resting(".votes")).to_contain_text(saying("Waiting for Cleo"))
    await cleo.close()
    await resting.button("Rematch").click()
    await expect(host(".votes p")).to_have_text([saying("awaited for up to 45 s: Cleo")])
    assert resting.requests("rematch")[0]["terms"] == cleo.state["terms"]
    back = await club.guest(token=cleo.token)
    await back.ok("join", room=cleo.room, returning=True)
    await expect(resting(".votes")).to_have_text(saying("Waiting for Cleo"))
    await back.ok("rematch", game=back.state["game"])
    await expect(resting(".hand .card")).to_have_count(5)
    await expect(resting(".bar .tags")).to_contain_text("Ranked")


async def test_waiting_stops_the_clock_only_until_the_friend_is_back(club):
    ana, ben = await club.table("Ana", "Ben", start=True, clock=600)
    me = await club.browser_of(ben)
    await ana.close()
    await me.button("Wait").click()
    await expect(me(".notice")).to_contain_text(saying("paused until Ana is back"))
    back = await club.guest(token=ana.token)
    await back.ok("join", room=ana.room, returning=True)
    await expect(me(".clock:visible")).to_have_count(1)
    await expect(me(".notice")).to_have_count(0)

    # Somebody who is online but idle is back once they move.
    await me.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 32_000; }")
    await me.button("Wait").click()
    await expect(me(".notice")).to_contain_text("The clock is paused.")
    await back.move(lambda legal: "pass")
    await back.until(lambda: not back.state["paused"])

    await me.button("Pass").click()
    await back.until(lambda: back.my_turn)
    await back.ok("pause", paused=True)
    await back.close()
    await me(".notice:has-text('paused')").get_by_text("Let a bot play").click()
    await expect(me(".seat.west")).to_contain_text("Bot playing")
    await me.button("Menu").click()
    await me.button(saying("Stop the bot and wait for Ana")).click()
    await expect(me(".notice")).to_contain_text(saying("paused until Ana is back"))

    await me.button("Menu").click()
    await me.button("Leave").click()
    await expect(me("dialog[open]")).to_contain_text("it counts as a loss")
    await me.button("Cancel").click()
    await expect(me("dialog")).to_have_count(0)
    assert me.requests("leave") == []


async def test_a_knock_reaches_somebody_who_is_playing_and_every_answer_is_true(club):
    ana, ben, cleo = await club.table("Ana", "Ben", "Cleo", start=True, target=5000)
    host = await club.browser_of(ben)
    await ana.ok("stand_in", seat=0)
    await cleo.close()
    await expect(host(".seat.east")).to_contain_text("Offline")
    late = await club.guest("Late")
    await late.ok("knock", room=ana.room, seat=2)
    await expect(host(".notices")).to_contain_text(saying("Late asks for Cleo’s seat"))
    await expect(host.page).to_have_title(saying("Somebody asks for a seat"))
    await host.button("Let in").click()
    await expect(host("#toast")).to_contain_text(saying("Cleo keeps the seat until"))

    await late.ok("knock", room=ana.room, seat=3)
    await expect(host(".notices")).not_to_contain_text("Cleo’s")
    await host.button("Let in").click()
    await expect(host(".bar .why")).to_have_text(saying("A loss will not count for: Ana and Cleo."))
    await expect(host(".bar .tags")).to_contain_text("Ranked")


async def test_a_spectator_of_an_unrated_game_queues_and_sits_down_after_it(club):
    addresses = [{"X-Forwarded-For": f"203.0.113.{n}"} for n in (1, 1, 1, 2)]
    players = [await club.guest(headers=headers) for headers in addresses]
    room = await seat_table(players, target=1, visibility="public", clock=60)
    first, second = await asyncio.gather(club.spectator(room, "Eye"), club.spectator(room, "Ear"))
    await expect(first(".bar .tags")).to_contain_text("Ranked, unrated")
    await expect(first(".bar .why")).to_contain_text("two opponents are on the same network")
    for number, visitor in enumerate((first, second), 1):
        await visitor.button("Ask for a seat").click()
        await expect(visitor(".notice")).to_contain_text(f"number {number} in the queue")

    await asyncio.gather(*(player.play() for player in players))
    await second.button("Seats").click()
    await expect(second(".queue")).to_have_text(saying("Waiting for a seat: Eye and Ear"))
    await players[1].ok("leave")
    await expect(first.button("Rematch")).to_be_visible()
    await second("dialog[open]").get_by_text("Cancel").click()
    await players[0].until(lambda: players[0].state["queue"] == [])
    assert players[0].state["seats"][1]["name"] == "Eye"


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_the_score_and_the_prompt_are_whole_on_a_small_phone(club, language):
    [ana] = await club.table("Ana", start=True, target=5000)
    await ana.move()
    me = await club.browser_of(ana, locale=language, has_touch=True)
    await me(".hand .legal").last.tap()
    await me(".hand .lifted").wait_for()
    await me(".standing b").evaluate_all("all => all.forEach((b) => { b.textContent = 1488; })")
    assert await me.page.evaluate(CUT, ".side, .side span, .line p") == []
