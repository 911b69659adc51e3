"""Guided deals, and another try at a finished game's deal."""

import random

import pytest

from belote_hub.bots import make_bot
from belote_hub.bots.coach import advise
from belote_hub.client import Client, HubError
from belote_hub.rules import replay
from belote_hub.rules.step import steps_of
from support.community import open_short_daily, use_quick_experts


def basic(view):
    return make_bot("basic").choose(view, None)


async def test_a_retry_begins_at_that_decision_and_counts_for_nothing(hub):
    async with Client(hub.url) as client, Client(hub.url) as stranger:
        await client.solo({"target": 400}, bots="basic", signals="indirect")
        game = (await client.play(basic)).game
        record = await client.record()
        played, profile = replay(record), await client.profile()
        number = max(n for n, deal in enumerate(played.deals, 1) if deal.contract)
        step = list(steps_of(played.deals[number - 1]))[-10]
        index = len(step.before.moves)

        table = await client.retry(game, number, index)
        assert (table.seat, table.hand) == (step.before.turn, step.before.hands[table.seat])
        assert (table.view.tricks, table.view.trick) == (step.before.tricks, step.before.trick)
        assert (table.sheet, table.view.signals) == (played.scores[: number - 1], "indirect")
        assert (table.snapshot["fairness"], table.snapshot["ranked"]) == (None, False)
        assert table.snapshot["practice"]["scored"] == list(played.scores[number - 1].scored)
        with pytest.raises(HubError, match="no move in this deal"):
            await client.undo()
        with pytest.raises(HubError, match="closed to spectators"):
            await stranger.watch(table.room)
        await client.play(basic)
        assert table.sheet == played.scores[:number]
        assert await client.profile() == profile
        assert table.room not in [each["listing"]["room"] for each in await client.tables()]
        for refused in (client.record, client.game, client.rematch):
            with pytest.raises(HubError):
                await refused()
        for deal, move in ((0, 0), (len(played.deals) + 1, 0), (1, 99)):
            with pytest.raises(HubError, match=r"That (game|deal) has"):
                await client.retry(game, deal, move)


async def test_nobody_retries_another_players_open_daily(start_hub, sqlite_url, monkeypatch):
    use_quick_experts(monkeypatch)
    await open_short_daily(sqlite_url, target=1)
    hub = await start_hub(sqlite_url)
    async with Client(hub.url) as player, Client(hub.url) as other:
        await player.daily()
        game = (await player.play(basic)).game
        await player.game()
        with pytest.raises(HubError) as refusal:
            await other.retry(game, 1, 0)
        assert refusal.value.code == "day_open"
        assert (await player.retry(game, 1, 0)).legal


@pytest.mark.parametrize("lesson", ["belote", "coinche"])
async def test_a_lesson_is_one_deal_that_the_coachs_moves_make(
    start_hub, sqlite_url, connect, lesson
):
    hub = await start_hub(sqlite_url)
    learner = await connect(hub, rules=2)
    room = (await learner.ok("learn", lesson=lesson, key="k"))["room"]
    assert (await learner.ok("learn", lesson=lesson, key="k"))["room"] == room
    await learner.close()
    async with Client(hub.url, token=learner.token, rules=2) as client:
        table = await client.join(room)
        assert table.snapshot["coach"] and table.snapshot["practice"]["lesson"] == lesson
        await client.play(lambda view: advise(view, random.Random(b"coach")).move)
        (score,) = table.sheet
        assert (score.taker, score.outcome, score.declarations) == (0, "made", (0, 0))
        assert (await client.profile())["played"] == 0
    assert await (await connect(hub)).error("learn", lesson="coinche") == "unsupported"
