"""A contest's table: waiting, forfeits, withdrawals and the organiser's orders."""

from functools import partial
from itertools import chain, repeat

import pytest

from belote_hub.rules import replay
from belote_hub.server.hub.contests import jobs
from belote_hub.server.hub.contests.steward import Steward
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.thinking.thinkers import Thinkers
from support.community import use_quick_experts
from support.contests import SELDOM, Concours
from support.wire import make_moves

LONG = {"deals": 48}


@pytest.fixture
async def hub(clock, start_hub, sqlite_url):
    return await start_hub(sqlite_url, timings=SELDOM)


@pytest.fixture
def concours(hub, connect):
    return Concours(partial(connect, hub, rules=2)).open


async def record_of(club, table):
    return (await club.boss.ok("game", game=table["game"]))["record"]


async def test_it_starts_when_its_people_are_there_and_allows_only_play(concours, clock):
    club = await concours(2, LONG)
    [table] = await club.draw()
    wires = await club.seat(table, [0, 1, 2])
    await clock.advance(170)
    assert wires[0].state["phase"] == "waiting"
    [ana, ben, *_] = wires = wires + await club.seat(table, [3])
    await ana.until(lambda: ana.state["turn"])
    state = ana.state
    assert (state["ranked"], state["unranked"], state["host"]) == (False, "contest", None)
    assert state["fixture"] == {"contest": club.code, "round": 1, "table": 1, "ending": False}
    assert await ana.error("hint", turn=state["turn"]["number"]) == "coach_off"
    assert await ana.error("start") == await ana.error("remove", player=ben.player) == "not_host"
    for kind, fields in {
        "undo": {"undos": 0},
        "concede": {"game": state["game"]},
        "pause": {"paused": True},
        "stand_in": {"seat": 0},
        "rematch": {"game": state["game"]},
    }.items():
        assert await ana.error(kind, **fields) == "not_allowed"
    assert await club.boss.error("knock", room=ana.room, seat=1) == "not_allowed"
    assert await club.boss.error("join", room=ana.room) == "room_full"
    await club.boss.ok("watch", room=ana.room)
    assert club.boss.state["hand"] == []


async def test_after_three_minutes_stand_ins_play_until_their_people_come(concours, clock):
    club = await concours(2, LONG, clock=0)
    [table] = await club.draw()
    [ana, ben] = await club.seat(table, [0, 1])
    await clock.advance(180)
    assert [seat["stand_in"] for seat in ana.state["seats"]] == [False, False, True, True]
    await club.seat(table, [2])
    await ben.close()
    await clock.advance(44)
    assert [seat["stand_in"] for seat in ana.state["seats"]] == [False, False, False, True]
    await clock.advance(1)
    assert ana.state["seats"][1]["stand_in"]
    await clock.advance(600)
    assert ana.state["phase"] == "playing"


async def test_a_pair_that_has_not_come_in_ten_minutes_forfeits_until_it_returns(concours, clock):
    club = await concours(4, LONG, clock=0)
    table, other = await club.draw()
    await club.seat(other)
    [ana] = await club.seat(table, [0])
    await clock.advance(599)
    assert ana.state["phase"] == "playing"
    await clock.advance(1)
    assert ana.state["stopped"] == {"why": "forfeit", "winner": 0}
    table = await club.until_over()
    came, absent = table["entrants"]
    assert table["forfeits"] == [absent] and replay(await record_of(club, table)).winner == 0
    await club.order("end", table=2)
    await club.play([club.people[player] for player in other["seats"]])
    rows = await club.rows()
    assert (rows[came]["wins"], rows[absent]["wins"], rows[absent]["why"]) == (1, 0, "absent")
    await club.ok(club.people[table["seats"][1]], "contest_enter")
    assert len(await club.draw(2)) == 2


async def test_a_pair_that_never_came_forfeits_a_game_that_its_stand_ins_finished(concours):
    club = await concours(3)
    [table] = await club.draw()
    wires = await club.seat(table, [1, 3])
    await club.order("start")
    await club.play(wires)
    table = await club.until_over()
    assert table["forfeits"] == table["entrants"][:1] and "stopped" not in table


async def test_a_table_where_nobody_came_ends_though_its_hub_died_and_nobody_is_online(
    clock, start_hub, store_url, connect
):
    first = await start_hub(store_url, pace=100, timings=SELDOM)
    club = await Concours(partial(connect, first, rules=2)).open(2, LONG)
    await club.draw()
    with clock.running():
        await first.stop()
    second = (await start_hub(store_url, pace=100, timings=SELDOM)).hub
    await clock.advance(590)
    assert (await second.halls.read(club.code)).phase == "playing"
    await clock.advance(15)
    contest = await second.halls.read(club.code)
    assert contest.phase == "over" and {each.withdrawn for each in contest.entrants} == {"absent"}
    await clock.advance(70)
    assert await second.services.store.size("busy-contests") == 0
    assert (len(second.halls.registry), len(second.rooms)) == (0, 0)


async def test_the_organiser_calls_a_forfeit_only_for_a_pair_that_has_not_come(concours):
    club = await concours(4, LONG)
    table, other = await club.draw()
    await club.seat(other, [0, 1])
    order = {"round": 1, "table": 2, "action": "forfeit"}
    assert await club.error(club.boss, "contest_table", **order) == "not_allowed"
    [ana] = await club.seat(table, [1])
    for _ in range(2):
        await club.order("forfeit")
    table = await club.table()
    assert table["over"] and table["forfeits"] == table["entrants"][:1]
    await ana.until(lambda: ana.state["phase"] == "over")
    assert replay(await record_of(club, table)).stopped == ("forfeit", 1)


async def test_in_a_melee_the_game_goes_on_without_whoever_never_came(concours, clock):
    club = await concours(4, {"deals": 2}, entry="melee", clock=0)
    [table] = await club.draw()
    wires = await club.seat(table, [0])
    await clock.advance(700)
    await club.play(wires)
    table, rows = await club.until_over(), await club.rows()
    assert table["forfeits"] == table["entrants"][1:] and "stopped" not in table
    assert [rows[each]["points"] for each in table["entrants"]] == [table["totals"][0], 0, 0, 0]


async def test_experts_complete_a_short_table_at_full_strength(concours, monkeypatch):
    use_quick_experts(monkeypatch)
    asked, choose = set(), Thinkers.choose

    def note(thinkers, level, view, seed, *, patient, whose):
        asked.add((view.seat, level, patient))
        return choose(thinkers, level, view, seed)

    monkeypatch.setattr(Thinkers, "choose", note)
    club = await concours(6, entry="melee")
    _, short = await club.draw()
    await club.play(await club.seat(short))
    assert asked == {(2, "expert", True), (3, "expert", True)}


async def test_a_table_ends_after_its_deal_when_the_organiser_says_so(concours):
    club = await concours(2, LONG)
    [table] = await club.draw()
    wires = await club.seat(table)
    await make_moves(wires, 5)
    await club.order("pause")
    for _ in range(2):
        await club.order("end")
    assert (await club.table())["ending"]
    await club.play(wires)
    table = await club.until_over()
    game = replay(await record_of(club, table))
    assert (len(game.scores), game.stopped.why) == (1, "organiser")
    assert list(game.totals) == table["totals"] and sum(game.totals) > 0


async def test_a_pause_stops_the_clock_the_stand_ins_and_the_forfeit_but_not_for_ever(
    concours, clock
):
    club = await concours(2, LONG)
    [table] = await club.draw()
    [ana] = await club.seat(table, [0])
    await club.order("start")
    await ana.until(lambda: ana.my_turn)
    await club.order("pause")
    turn = ana.state["turn"]["number"]
    await clock.advance(700)
    assert (ana.state["paused"], ana.state["turn"]["number"]) == (True, turn)
    await clock.skip(7200)
    await club.state(boss := await club.guest(token=club.boss.token))
    await boss.ok("watch", room=ana.room)
    await boss.until(lambda: not boss.state["paused"])


async def test_stand_ins_finish_the_game_of_a_pair_that_withdraws_and_the_result_stands(concours):
    club = await concours(3, {"deals": 2})
    [table] = await club.draw()
    wires = await club.seat(table)
    await make_moves(wires, 6)
    await club.ok(wires[0], "contest_withdraw")
    assert (await wires[2].frame("left"))["reason"] == "removed"
    assert await wires[2].error("join", room=table["room"]) == "removed"
    assert (await club.state(wires[2]))["you"]["room"] is None
    await club.play(wires[1::2])
    table, state = await club.until_over(), await club.state()
    last = state["standings"][-1]
    assert (last["entrant"], last["points"]) == (table["entrants"][0], table["totals"][0])
    assert last["withdrawn"] and state["phase"] == "between"


async def test_a_pair_that_withdrew_by_mistake_takes_its_seats_again(concours):
    club = await concours(2, LONG)
    [table] = await club.draw()
    wires = await club.seat(table)
    await club.ok(wires[0], "contest_withdraw")
    await club.ok(wires[0], "contest_enter")
    await club.seat(table, [0, 2])
    assert not any(seat["stand_in"] for seat in wires[2].state["seats"])


async def test_nobody_waits_for_a_pair_that_withdraws_without_coming(concours, clock):
    club = await concours(3, LONG)
    [table] = await club.draw()
    await club.ok(club.people[table["seats"][0]], "contest_withdraw")
    await clock.advance(30)
    assert not (await club.table())["over"]
    await club.seat(table, [1])
    assert (await club.until_over())["forfeits"] == table["entrants"][:1]


async def test_a_table_whose_code_is_taken_gets_another(concours, monkeypatch):
    club = await concours(2)
    taken, codes = (await club.boss.ok("create"))["room"], jobs.new_code
    monkeypatch.setattr(jobs, "new_code", chain([taken], iter(codes, None)).__next__)
    [table] = await club.draw()
    await club.play(await club.seat(table))
    assert table["room"] != taken and club.boss.state["phase"] == "waiting"


async def test_rooms_that_a_dying_hub_did_not_make_are_made_by_the_next(
    clock, start_hub, sqlite_url, connect, monkeypatch
):
    first = await start_hub(sqlite_url)
    club = await Concours(partial(connect, first, rules=2)).open(4)
    opening, fails = Steward._open, chain([False], repeat(True))

    async def open_only_one(steward, code):
        if next(fails):
            raise Unavailable("the hub dies here")
        return await opening(steward, code)

    with monkeypatch.context() as patch, clock.running():
        patch.setattr(Steward, "_open", open_only_one)
        assert await club.error(club.boss, "contest_round", round=1) == "unavailable"
        drawn = (await first.hub.halls.read(club.code)).drawn
        await first.stop()
    second = await start_hub(sqlite_url)
    await clock.advance(65)
    assert (await second.hub.halls.read(club.code)).rounds == (drawn,)


async def test_a_damaged_room_ends_at_nil_and_a_lost_one_is_made_again(
    clock, start_hub, redis_url, connect
):
    hub = await start_hub(redis_url)
    club = await Concours(partial(connect, hub, rules=2)).open(4)
    damaged, lost = await club.draw()
    [redis] = clock.redis_clients
    redis.set(f"belote:log:{{room:{damaged['room']}}}", "damage")
    redis.delete(f"belote:log:{{room:{lost['room']}}}")
    await clock.advance(15)
    await club.play(await club.seat(lost))
    state = await club.state()
    assert (state["phase"], state["tables"][0]["totals"]) == ("between", [0, 0])
