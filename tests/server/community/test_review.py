import asyncio
import json
import random
from collections import Counter
from itertools import groupby

from belote_hub.rules import DECK, Game, replay
from belote_hub.rules.record import to_record
from belote_hub.server.community import analysis, once
from belote_hub.server.community.analysis import Best, Mark
from belote_hub.server.thinking.thinkers import Thinkers
from support.community import played_game, recast


def mark(index, cost, hindsight=None):
    return Mark(1, index, "7S", "TS", cost, {}, (), hindsight)


def test_the_few_costliest_are_marked_and_hindsight_is_kept_apart():
    lucky, unlucky = mark(0, 30, Best("7S", 0)), mark(1, 0, Best("AS", 90))
    noise = [mark(2, 7.9, Best("7S", 0)), mark(3, 15)]
    review = analysis.conclude(0, [*noise, unlucky, mark(4, 16), lucky])
    assert [each.index for each in review.marks] == [0, 4]
    assert [(each.index, each.best, each.cost) for each in review.hindsight] == [(1, "AS", 90)]
    many = analysis.conclude(0, [mark(cost, cost) for cost in range(20, 30)])
    assert [each.cost for each in many.marks] == [29, 28, 27, 26, 25]


def test_a_cost_does_not_depend_on_cards_that_the_seat_had_not_seen():
    def judged(deck):
        game = Game(first_dealer=3).deal(deck)
        game = game.play(game.legal[-1])
        return [
            analysis.judge(d)
            for d in analysis.decisions(to_record(game), game.play(game.legal[0]), 0)
        ]

    deck = random.Random(3).sample(DECK, 32)
    start = Game(first_dealer=3).deal(deck)
    own = start.play(start.legal[-1]).deals[0].hands[0]
    hidden = [place for place, card in enumerate(deck) if card not in own]
    other = list(deck)
    for place, card in zip(
        hidden, random.Random(4).sample([deck[p] for p in hidden], 24), strict=True
    ):
        other[place] = card
    first, second = judged(deck), judged(other)
    assert len(first) == 2
    for one, two in zip(first, second, strict=True):
        assert (one.better, one.cost, one.values, one.reasons) == (
            two.better,
            two.cost,
            two.values,
            two.reasons,
        )
    assert first[0].hindsight is None and first[1].hindsight != second[1].hindsight


async def test_two_hubs_review_a_game_once_with_progress(
    start, redis_url, connect, clock, monkeypatch
):
    judged, real = Counter(), Thinkers.background

    async def background(thinkers, function, decision):
        judged[decision.deal, decision.index_in_deal] += 1
        return await real(thinkers, function, decision)

    monkeypatch.setattr(Thinkers, "background", background)
    monkeypatch.setattr(once, "_POLL", 0.01)
    hubs = [await start(redis_url), await start(redis_url)]
    ana, friend = [
        await connect(hub, codec=c) for hub, c in zip(hubs, ("json", "msgpack"), strict=True)
    ]
    result = recast(played_game(target=200), [None, ana.player, None, None], clock.now())
    await hubs[0].community.results.close(result)
    await ana.ok("review", id=1, game=result.match.id)
    await ana.frame("progress")
    await friend.ok("review", id=1, game=result.match.id, seat=1)
    review = await ana.frame("review")
    assert await friend.frame("review") == review
    await friend.ok("review", id=2, game=result.match.id, seat=1)
    await friend.ok("ping")
    assert await friend.frame("review") == {**review, "id": 2}

    assert set(judged.values()) == {1} and len(judged) == review["decisions"]
    told = [(f["done"], f["total"]) for f in ana.frames if f["type"] == "progress"]
    assert told == [(done, len(judged)) for done in range(len(judged))]
    assert any(frame["type"] == "progress" for frame in friend.frames)
    game = replay(result.record(with_secret=False))
    positions = {
        (d.deal, d.index_in_deal): d.position for d in analysis.decisions(to_record(game), game, 1)
    }
    assert review["seat"] == 1 and review["marks"], json.dumps(review)
    for each in review["marks"]:
        assert game.deals[each["deal"] - 1].moves[each["index"]] == each["played"] != each["better"]
        assert set(each["values"]) == set(positions[each["deal"], each["index"]].legal)
        assert each["reasons"] and each["cost"] >= analysis.LEAST_CARD_COST


async def test_work_is_taken_over_when_its_hub_dies_and_not_while_it_is_slow(hub, clock):
    began, finish = [], asyncio.Event()

    async def work(progress):
        began.append(True)
        progress(7)
        await finish.wait()
        return b"answer"

    await hub.store.put("busy:key", b"\x01\x03", ttl=8)
    heard = [[], []]
    calls = [once.compute_once(hub.store, "key", work, ttl=60, progress=h.append) for h in heard]
    both = asyncio.gather(*calls)
    await clock.advance(7)
    assert (began, heard) == ([], [[3], [3]])
    await clock.advance(20)
    assert all(7 in each for each in heard)
    finish.set()
    await clock.advance(1)
    assert (await both, len(began)) == ([b"answer", b"answer"], 1)
    assert await hub.store.get("busy:key") is None


async def test_a_review_that_fails_says_so_and_can_be_asked_again(
    one_hub, connect, clock, game, monkeypatch
):
    async def fail(*_):
        raise RuntimeError("the worker is broken")

    async def judge(_, function, decision):
        return mark(decision.index_in_deal, 0)

    ana = await connect(one_hub)
    result = recast(game, [ana.player, None, None, None], clock.now())
    await one_hub.community.results.close(result)
    monkeypatch.setattr(Thinkers, "background", fail)
    await ana.ok("review", game=result.match.id)
    assert (await ana.frame("failed"))["code"] == "internal"
    monkeypatch.setattr(Thinkers, "background", judge)
    await ana.ok("review", game=result.match.id)
    assert (await ana.frame("review"))["marks"] == []


async def test_reviews_are_made_one_after_another_and_told_their_place(
    start_hub, sqlite_url, connect, monkeypatch
):
    gate, seats = asyncio.Event(), []

    async def background(_, function, decision):
        await gate.wait()
        seats.append(decision.position.turn)
        return analysis.Mark(decision.deal, 0, "pass", "pass", 0, {}, (), None)

    monkeypatch.setattr(Thinkers, "background", background)
    hub = await start_hub(sqlite_url)
    reader = await connect(hub)
    result = recast(
        played_game(target=200), [reader.player, None, None, None], reader.greeting["now"]
    )
    await hub.hub.services.results.close(result)
    for seat in (2, 0, 3, 1):
        await reader.ok("review", game=result.match.id, seat=seat, id=seat)
    await reader.until(lambda: any(frame.get("ahead") == 3 for frame in reader.frames))
    gate.set()
    await reader.until(lambda: sum(frame["type"] == "review" for frame in reader.frames) == 4)
    assert [seat for seat, _ in groupby(seats)] == [2, 0, 3, 1]
