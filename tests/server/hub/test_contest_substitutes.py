"""Who may take a seat at a contest's table for somebody else, and when."""

from functools import partial

import pytest

from support.contests import SELDOM, Concours
from support.waiting import eventually
from support.wire import make_moves, whose_turn

LONG = {"deals": 48}


@pytest.fixture
async def hub(clock, start_hub, sqlite_url):
    return await start_hub(sqlite_url, timings=SELDOM)


@pytest.fixture
def concours(hub, connect):
    return Concours(partial(connect, hub, rules=2)).open


async def play_until(condition, wires, clock):
    while not condition():
        await make_moves(wires, 1)
        await clock.rest()


async def test_a_substitute_takes_an_absent_players_seat_from_the_next_deal(concours, clock):
    club = await concours(4, {"deals": 3}, clock=0)
    table, other = await club.draw()
    [gone, *wires], sub = await club.seat(table), await club.helper()
    order = {"round": 1, "table": 1, "seat": 0, "player": sub.player, "stays": True}
    await make_moves([gone, *wires], 3)
    await gone.close()
    await clock.advance(44)
    assert await club.error(club.boss, "contest_substitute", **order) == "not_allowed"
    await clock.advance(1)
    for elsewhere in other["seats"][0], wires[0].player:
        wrong = order | {"player": elsewhere, "stays": False}
        assert await club.error(club.boss, "contest_substitute", **wrong) == "not_allowed"
    for _ in range(2):
        await club.ok(club.boss, "contest_substitute", **order)
    assert await sub.error("join", room=table["room"]) == "room_full"
    deal = wires[0].state["deal"]["number"]
    await play_until(lambda: wires[0].state["seats"][0]["player"] == sub.player, wires, clock)
    you = (await club.state(sub))["you"]
    assert you == {"entrant": table["entrants"][0], "room": table["room"], "seat": 0}
    await sub.ok("join", room=table["room"])
    assert sub.state["deal"]["number"] == deal + 1
    assert await (await club.guest(token=gone.token)).error("join", room=sub.room) == "room_full"

    again = order | {"table": 2, "player": gone.player, "stays": False}
    assert await club.error(club.boss, "contest_substitute", **again) == "not_allowed"
    [shown] = (await club.state())["amendments"]
    assert (shown["by"], shown["replaces"], shown["seated"]) == (
        club.boss.player,
        gone.player,
        True,
    )
    assert (await club.rows())[you["entrant"]]["players"] == [sub.player, wires[1].player]


async def test_a_player_who_is_back_before_the_next_deal_keeps_the_seat(concours):
    club = await concours(2, {"deals": 2})
    [table] = await club.draw()
    wires, sub = await club.seat(table, [1, 2, 3]), await club.helper()
    await club.order("start")
    await make_moves(wires, 1)
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=0, player=sub.player)
    await club.play(wires + await club.seat(table, [0]))
    assert (await club.until_over())["seats"] == table["seats"]
    assert (await club.state())["amendments"] == []


async def test_a_substitute_saves_a_pair_from_its_forfeit(concours):
    club = await concours(2)
    [table] = await club.draw()
    wires, sub = await club.seat(table, [1, 3]), await club.helper()
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=0, player=sub.player)
    await wires[0].until(lambda: wires[0].state["seats"][0]["player"] == sub.player)
    await sub.ok("join", room=table["room"])
    await club.order("start")
    await club.play([sub, *wires])
    assert "forfeits" not in await club.until_over()


async def test_a_substitute_seated_after_ten_minutes_has_three_to_come(concours, clock):
    club = await concours(2, LONG, clock=0)
    [table] = await club.draw()
    [ana], sub = await club.seat(table, [1]), await club.helper()
    await clock.advance(590)
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=0, player=sub.player)
    await clock.advance(20)
    await play_until(lambda: ana.state["seats"][0]["player"] == sub.player, [ana], clock)
    await clock.advance(179)
    assert ana.state["phase"] == "playing"
    await clock.advance(1)
    assert ana.state["stopped"]["why"] == "forfeit"


async def test_a_player_who_came_back_does_not_lose_the_seat_to_a_moment_offline(concours, clock):
    club = await concours(2, LONG, clock=0)
    [table] = await club.draw()
    wires, sub = await club.seat(table), await club.helper()
    seat = (wires.index(await whose_turn(wires)) + 2) % 4
    await wires[seat].ok("leave")
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=seat, player=sub.player)
    await club.seat(table, [seat])
    await make_moves(wires, 7, lambda legal: "pass")
    await wires.pop(seat).close()
    await clock.advance(1)
    await make_moves(wires, 1, lambda legal: "pass")
    await clock.advance(1)
    state = await club.state()
    assert (state["tables"][0]["seats"], state["amendments"]) == (table["seats"], [])


async def test_in_a_melee_a_substitute_sits_for_somebody_withdrawn_and_stays_seated(concours):
    club = await concours(4, entry="melee")
    [table] = await club.draw()
    first, second = await club.helper(), await club.helper()
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=0, player=first.player)
    for entrant in table["entrants"][:2]:
        await club.ok(club.boss, "contest_withdraw", entrant=entrant)
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=1, player=second.player)

    async def both_have_places():
        places = [(await club.state(sub))["you"]["seat"] for sub in (first, second)]
        return places == [0, 1]

    await eventually(both_have_places)
    subs = {"seats": [first.player, second.player, *table["seats"][2:]]}
    await club.play(await club.seat(table | subs))
    assert (await club.until_over())["forfeits"] == table["entrants"][:2]


async def test_a_refusal_says_that_the_pair_has_withdrawn(concours):
    club = await concours(3, LONG)
    [table] = await club.draw()
    gone, sub = club.people[table["seats"][0]], await club.helper()
    await club.ok(gone, "contest_withdraw")
    assert "withdrawn" in (await gone.ask("join", room=table["room"]))["message"]
    order = {"contest": club.code, "round": 1, "table": 1, "seat": 0, "player": sub.player}
    assert "withdrawn" in (await club.boss.ask("contest_substitute", **order))["message"]
