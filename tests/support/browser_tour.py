"""A walk through every screen, for the screenshots and the accessibility test."""

import pytest

from support.browser import QUICK_GAME, Visitor, rig_deals
from support.browser_auction import Foursome
from support.wire import Wire


async def tour(browser, hub, language):
    """Yields each screen's name, and the visitor who is looking at it."""
    prefs = {**QUICK_GAME, "name": "Camille", "options": {"target": 1000}}
    visitor = await Visitor.arrive(browser, prefs=prefs, locale=language)
    others = [await Wire.open(hub.url, name=name) for name in ("Yasmin", "Théo", "Emre")]
    try:
        for part in (_lobby, _solo, _friends, _auction):
            async for screen in part(visitor, hub, others):
                yield screen, visitor
        assert visitor.errors == []
    finally:
        await visitor.page.context.close()
        for other in others:
            await other.close()


async def _dialog(visitor, opener):
    await visitor(opener).last.click()
    await visitor("dialog[open]").wait_for()


async def _close(visitor):
    await visitor.page.keyboard.press("Escape")
    await visitor("dialog").wait_for(state="detached")


async def _lobby(visitor, hub, others):
    await others[0].ok("create", settings={"visibility": "public"})
    await visitor.page.goto(hub.http_url)
    await visitor(".listing").first.wait_for()
    yield "home"
    await _dialog(visitor, ".home-tools .round")
    yield "settings"
    await _close(visitor)
    await _dialog(visitor, ".tile:first-child")
    yield "new-game"
    await visitor("dialog [value=contree]").check()
    await visitor(".house-rules summary").click()
    await visitor(".house-rules [role=switch]").last.click()
    await visitor(".more-options summary").click()
    yield "house-rules"
    await visitor.page.goto(f"{hub.http_url}#rules=coinche")
    await visitor(".prose").wait_for()
    yield "rules"
    await visitor.page.goto(f"{hub.http_url}#room=ZZZZZZ")
    await visitor(".door").wait_for()
    yield "dead-link"


async def _solo(visitor, hub, _):
    with pytest.MonkeyPatch.context() as patch:
        rig_deals(patch, dealer=2)
        await visitor(".door .primary").click()
        await visitor(".bid.take").wait_for()
    yield "bidding"
    await visitor.play(until=".table:has(.slot):has(.dimmed)")
    yield "playing"
    await visitor(".teach").click()
    await visitor(".hand .lifted").wait_for()
    yield "coach"
    await _dialog(visitor, "[data-key=values]")
    yield "values"
    await _close(visitor)
    await _dialog(visitor, "[data-key=menu]")
    yield "menu"
    await _close(visitor)
    await visitor.play(until=".result .paper")
    yield "score"
    await _dialog(visitor, ".result .actions .button:not(.primary)")
    yield "sheet"
    # A game of one honest deal, so that its proof holds.
    await visitor.page.evaluate("""localStorage['belote.1.options'] = '{"target": 1}'""")
    await visitor.page.goto(f"{hub.http_url}#")
    await visitor(".play-now button").first.click()
    await visitor.play()
    await visitor(".fairness").wait_for()
    yield "game-over"
    await visitor.page.evaluate("""localStorage['belote.1.options'] = '{"target": 1000}'""")


async def _friends(visitor, hub, others):
    friend, leaver, latecomer = others
    await visitor.page.goto(f"{hub.http_url}#")
    await _dialog(visitor, ".tile:first-child")
    await visitor(".more-options summary").click()
    await visitor(".more-options select").first.select_option(index=4)
    await visitor("dialog[open] .primary").click()
    room = await visitor(".room-code b").inner_text()
    await friend.ok("join", room=room, seat=2)
    await leaver.ok("join", room=room, seat=1)
    await visitor("[data-seat='1'] b").wait_for()
    yield "waiting"
    await visitor(".start .primary").click()
    await visitor(".hand .card").first.wait_for()
    await leaver.close()
    await latecomer.ok("knock", room=room, seat=3)
    await visitor(".notice").wait_for()
    await friend.ok("react", phrase="good_luck")
    await visitor(".speech .bubble").wait_for()
    yield "friends"
    await friend.ok("say", text="On refait une partie après ?")
    await visitor(".chat-button:not([data-unread=''])").wait_for()
    if not await visitor(".chat").count():
        await visitor(".chat-button").click()
    await visitor(".chat-line").first.wait_for()
    yield "chat"
    await visitor(".chat [data-key=close]").click()
    room = (await latecomer.ok("solo", settings={"bots": "basic"}))["room"]
    await latecomer.play(stop=lambda state: state["deal"] and len(state["deal"]["tricks"]) >= 2)
    await visitor.page.goto(f"{hub.http_url}#room={room}")
    await visitor("dialog[open] .primary").wait_for()
    yield "leaving"
    await visitor("dialog[open] .primary").click()
    await visitor(".door .primary").wait_for()
    yield "door"
    await visitor(".door .primary").click()
    await visitor(".watching").wait_for()
    yield "watching"
    await _dialog(visitor, "[data-key=last]")
    yield "last-trick"


async def _auction(visitor, hub, _):
    """With every trump and the longest ladder of bids, under house rules."""
    await _close(visitor)
    table = await Foursome.open(hub, visitor, "coinche", no_and_all_trump=True, deals=1)
    try:
        await table.pass_until(0)
        await table.say("bid:80:NT", "bid:90:H", "bid:100:AT")
        await visitor(".bid-box [value=H]").check()
        yield "auction"
        await table.say("bid:110:H", "double", "redouble")
        await _dialog(visitor, ".trump-plate")
        yield "all-bids"
        await _close(visitor)
        await table.play(until=".fairness")
        yield "auction-score"
    finally:
        await table.close()
