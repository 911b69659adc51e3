"""A request for a seat reaches somebody who can answer it, or is withdrawn."""

import pytest

from belote_hub.server.timings import Timings
from support.wire import seat_table


async def test_a_host_who_leaves_hands_over_to_an_active_player(company):
    ana, ben, cleo = players = await company.table(3, target=5000)
    await company.play_until_turn_of(ben, players)
    await company.ok(ana, "leave")
    assert cleo.state["host"] == cleo.player


async def test_a_knock_takes_the_role_from_a_host_who_stalls_or_is_away(company):
    ana, ben, cleo = players = await company.table(3, target=5000)
    await company.play_until_turn_of(ana, players)
    await company.clock.advance(Timings().idle)
    assert ben.state["host"] == ana.player
    await company.ok(await company.guest(), "knock", room=ana.room, seat=3)
    assert ben.state["host"] == ben.player
    await company.drop(ben)
    await company.clock.advance(Timings().knock_grace)
    assert cleo.state["host"] == cleo.player


async def test_the_door_says_when_nobody_is_there_to_answer(company):
    [ana], latecomer = await company.table(1), await company.guest()
    assert (await latecomer.ok("peek", room=ana.room))["listing"]["attended"]
    await company.drop(ana)
    assert not (await latecomer.ok("peek", room=ana.room))["listing"]["attended"]


async def test_a_knock_ends_with_its_connection(company):
    [ana], latecomer = await company.table(1), await company.guest()
    await company.ok(latecomer, "knock", room=ana.room, seat=1)
    assert ana.state["knocks"]
    await latecomer.close()
    await company.ok(ana, "admit", player=latecomer.player)
    assert (ana.state["knocks"], ana.state["seats"][1]["bot"]) == ([], True)


async def test_a_knock_on_another_hub_holds_until_that_hub_goes(
    clock, start_hub, redis_url, connect
):
    here, there = await start_hub(redis_url), await start_hub(redis_url)
    host, first, second = await connect(here), await connect(there), await connect(there)
    room = await seat_table([host])
    for seat, latecomer in enumerate((first, second), 1):
        await latecomer.ok("knock", room=room, seat=seat)
    await host.ok("admit", player=first.player)
    assert (await first.frame("verdict"))["accepted"]
    await host.until(lambda: [knock["seat"] for knock in host.state["knocks"]] == [2])
    await there.stop()
    await clock.advance(5)
    assert host.state["knocks"] == []


async def test_between_deals_a_person_takes_a_bots_seat_at_an_unranked_public_table(company):
    [ana], zoe = (
        await company.table(1, visibility="public", target=4000),
        await company.guest(name="Zoé"),
    )
    await company.ok(zoe, "watch", room=ana.room)
    for _ in range(2):
        await company.ok(zoe, "reserve", room=ana.room)
    assert ana.state["queue"] == [{"player": zoe.player, "name": "Zoé"}]
    while not ana.state["sheet"]:
        assert ana.state["seats"][1]["bot"]
        await company.play_a_move([ana])
    assert (await zoe.frame("verdict"))["accepted"]
    await company.ok(zoe, "join", room=ana.room, returning=True)
    assert (zoe.state["seat"], ana.state["played_by"][1]["name"]) == (1, "Zoé")
    assert not any(event["seat"] == 1 for event in zoe.events() if event.get("auto"))


async def test_at_a_ranked_table_a_newcomer_waits_for_the_next_game(company, monkeypatch):
    monkeypatch.setattr("belote_hub.server.table.ranking.RANKED_TARGETS", (300,))
    [ana], zoe = await company.table(1, visibility="public", target=300), await company.guest()
    await company.ok(zoe, "reserve", room=ana.room)
    await company.finish([ana])
    assert ana.state["ranked"] and ana.state["played_by"][1]["bot"]
    assert [frame["type"] for frame in zoe.frames] == ["ok", "ok", "verdict"]
    await company.ok(ana, "rematch", game=ana.state["game"])
    await company.ok(zoe, "join", room=ana.room, returning=True)
    await company.ok(zoe, "rematch", game=ana.state["game"])
    assert (zoe.state["phase"], zoe.state["seat"], zoe.state["ranked"]) == ("playing", 1, True)


async def test_a_place_in_the_queue_can_be_given_up_and_the_queue_has_an_end(company):
    [ana] = await company.table(1, visibility="public")
    watcher, *others, late = [await company.guest() for _ in range(9)]
    await watcher.ok("watch", room=ana.room)
    for guest in watcher, *others:
        await guest.ok("reserve", room=ana.room)
    assert await late.error("reserve", room=ana.room) == "room_full"
    await watcher.ok("reserve", room=ana.room, on=False)
    await others[0].ok("leave")
    await company.drop(others[1])
    await company.clock.advance(Timings().news_gap)
    assert [each["player"] for each in watcher.state["queue"]] == [o.player for o in others[2:]]


@pytest.mark.parametrize("changed", [False, True])
async def test_queueing_is_a_yes_while_the_terms_hold(company, changed):
    ana, *_, dan = await company.table(4, start=False, visibility="public")
    zoe = await company.guest()
    await company.ok(zoe, "reserve", room=ana.room, terms=ana.state["terms"])
    if changed:
        await company.ok(ana, "configure", options={"target": 1500})
    await company.ok(dan, "leave")
    await company.ok(zoe, "join", room=ana.room, returning=True)
    assert (zoe.state["seat"] in zoe.state["next_game"]["unasked"]) == changed


@pytest.mark.parametrize(
    ("kind", "fields"), [("reserve", {}), ("join", {"terms": 7}), ("join", {"resume": 1})]
)
async def test_no_way_of_sitting_down_unranks_quick_play(company, kind, fields):
    players, stranger = [await company.guest() for _ in range(3)], await company.guest()
    for player in players:
        await company.ok(player, "quick", options={"target": 5000})
    await company.ok(stranger, kind, room=players[0].room, **fields)
    await company.clock.advance(Timings().quick_wait + 1)
    state = players[0].state
    assert (state["phase"], state["ranked"]) == ("playing", True)
    assert state["seats"][3]["player"] == stranger.player


async def test_the_queue_and_not_a_bot_gets_an_offline_players_seat_after_their_grace(company):
    *players, dan = await company.table(4, visibility="public", target=300)
    ana, zoe = players[0], await company.guest()
    await company.ok(zoe, "reserve", room=ana.room)
    await company.drop(dan)
    await company.clock.advance(Timings().offline_grace + 1)
    await company.finish(players)
    for player in players:
        await company.ok(player, "rematch", game=ana.state["game"])
    await company.clock.advance(Timings().offline_grace / 2)
    assert (ana.state["phase"], ana.state["seats"][3]["player"]) == ("over", dan.player)
    await company.clock.advance(Timings().offline_grace / 2 + 1)
    assert (ana.state["phase"], ana.state["seats"][3]["player"]) == ("over", zoe.player)


async def test_a_knock_ends_when_the_seats_player_is_back(company):
    ana, ben = await company.table(2, target=4000)
    zoe = await company.guest()
    await company.drop(ben)
    await company.ok(zoe, "knock", room=ana.room, seat=1)
    await company.back(ben)
    assert ((await zoe.frame("verdict"))["accepted"], ana.state["knocks"]) == (False, [])


async def test_nobody_holds_two_hands_in_a_ranked_game(company):
    ana, ben, cleo = await company.table(3, target=5000)
    zoe = await company.guest()
    await company.ok(cleo, "leave")
    await company.ok(zoe, "knock", room=ana.room, seat=2)
    await company.ok(ana, "admit", player=zoe.player)
    assert await cleo.error("knock", room=ben.room, seat=3) == "not_allowed"
    await company.ok(cleo, "knock", room=ben.room, seat=2)
