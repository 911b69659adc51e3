import asyncio
import json
import random
from itertools import accumulate

import pytest

from belote_hub.bots import levels
from belote_hub.rules import replay
from belote_hub.rules.fairness import verify_decks
from belote_hub.rules.record import dealt_only
from belote_hub.rules.seats import add
from belote_hub.rules.sheet import winner_at
from belote_hub.server.community import calendar
from belote_hub.server.community.days import TARGET, Days
from belote_hub.server.table.playing import bot_seed
from belote_hub.server.thinking import jobs
from belote_hub.server.thinking.thinkers import Thinkers, Whose
from support.community import expire
from support.waiting import eventually

TODAY, TOMORROW, YESTERDAY = "2030-05-15", "2030-05-16", "2030-05-14"


async def sit(player, **fields):
    """Enter the Daily, and wait for a turn or its end."""
    reply = await player.ok("daily", **fields)
    await player.ok("ping")  # The snapshot comes before this reply.
    await player.until(lambda: player.my_turn or player.state["phase"] == "over")
    return reply


async def finish(player, choose=lambda legal: legal[-1], **fields):
    await sit(player, **fields)
    await player.play(choose)
    return await player.ok("game", game=player.state["game"])


async def with_expert(player):
    async def ready():
        day = await player.ok("day")
        return day["expert"] and day

    return await eventually(ready)


async def test_two_players_on_two_hubs_meet_the_same_deals_and_real_experts(
    start, redis_url, connect, clock
):
    hubs = [await start(redis_url, target=1), await start(redis_url, target=1)]
    ana, bo = [await connect(hub) for hub in hubs]
    first, second = await asyncio.gather(finish(ana), finish(bo))
    assert first["record"]["deals"] == second["record"]["deals"]
    assert first["summary"]["game"] != second["summary"]["game"]
    assert [seat["level"] for seat in ana.state["seats"]] == [None, "expert", "expert", "expert"]
    assert [hub.hub.services.thinkers.fallbacks for hub in hubs] == [0, 0]

    # Somebody who makes the expert's own moves gets exactly the expert's score.
    copyist = await connect(hubs[1])
    await sit(copyist)
    [room] = [room for room in hubs[1].hub.rooms if room.code == copyist.room]
    while copyist.my_turn:
        view, seed = room.table.view(0), bot_seed(room.table)
        move = await room.services.thinkers.choose(
            "expert", view, seed, patient=True, whose=Whose("", 1)
        )
        await copyist.move(lambda legal, move=move: move)
        await copyist.until(lambda: copyist.my_turn or copyist.state["phase"] == "over")
    day = await with_expert(copyist)
    assert day["expert"] == {"totals": day["totals"], "margin": day["margin"]}
    assert [deal["expert"] for deal in day["deals"]] == [deal["margin"] for deal in day["deals"]]

    clock.set(f"{TOMORROW} 12:00")
    await sit(ana)
    assert ana.state["day"] == TOMORROW
    assert ana.state["fairness"]["commitment"] != day["commitment"]
    assert (await finish(ana))["record"]["deals"][0]["deck"] != first["record"]["deals"][0]["deck"]


@pytest.mark.usefixtures("quick_experts")
class TestWithQuickBots:
    async def test_one_date_has_other_cards_in_another_store(self, start, tmp_path, connect):
        players = [await connect(await start(f"sqlite:///{tmp_path / n}")) for n in "ab"]
        decks = {(await finish(player))["record"]["deals"][0]["deck"] for player in players}
        assert len(decks) == 2

    async def test_the_table_is_ranked_to_1000_without_coach_or_company(
        self, start, sqlite_url, connect
    ):
        hub = await start(sqlite_url, target=TARGET)
        ana, bo = await connect(hub), await connect(hub)
        await sit(ana)
        state = ana.state
        assert (state["kind"], state["day"], state["seat"]) == ("daily", TODAY, 0)
        assert (state["options"]["target"], state["ranked"], state["coach"]) == (1000, True, False)
        assert await ana.error("hint", turn=ana.my_turn["number"]) == "coach_off"
        assert await bo.error("watch", room=ana.room) == "no_spectators"
        assert await bo.error("join", room=ana.room) == "room_full"
        assert await bo.error("knock", room=ana.room, seat=1) == "not_allowed"

    async def test_a_second_tab_resumes_and_nothing_deals_again(self, hub, connect):
        first = await connect(hub)
        room = (await sit(first))["room"]
        await first.move()
        await first.until(lambda: first.my_turn)
        second = await connect(hub, token=first.token)
        assert (await sit(second, key="another"))["room"] == room
        assert (second.state["hand"], second.my_turn) == (first.state["hand"], first.my_turn)
        assert await first.close_code() == 4001
        await second.ok("leave")
        await finish(second)
        assert (await sit(second))["room"] == room
        assert second.state["phase"] == "over"
        assert await second.error("rematch", game=second.state["game"]) == "not_allowed"
        assert (await second.ok("profile"))["played"] == 1

    async def test_tabs_that_begin_at_once_on_two_hubs_share_one_attempt(
        self, start, redis_url, connect
    ):
        hubs = [await start(redis_url), await start(redis_url)]
        token = (await connect(hubs[0])).token
        tabs = [await connect(hub, token=token) for hub in hubs * 3]
        replies = await asyncio.gather(*(tab.ask("daily") for tab in tabs), return_exceptions=True)
        assert len({reply["room"] for reply in replies if isinstance(reply, dict)}) == 1

    async def test_an_expired_room_gives_no_second_attempt(self, hub, connect, clock):
        ana = await connect(hub)
        await sit(ana)
        await ana.close()
        await expire(hub, ana.room, clock)
        assert await (await connect(hub, token=ana.token)).error("daily") == "already_played"

    async def test_no_key_of_a_users_reaches_the_daily(self, one_hub, connect):
        ana = await connect(one_hub)
        keys = [TODAY, f"daily:{TODAY}", f"daily-{TODAY}"]
        rooms = [(await ana.ok("solo", key=key))["room"] for key in keys]
        assert (await sit(ana, key=keys[0]))["room"] not in rooms
        assert ana.state["ranked"] and ana.state["kind"] == "daily"

    async def test_an_open_days_cards_and_secret_reach_nobody_else(self, hub, connect, clock):
        ana, bo = await connect(hub), await connect(hub)
        own = await finish(ana)
        game, secret = (
            own["summary"]["game"],
            await hub.community.days.find(clock.now() // 86_400_000),
        )
        assert not own["summary"]["shareable"]
        for request in ("game", "review"):
            assert await bo.error(request, game=game) == "day_open"
        assert await bo.error("record", room=ana.room) == "day_open"
        assert await bo.error("daily", day=TOMORROW) == "unknown_day"
        assert await bo.error("day", day=TOMORROW) == "unknown_day"
        assert (await bo.ok("board", board="daily"))["top"][0]["game"] is None
        await sit(bo)
        assert (await bo.ok("day"))["deals"] == []
        assert await bo.error("game", game=bo.state["game"]) == "unknown_game"
        assert (await bo.ok("export"))["games"] == []

        clock.set(f"{TOMORROW} 01:59")
        late = await connect(hub)
        assert await late.error("daily", day=TODAY) == "day_open"
        assert await late.error("game", game=game) == "day_open"
        await ana.ok("record", room=ana.room)
        for request in ("export", "profile"):
            await ana.ok(request)
        await ana.ok("day", day=TODAY)
        told = json.dumps([ana.frames, bo.frames, late.frames])
        assert secret.secret not in told and secret.bot_key not in told

        clock.set(f"{TOMORROW} 02:00")
        [row] = (await late.ok("board", board="daily", day=TODAY))["top"]
        record = (await late.ok("game", game=row["game"]))["record"]
        proof = verify_decks(*dealt_only(record), record["fairness"])
        day = await late.ok("day", day=TODAY)
        assert (proof.secret, proof.commitment) == (day["secret"], day["commitment"])
        assert proof.commitment == ana.state["fairness"]["commitment"]

    async def test_a_game_begun_before_midnight_can_finish_until_two(self, hub, connect, clock):
        clock.set(f"{TODAY} 23:59")
        prompt, late = await connect(hub), await connect(hub)
        rooms = [(await sit(player))["room"] for player in (prompt, late)]

        clock.set(f"{TOMORROW} 01:50")
        assert (await sit(prompt))["room"] == rooms[0]
        await finish(prompt)
        assert (await prompt.ok("day", day=TODAY))["rank"] == 1
        assert (await prompt.ok("day"))["day"] == TOMORROW

        clock.set(f"{TOMORROW} 02:00")
        await hub.sweeper.sweep()
        await late.until(lambda: not late.state["ranked"])
        await late.play()
        day = await late.ok("day", day=TODAY)
        assert (day["state"], day["rank"], day["players"], day["streak"]) == ("missed", None, 1, 0)

    async def test_a_past_day_is_played_unranked_with_its_own_cards(self, hub, connect, clock):
        ana = await connect(hub)
        ranked = await finish(ana)
        clock.set("2030-05-20 12:00")
        room = (await sit(ana, day=TODAY, key="a"))["room"]
        assert (await sit(ana, day=TODAY, key="a"))["room"] == room
        assert not ana.state["ranked"]
        await ana.play()
        again = await ana.ok("game", game=ana.state["game"])
        assert again["record"]["deals"] == ranked["record"]["deals"]
        assert (again["summary"]["ranked"], again["summary"]["shareable"]) == (False, True)
        assert (await ana.ok("day", day=TODAY))["game"] == ranked["summary"]["game"]

        assert (await ana.ok("day", day=YESTERDAY))["commitment"] is None
        assert not (await finish(ana, day=f" {YESTERDAY} "))["summary"]["ranked"]
        assert (await ana.ok("board", board="daily", day=YESTERDAY))["size"] == 0

    @pytest.mark.parametrize("day", ["", "tomorrow", "2030-02-30", "2030-02-13", "0001-01-01"])
    async def test_a_day_that_is_none_or_too_old_is_refused(self, one_hub, connect, day):
        assert await (await connect(one_hub)).error("daily", day=day) == "unknown_day"

    async def test_the_result_sets_each_deal_beside_the_field(self, start, redis_url, connect):
        hub = await start(redis_url, target=200)
        players = [await connect(hub) for _ in range(3)]
        games = [
            replay((await finish(player, random.Random(seed).choice))["record"])
            for seed, player in enumerate(players)
        ]
        margins = [[score.scored[0] - score.scored[1] for score in game.scores] for game in games]
        days = [await with_expert(player) for player in players]
        for day, own in zip(days, margins, strict=True):
            assert (day["state"], day["players"], day["streak"]) == ("finished", 3, 1)
            assert [deal["margin"] for deal in day["deals"]] == own
            assert day["margin"] == sum(own)
            for index, deal in enumerate(day["deals"]):
                reached = [each[index] for each in margins if len(each) > index]
                assert deal["field"] == round(sum(reached) / len(reached), 1)
            assert day["deals"][0]["expert"] == days[0]["deals"][0]["expert"] is not None
        ranking = sorted(days, key=lambda day: day["rank"])
        assert [day["rank"] for day in ranking] == [1, 2, 3]
        assert [day["margin"] for day in ranking] == sorted(map(sum, margins), reverse=True)

    async def test_a_streak_grows_by_the_day(self, one_hub, connect, clock):
        ana, streaks = await connect(one_hub), []
        for day in (15, 16, 17, 19):
            clock.set(f"2030-05-{day} 12:00")
            await finish(ana)
            streaks.append((await ana.ok("day"))["streak"])
        assert (streaks, (await ana.ok("profile"))["best_streak"]) == ([1, 2, 3, 1], 3)

    async def test_two_hubs_work_out_the_experts_score_once(
        self, start, redis_url, connect, monkeypatch
    ):
        seeds, quick = [], Thinkers.background

        async def background(thinkers, function, *arguments):
            assert function is jobs.choose
            seeds.append(arguments[-1])
            return await quick(thinkers, function, *arguments)

        monkeypatch.setattr(Thinkers, "background", background)
        players = [await connect(await start(redis_url)) for _ in range(2)]
        await asyncio.gather(*map(finish, players))
        await asyncio.gather(*map(with_expert, players))
        assert len(seeds) == len(set(seeds)) > 0

    async def test_the_expert_plays_on_past_its_own_games_end(self, start, sqlite_url):
        hub = await start(sqlite_url, target=TARGET)
        scores = hub.hub.services.expert_scores
        await scores.ensure(await hub.community.days.open(1))
        expert = await scores.find(1)
        running = accumulate(expert.scored, add)
        assert expert.totals == next(
            totals for totals in running if winner_at(totals, TARGET) is not None
        )
        assert sum(scored != (0, 0) for scored in expert.scored) >= 13

    async def test_an_open_day_goes_on_ranked_with_other_bots(self, one_hub, connect, monkeypatch):
        ana, bo = await connect(one_hub), await connect(one_hub)
        room = (await sit(ana))["room"]
        await ana.close()
        monkeypatch.setattr(levels, "VERSION", levels.VERSION + 1)
        ana = await connect(one_hub, token=ana.token)
        await ana.ok("join", room=room)
        for player in (ana, bo):
            assert (await finish(player))["summary"]["ranked"]
            assert (await with_expert(player))["state"] == "finished"

    async def test_every_hub_says_once_other_bots_have_played_the_day(
        self, hub, connect, monkeypatch
    ):
        async def changed():
            return (await ana.ok("day"))["bots_changed"]

        ana = await connect(hub)
        await finish(ana)
        assert not (await with_expert(ana))["bots_changed"]
        with monkeypatch.context() as other_release:
            other_release.setattr(levels, "VERSION", levels.VERSION + 1)
            assert await changed()
        assert not await changed()
        with monkeypatch.context() as other_release:
            other_release.setattr(levels, "VERSION", levels.VERSION + 1)
            await sit(await connect(hub))
        assert await changed()

    @pytest.mark.parametrize("played_while_open", [False, True])
    async def test_a_closed_day_says_so_only_if_other_bots_played_it_while_open(
        self, one_hub, monkeypatch, played_while_open
    ):
        store = one_hub.hub.services.store
        before = Days(store, lambda: calendar.closes(1) - 1)
        after = Days(store, lambda: calendar.closes(1))
        day = await before.open(1)
        monkeypatch.setattr(levels, "VERSION", levels.VERSION + 1)
        assert await before.bots_changed(day)
        await (before if played_while_open else after).note_other_bots(day)
        assert await after.bots_changed(day) is played_while_open

    @pytest.mark.parametrize(("days_ago", "changed"), [(0, True), (2, False)])
    async def test_an_experts_score_by_other_bots_is_a_change_while_the_day_is_open(
        self, one_hub, monkeypatch, days_ago, changed
    ):
        services = one_hub.hub.services
        day = await one_hub.community.days.open(calendar.day_at(services.now()) - days_ago)
        with monkeypatch.context() as other_release:
            other_release.setattr(levels, "VERSION", levels.VERSION + 1)
            await services.expert_scores.ensure(day)
        assert await services.expert_scores.find(day.number)
        assert await one_hub.community.days.bots_changed(day) is changed

    async def test_busy_bots_admit_no_new_attempt_and_weaken_none(
        self, one_hub, connect, monkeypatch
    ):
        patience, quick = set(), Thinkers.choose

        async def choose(*arguments, patient, whose):
            patience.add(patient)
            return await quick(*arguments, patient=patient, whose=whose)

        monkeypatch.setattr(Thinkers, "choose", choose)
        monkeypatch.setattr(Thinkers, "overloaded", True)
        player = await connect(one_hub)
        assert await player.error("daily") == "bots_busy"
        monkeypatch.setattr(Thinkers, "overloaded", False)
        await sit(player)
        monkeypatch.setattr(Thinkers, "overloaded", True)
        assert (await finish(player))["summary"]["ranked"]
        assert patience == {True}
