"""A walk through the most crowded moments of a game, with the longest names, for `misfits`."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from belote_hub.bots.advice import Advice, Reason
from belote_hub.server.thinking.thinkers import Thinkers
from support.browser import QUICK_GAME, Visitor, rig_deals
from support.browser_auction import Foursome
from support.wire import Wire

NAMES = ["Marie-Christine Dupont", "Abdurrahman Karaosman", "Gaston", "محمدرضا اسفندیاری‌پور"]
CLASSIC = {"no_and_all_trump": True, "deals": 2}


async def _wordy_advice(_, view, seed):
    """Two long reasons at once, where the real coach takes seconds to load."""
    reasons = (Reason("take_pays", {}), Reason("estimate", {"points": 12}))
    *others, move = view.legal
    against = dict.fromkeys(others, reasons) if view.trump else {}
    return Advice(move, dict.fromkeys(view.legal, 0.0), reasons, against)


def showing(visitor, selector, *presses):
    """A view for `misfits`: it closes any dialog, presses controls, and waits for a selector."""

    async def view():
        await visitor.page.evaluate("document.querySelectorAll('dialog').forEach((d) => d.close())")
        await visitor("dialog").wait_for(state="detached")
        for press in presses:
            await visitor(press).first.dispatch_event("click")
        await visitor(selector).first.wait_for()

    return view


async def crowded_moments(browser, hub):
    """Yields each moment's name, the visitor, and the views to check at it."""
    settings = {**QUICK_GAME["settings"], "coach": True, "clock": 0}
    prefs = {**QUICK_GAME, "name": NAMES[0], "options": CLASSIC, "settings": settings}
    async with AsyncExitStack() as stack:
        me = await Visitor.arrive(browser, prefs=prefs, has_touch=True)
        stack.push_async_callback(me.page.context.close)
        others = [
            await Wire.open(hub.url, name=n, rules=2) for n in [*NAMES[1:], "Wolfgang Amadeus"]
        ]
        for other in others:
            stack.push_async_callback(other.close)
        for part in (_before, _classic, _auction, _lesson):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(Thinkers, "advise", _wordy_advice)
                async for name, *views in part(me, hub, others, patch):
                    yield name, me, [showing(me, *view) for view in views]
        assert me.errors == []


async def _before(me, hub, others, patch):
    await me.page.goto(hub.http_url)
    await me(".home").wait_for()
    yield "home", [".home"], ["dialog .primary", ".tile"]
    await me("dialog .primary").click()
    room = await me(".room-code b").inner_text()
    for seat in (1, 2, 3):
        await others[seat - 1].ok("join", room=room, seat=seat)
    await others[3].ok("watch", room=room)
    yield "waiting", ["[data-seat='3'] b"]


async def _classic(me, hub, others, patch):
    players = others[:3]
    rig_deals(patch, dealer=0)
    await me(".start .primary").click()
    for round_ in (1, 2):
        for player in players:
            await player.move(lambda _: "pass")
        if round_ == 1:
            await me("[data-move=pass]").click()
    await me("[data-move='take:S']").wait_for()
    yield "round two", [".advice b", ".teach"]
    await me("[data-move='take:S']").click()
    for player in players:
        await player.move(lambda _: "pass")
    for player, card in zip(players, ["KS", "TS", "JS"], strict=True):
        await player.move(lambda _, card=card: card)
    await me(".hand .legal").wait_for()
    # A belote and two tierces have been announced.
    yield "playing", [".advice b", ".teach"], [".announced li:nth-child(3)", "[data-key=fan]"]

    async def play_deal(count):
        await me.page.keyboard.press("Escape")
        scored = (p.play(stop=lambda state: len(state["sheet"]) == count) for p in players)
        await asyncio.gather(me.play(until=".result .paper"), *scored)

    await play_deal(1)
    yield (
        "result",
        [".result .paper"],
        [".sheet", ".standing"],
        [".all-tricks", ".to-look-back"],
    )
    await me.page.keyboard.press("Escape")
    await me(".result .primary").click()
    second = asyncio.gather(*(player.play() for player in players))
    await me(".result .paper").wait_for(state="detached")
    await asyncio.gather(me.play(), second)
    await players[0].ok("rematch", game=players[0].state["game"], terms=players[0].state["terms"])
    yield "game over", [".over:has(.to-look-back) .votes"]
    await me(".over .actions .button").first.click()


async def _auction(me, hub, others, patch):
    await me.page.goto("about:blank")
    table = await Foursome.open(hub, me, "coinche", no_and_all_trump=True, deals=1)
    try:
        await table.pass_until(0)
        await table.say("bid:80:NT", "bid:90:H", "bid:100:AT")
        await me(".bid-box").wait_for()
        yield "auction", [".advice b", ".teach"]
        await table.say("bid:110:H", "double", "redouble")
        await me.page.goto("about:blank")
        await me.page.goto(f"{hub.http_url}#watch={table.room}")
        await me(".watching").wait_for()
        yield "watching", [".watching .notice"]
    finally:
        await table.close()


async def _lesson(me, hub, others, patch):
    await me.page.goto("about:blank")
    await me.page.goto(f"{hub.http_url}#rules")
    await me.button("guided deal").click()
    await me("dialog .primary").click()
    await me(".bid.advised").click()
    await me(".hand .advised").wait_for()
    yield "lesson", [".table:has(.tip) .advice b"]
