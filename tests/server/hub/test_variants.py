"""Coinche and the house rules on a hub, and keeping them from programs that do not know them."""

import asyncio
import random
from functools import partial

import pytest

from belote_hub.rules import Options, replay, score_sheet, shuffle
from belote_hub.rules.fairness import verify_decks
from belote_hub.rules.options import PRESETS
from belote_hub.rules.record import dealt_only
from belote_hub.server.table import ranking
from support.records import cases, random_move, random_options
from support.tables import seated, started
from support.wire import seat_table, whose_turn

CONTREE = PRESETS["contree"].to_dict()
SHORT = Options.preset("contree", target=1)


@pytest.fixture
def guests(company):
    async def connect(*rules):
        return [await company.guest(rules=version) for version in rules]

    return connect


@pytest.mark.parametrize("seed", range(8))
async def test_any_options_give_a_game_that_replays_and_verifies(company, seed):
    rng = random.Random(seed)
    options = random_options(rng, target=200, deals=2 * (seed % 2))
    players = [await company.guest(rules=2) for _ in range(4)]
    room = await seat_table(players, options=options.to_dict())
    await asyncio.gather(*(player.play(partial(random_move, rng)) for player in players))

    state, record = players[0].state, (await players[0].ok("record", room=room))["record"]
    assert state["options"] == record["options"] == options.to_dict()
    verify_decks(*dealt_only(record), record["fairness"])
    sheet = score_sheet(replay(record))
    assert (sheet["totals"], sheet["winner"]) == (state["totals"], state["winner"])
    for row in state["sheet"]:
        sums = [sum(line["points"][team] for line in row["lines"]) for team in (0, 1)]
        assert sums == row["scored"]


async def test_a_draw_is_said_and_nobody_wins_it(company, guests, monkeypatch):
    [draw] = [case for case in cases("variants") if case["name"].endswith("and a draw")]
    record, players = draw["record"], await guests(2, 2, 2, 2)
    decks = [tuple(deal["deck"].split()) for deal in record["deals"]]
    monkeypatch.setattr(shuffle, "shuffled_deck", lambda seed, index: decks[index])
    monkeypatch.setattr(shuffle, "first_dealer", lambda seed: record["first_dealer"])
    moves = iter(" ".join(deal["moves"] for deal in record["deals"]).split())
    await seat_table(players, options=record["options"])
    await asyncio.gather(*(player.play(lambda legal: next(moves)) for player in players))

    [over], profile = players[0].events("game_over"), await players[0].ok("profile")
    assert (over["draw"], over["winner"], profile["played"], profile["won"]) == (True, None, 1, 0)


async def test_a_clock_that_runs_out_in_the_auction_passes(company, guests):
    players = await guests(2, 2, 2, 2)
    await seat_table(players, options=CONTREE, clock=10)
    await company.clock.advance(41)
    assert [(bid["move"], bid["auto"]) for bid in players[0].events("bid")] == [("pass", True)] * 4


async def test_an_illegal_bid_names_its_rule(company, guests):
    players = await guests(2, 2, 2, 2)
    await seat_table(players, options=CONTREE)
    first = await whose_turn(players)
    reply = await first.ask("move", turn=first.my_turn["number"], move="170 ♥")
    assert (reply["rule"], reply["message"]) == (
        "bid_value",
        "A bid is 80 to 160 in tens, or capot",
    )


@pytest.mark.parametrize(
    ("options", "ranked"),
    [
        (PRESETS["coinche"], True),
        (PRESETS["contree"], True),
        (PRESETS["concours"], False),
        (Options.preset("contree", target=1000), False),
        (Options.preset("coinche", no_and_all_trump=True), False),
        (Options(rounding=True), False),
    ],
)
def test_of_the_new_games_only_the_two_presets_are_ranked(options, ranked):
    assert started(seated("abcd", options=options)).game.ranked == ranked


async def test_a_game_with_an_auction_has_its_own_rating(company, guests, monkeypatch):
    monkeypatch.setattr(ranking, "PRESETS", PRESETS | {"contree": SHORT})
    players = await guests(2, 2, 2, 2)
    await seat_table(players, options=SHORT.to_dict())
    await company.finish(players)
    winner = players[players[0].state["winner"]]

    profile = await winner.ok("profile")
    assert (profile["rating"], profile["ranked_wins"]) == (None, 1)
    assert profile["rating_coinche"] == 1000 + profile["games"][0]["rating_change"] > 1000
    boards = "rating", "rating_coinche", "wins", "week"
    assert [(await winner.ok("board", board=board))["size"] for board in boards] == [0, 4, 2, 2]
    await winner.ok("delete_profile")
    assert (await players[3].ok("board", board="rating_coinche"))["size"] == 3


async def test_an_old_program_is_shown_no_such_table(company, guests):
    host, other, new, old = await guests(2, 2, 2, 1)
    room = await seat_table([host], start=False, options=CONTREE, visibility="public")
    classic = await seat_table([other], start=False, visibility="public")
    await company.clock.rest()

    assert {table["room"] for table in (await new.ok("list"))["rooms"]} == {room, classic}
    assert [table["room"] for table in (await old.ok("list"))["rooms"]] == [classic]
    old_device = await company.guest(token=host.token)
    assert old_device.greeting["rooms"] == (await old_device.ok("tables"))["tables"] == []
    assert (await old_device.ok("hello", rules=2))["rooms"] == [room]
    for kind in "peek", "join", "watch", "reserve", "record":
        assert await old.error(kind, room=room) == "unsupported"
    assert await old.error("knock", room=room, seat=1) == "unsupported"
    for kind in "create", "solo", "quick":
        assert await old.error(kind, options={"rounding": True}) == "unsupported"
    assert "upgrade" in (await old.ask("join", room=room))["message"]


async def test_an_old_program_is_shown_no_such_game(company, guests):
    [me] = await guests(2)
    games = []
    for options in {"target": 1}, SHORT.to_dict():
        await seat_table([me], options=options, bots="random")
        await company.finish([me])
        games.append(me.state["game"])
        await company.clock.advance(1)
    old = await company.guest(token=me.token)

    assert [game["game"] for game in (await me.ok("profile"))["games"]] == games[::-1]
    assert [game["game"] for game in (await old.ok("profile"))["games"]] == games[:1]
    assert [game["summary"]["game"] for game in (await old.ok("export"))["games"]] == games[:1]
    for kind in "game", "review":
        assert await old.error(kind, game=games[1]) == "unsupported"
    # The snapshot still holds the last game.
    await company.ok(me, "configure", options=Options().to_dict(every=True))
    assert await old.error("watch", room=me.room) == "unsupported"


async def test_a_table_keeps_to_the_rules_that_its_seats_know(company, guests):
    host, old, watcher = await guests(2, 1, 1)
    room = await seat_table([host, old], start=False, visibility="public")
    await company.ok(watcher, "watch", room=room)
    assert await host.error("configure", options=CONTREE) == "unsupported"
    await company.drop(old)
    assert await host.error("configure", options=CONTREE) == "unsupported"

    await company.ok(host, "unseat", player=old.player)
    await company.ok(host, "configure", options=CONTREE)

    assert (await watcher.frame("left"))["reason"] == "closed"
    assert "coinche" not in str(watcher.frames)
    for options, shown in (CONTREE, []), (Options().to_dict(every=True), [room]):
        await company.ok(host, "configure", options=options)
        assert [table["room"] for table in (await watcher.ok("list"))["rooms"]] == shown
        assert [table["room"] for table in (await host.ok("list"))["rooms"]] == [room]
        assert (await company.guest(token=host.token)).greeting["rooms"] == shown
        assert (await company.guest(token=host.token, rules=2)).greeting["rooms"] == [room]


async def test_an_old_program_that_was_given_a_seat_counts_until_it_has_left(company, guests):
    *players, old = await guests(2, 2, 2, 2, 1)
    host, room = players[0], await seat_table(players, start=False, visibility="public")
    await company.ok(old, "reserve", room=room)
    await company.ok(players[3], "leave")
    assert await host.error("configure", options=CONTREE) == "unsupported"

    await company.ok(old, "join", room=room)
    await company.ok(host, "start")
    await company.ok(old, "leave")
    await company.finish(players[:3])
    await company.ok(host, "configure", options=CONTREE)


async def test_an_old_program_that_knocks_is_refused_when_the_game_changes(company, guests):
    host, old = await guests(2, 1)
    await company.ok(old, "knock", room=await seat_table([host], target=1), seat=1)
    await company.finish([host])
    await company.ok(host, "configure", options=CONTREE)
    assert ((await old.frame("verdict"))["accepted"], host.state["knocks"]) == (False, [])


async def test_a_seated_program_can_say_later_that_it_knows_the_rules(company, guests):
    [host] = await guests(1)
    await seat_table([host], start=False)
    assert await host.error("configure", options=CONTREE) == "unsupported"
    await company.ok(host, "hello", rules=2)
    await company.ok(host, "configure", options=CONTREE)
    assert host.state["options"] == CONTREE


async def test_quick_play_seats_together_those_who_ask_for_the_same_game(company, guests):
    players = await guests(2, 2, 2, 2)
    for player, game in zip(players, ("contree", "belote", "coinche", "contree"), strict=True):
        await company.ok(player, "quick", options=PRESETS[game].to_dict(every=True))
    rooms = [player.room for player in players]
    assert (len(set(rooms)), rooms[0]) == (3, rooms[3])
