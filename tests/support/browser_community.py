"""A hub with a past, and a walk through the Daily, the boards, the profile and the review."""

import json
import random
import time

import pytest

from support.browser import QUICK_GAME, Visitor
from support.community import played_game, recast, use_quick_experts
from support.waiting import eventually
from support.wire import Wire

NAMES = ["Yasmin", "Théo", "Emre", "Inès", "نیلوفر"]
HOUR_MS = 3_600_000


async def store_game(hub, game, players, hours_ago=0):
    """Counts a finished game as these players', and gives its id."""
    result = recast(game, players, int(1000 * time.time()) - hours_ago * HOUR_MS)
    await hub.hub.services.community.results.close(result)
    return result.match.id


async def as_player(visitor, hub):
    """A second connection of the person at this browser."""
    token = await visitor.until("() => localStorage['belote.1.token']")
    return await Wire.open(hub.url, token=json.loads(token))


async def play_daily(player, seed):
    await player.ok("daily")
    await player.ok("ping")  # The snapshot comes before this reply.
    await player.play(random.Random(seed).choice)

    async def complete():
        return (await player.ok("day"))["expert"]

    await eventually(complete)


async def community_tour(browser, hub, language, target=100):
    """Yields each screen's name, and the visitor who is looking at it. `target` is the Daily's."""
    hub.hub.services.community.days.target = target
    visitor = await Visitor.arrive(
        browser, prefs={**QUICK_GAME, "name": "Camille"}, locale=language
    )
    await visitor.page.goto(f"{hub.http_url}#daily")
    people = [await as_player(visitor, hub), *[await Wire.open(hub.url, name=n) for n in NAMES]]
    try:
        async for screen in _screens(visitor, hub, people):
            yield screen, visitor
        assert visitor.errors == []
    finally:
        await visitor.page.context.close()
        for person in people:
            await person.close()


async def _screens(visitor, hub, people):
    async def reach(address, selector):
        await visitor.page.goto(f"{hub.http_url}#{address}")
        await visitor(selector).first.wait_for()

    await visitor(".day .fan").wait_for()
    yield "daily"
    with pytest.MonkeyPatch.context() as patch:
        use_quick_experts(patch)
        for seed, person in enumerate(people):
            await play_daily(person, seed)
    rng, game = random.Random(1), played_game(level="beginner")
    ids = [(await person.ok("hello"))["player"] for person in people]
    for days_ago in range(6, 0, -1):
        four = [ids[0], *rng.sample(ids[1:], 3)]
        await store_game(hub, game, rng.sample(four, 4), 24 * days_ago)

    await reach("boards=rating", ".ranking")
    yield "boards"
    await reach("daily", ".day .chart")
    await visitor(".ranking").wait_for()
    yield "daily-result"
    await visitor("[data-key=review]").click()
    await visitor(".decisions .verdict").wait_for()
    await visitor(".lesson, [data-key=forward]").last.click()
    await visitor.page.evaluate("scrollTo(0, 0)")
    yield "review"
    await visitor("[type=range]").fill("8")
    await visitor("[type=range]").press("ArrowRight")
    yield "replay"
    await visitor(".fairness").click()
    await visitor("dialog[open] summary").click()
    yield "proof"
    await reach("profile", ".games")
    yield "profile"
    await visitor("[data-key=transfer]").click()
    await visitor(".qr path").wait_for()
    yield "transfer-offer"
    await reach("transfer=00000000000000000000", ".door .primary")
    yield "transfer"
