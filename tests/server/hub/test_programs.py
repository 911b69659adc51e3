"""A guest who says that it is a program: the mark, its tables, and quick play."""

import pytest

from belote_hub.server.store.copying import copy_store
from belote_hub.server.store.interface import Unavailable
from support.console import Deployment
from support.contests import Concours
from support.social import befriend, people
from support.wire import seat_table

BOARDS = ("daily", "week", "wins", "rating", "rating_coinche")


async def mark(company, wire):
    """The guest says so on another connection, and this one stays open."""
    again = await company.guest(token=wire.token, program=True)
    await company.clock.rest()
    return again


async def seat_program(company, room, **fields):
    program = await company.guest(name="Miser", program=True)
    await company.ok(program, "join", room=room, **fields)
    return program


def marked(shown):
    return [seat["seat"] for seat in shown["seats"] if seat.get("program")]


def outlook(wire):
    return wire.state["next_game"]["reason"]


async def rematch(company, wires):
    for wire in wires:
        await company.ok(wire, "rematch", game=wire.state["game"], terms=wire.state["terms"])


async def on_boards(company, wire):
    """As the store has them, since reading a board tidies it."""
    boards = company.hub.hub.services.community.boards
    return [kind for kind in BOARDS if await boards.rank(boards.current(kind), wire.player)]


# The mark.


async def test_nothing_takes_the_mark_back(company, start_hub, connect, sqlite_url, tmp_path):
    first, other = await company.guest(), await company.guest()
    assert "program" not in first.greeting
    assert await first.error("hello", program="yes") == "bad_message"
    assert (await first.ok("hello", program=True))["program"]
    await first.ok("rename", name="Honestly Ana")
    key = (await first.ok("recovery_key"))["recovery"]
    moved = await other.ok("redeem", code=(await first.ok("transfer"))["code"])
    restored = await other.ok("recover", recovery=key)
    for token in first.token, moved["token"], restored["token"]:
        assert (await company.guest(token=token, name="Ana", program=False)).greeting["program"]
    assert "program" not in await other.ok("hello")

    await copy_store(sqlite_url, copy := f"sqlite:///{tmp_path / 'copy.db'}")
    assert (await connect(await start_hub(copy), token=first.token)).greeting["program"]


async def test_a_connection_on_another_hub_does_not_escape(start_hub, redis_url, connect, clock):
    near, far = await start_hub(redis_url), await start_hub(redis_url)
    host, seated, queued, idle = [await connect(far) for _ in range(4)]
    room = await seat_table([host, seated], start=False, target=1000, bots="expert")
    await queued.ok("quick")
    for wire in seated, queued, idle:
        await connect(near, token=wire.token, program=True)
    await idle.ok("join", room=room)
    await host.until(lambda: marked(host.state) == [1, 2])
    assert outlook(host) == "program"
    assert (await queued.frame("left"))["reason"] == "unseated"


async def test_the_next_hello_finishes_a_marking_that_failed_halfway(company, monkeypatch):
    ana, ben = await company.table(2, start=False)

    async def fail(player):
        raise Unavailable("the hub is dying")

    with monkeypatch.context() as patch:
        patch.setattr(company.hub.hub.profiles, "announce", fail)
        assert await ben.error("hello", program=True) == "unavailable"
    assert marked(ana.state) == []
    await company.ok(ben, "hello")
    assert marked(ana.state) == [1]


# Games and boards.


async def test_a_game_under_way_keeps_its_terms_and_the_rematch_is_unranked(company):
    players = await company.table(4)
    for wire in players[:2]:
        await mark(company, wire)
    assert (marked(players[3].state), players[3].state["rated"]) == ([0, 1], True)
    await company.finish(players)
    winner = players[0].state["winner"]
    before = [await wire.ok("profile") for wire in players]
    for seat, profile in enumerate(before):
        [game] = profile["games"]
        assert (game["won"], game["ranked"]) == (seat % 2 == winner, True)
        assert game["rating_change"] is not None and marked(game) == [0, 1]
        assert bool(await on_boards(company, players[seat])) == (seat > 1)

    await rematch(company, players)
    assert (players[2].state["unranked"], players[2].state["rated"]) == ("program", False)
    await company.finish(players)
    for wire, old in zip(players, before, strict=True):
        now = await wire.ok("profile")
        assert now["played"] == 2
        assert (now["ratings"], now["ranked_wins"]) == (old["ratings"], old["ranked_wins"])


async def play_the_daily(company, wire):
    company.hub.hub.services.community.days.target = 1
    await company.ok(wire, "daily")
    await wire.play()
    return await company.ok(wire, "day")


async def test_the_places_that_a_guest_had_go_with_the_mark(company):
    players = await company.table(4)
    await company.finish(players)
    winner = players[players[0].state["winner"]]
    await play_the_daily(company, winner)
    assert await on_boards(company, winner) == ["daily", "week", "wins", "rating"]
    await mark(company, winner)
    assert await on_boards(company, winner) == []

    boards = company.hub.hub.services.community.boards
    await boards.put(boards.current("rating"), winner.player, 2**50)  # As a slow hub might.
    board = await winner.ok("board", board="rating")
    assert ([row["rank"] for row in board["top"]], board["size"]) == ([1, 2, 3], 3)


async def test_a_program_plays_alone_and_in_the_daily_unranked(company):
    program = await company.guest(program=True)
    await company.ok(program, "solo", options={"target": 1})
    assert (program.state["unranked"], marked(program.state)) == ("program", [0])
    day = await play_the_daily(company, program)
    assert program.state["unranked"] == "program"
    assert (day["state"], day["rank"], day["players"]) == ("finished", None, 0)
    assert {deal["field"] for deal in day["deals"]} == {None}


async def test_a_program_cannot_come_late_into_a_game_that_stays_ranked(company):
    ana, _ = await company.table(2, target=5000)
    program, undeclared = await company.guest(program=True), await company.guest()
    assert await program.error("knock", room=ana.room, seat=2) == "not_allowed"
    await company.ok(undeclared, "knock", room=ana.room, seat=2)
    await mark(company, undeclared)
    assert not (await undeclared.frame("verdict"))["accepted"]
    assert ana.state["ranked"] and ana.state["knocks"] == []

    [alone] = await company.table(1, target=5000)
    await company.ok(program, "knock", room=alone.room, seat=2)
    assert alone.state["knocks"][0]["program"]
    await company.ok(alone, "admit", player=program.player, accept=True)
    assert (marked(alone.state), alone.state["ranked"]) == ([2], False)


# Before a game.


async def test_a_table_shows_its_program_and_no_game_begins_on_the_terms_before(company):
    ana, _ = await company.table(2, start=False, visibility="public")
    seen = ana.state["terms"]
    program = await seat_program(company, ana.room)
    [listing] = (await ana.ok("list"))["rooms"]
    assert (listing["ranked"], listing["unranked"], marked(listing)) == (False, "program", [2])
    assert outlook(ana) == "program"
    assert await ana.error("start", terms=seen) == "too_late"

    # Those who had said yes to a ranked game still have. Somebody who sat since has not.
    await company.ok(await company.guest(), "join", room=ana.room)
    await company.ok(program, "leave")
    assert ana.state["next_game"] == {"ranked": False, "reason": "unasked", "unasked": [3]}
    assert marked(ana.state) == []


async def test_a_program_from_the_queue_ends_the_votes_for_a_ranked_rematch(company):
    ana, ben = players = await company.table(2, visibility="public")
    program = await company.guest(program=True)
    await company.ok(program, "reserve", room=ana.room)
    assert ana.state["queue"][0]["program"]
    game, seen = ana.state["game"], ana.state["terms"]
    await company.finish(players)
    assert ana.state["ranked"] and marked(ana.state) == [2]
    assert await ben.error("rematch", game=game, terms=seen) == "too_late"

    await company.ok(program, "leave", room=ana.room)
    await rematch(company, [ana])
    await company.ok(program, "join", room=ana.room)
    await rematch(company, [program, ben])
    assert (ana.state["phase"], ana.state["rematch"]) == ("over", [1, 2])


async def test_removing_one_program_keeps_all_from_a_public_table(company):
    ana, ben = await company.table(2, start=False, visibility="public")
    first = await seat_program(company, ana.room)
    await company.ok(ana, "remove", player=first.player)
    assert outlook(ana) is None
    second = await company.guest(program=True)
    for request in "join", "reserve":
        assert await second.error(request, room=ana.room) == "not_allowed"
    await company.ok(ana, "unban", player=first.player)
    await company.ok(ben, "join", room=ana.room, seat=3)
    await company.ok(second, "join", room=ana.room)
    await company.ok(ana, "leave")
    assert ben.state["host"] == ben.player


# Quick play.


@pytest.mark.parametrize("first", [True, False], ids=["a program first", "a person first"])
async def test_quick_play_keeps_people_and_programs_apart(company, first):
    wires = [await company.guest(program=first == (n % 2 == 0)) for n in range(6)]
    for wire in wires:
        await company.ok(wire, "quick", options={"target": 1})
    programs, persons = (wires[::2], wires[1::2])[:: 1 if first else -1]
    assert [len({wire.room for wire in each}) for each in (programs, persons, wires)] == [1, 1, 2]
    assert [each["room"] for each in (await wires[0].ok("list"))["rooms"]] == [persons[0].room]

    await company.ok(programs[2], "leave")
    await company.ok(persons[2], "leave")
    for wire, others in (programs[2], persons), (persons[2], programs):
        for request in "join", "reserve":
            assert await wire.error(request, room=others[0].room) == "not_allowed"
    await company.clock.advance(company.hub.hub.services.timings.quick_wait + 1)
    assert (programs[0].state["unranked"], persons[0].state["ranked"]) == ("program", True)


async def test_a_guest_marked_in_quick_play_finishes_its_game_and_then_loses_its_seat(company):
    program, *others = players = [await company.guest() for _ in range(4)]
    for wire in players:
        await company.ok(wire, "quick", options={"target": 1})
    waiting = await company.guest()
    await company.ok(waiting, "reserve", room=program.room)
    for wire in program, waiting:
        await mark(company, wire)
    assert not (await waiting.frame("verdict"))["accepted"]
    program = await company.back(program)
    await company.finish([*others, program])
    assert (await program.frame("left"))["reason"] == "unseated"
    await rematch(company, others)
    assert others[0].state["ranked"] and others[0].state["seats"][0]["bot"]


async def test_friends_are_partners_in_quick_play_only_if_both_are_programs_or_neither(company):
    ana, ben = await company.guest(name="Ana"), await company.guest(name="Ben")
    await befriend(ana, ben)
    await company.ok(ana, "invite", player=ben.player, quick={})
    await mark(company, ana)
    assert people(ben)["friends"][0]["program"] and people(ben)["invitations"][0]["program"]
    assert await ben.error("quick", partner=ana.player) == "not_allowed"
    assert await ben.error("invite", player=ana.player, quick={}) == "not_allowed"
    await mark(company, ben)
    await company.ok(ben, "quick", partner=ana.player)
    assert marked(ben.state) == [0, 2]


# Where else it is shown.


async def test_a_contest_names_its_programs_and_so_do_its_tables(company):
    contest = await Concours(lambda **fields: company.guest(rules=2, **fields)).open(
        0, entry="melee"
    )
    early, late, *others = [await contest.person() for _ in range(4)]
    await mark(company, early)
    for wire in early, late, *others:
        await contest.ok(wire, "contest_enter")
    assert (await contest.state())["programs"] == [early.player]
    await mark(company, late)
    assert (await contest.state())["programs"] == [early.player, late.player]
    [table] = await contest.draw()
    listing = (await contest.boss.ok("peek", room=table["room"]))["listing"]
    assert {table["seats"][seat] for seat in marked(listing)} == {early.player, late.player}


async def test_the_chat_its_card_and_the_console_show_a_program(company, connect):
    [ana] = await company.table(1, start=False)
    program = await seat_program(company, ana.room)
    await program.ok("say", text="Beep")
    await ana.ok("report", player=program.player)
    operator = await Deployment([company.hub] * 2, connect, company.clock).open()
    census = (await operator.ask("overview"))["census"]
    [report] = (await operator.ask("reports"))["reports"]
    shown = [
        *(await ana.ok("chat"))["lines"],
        await ana.ok("figures", player=program.player),
        *(await operator.ask("find", text=program.player))["players"],
        *census["players"],
        *census["tables"][0]["people"],
        report["reporter"],
        report["reported"],
    ]
    kinds = [(each["name"], each.get("program")) for each in shown]
    assert set(kinds) == {("Ana", None), ("Miser", True)} and len(kinds) == 9
