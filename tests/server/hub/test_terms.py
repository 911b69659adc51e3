"""A game among several people is ranked only on terms that each of them accepted."""

import json

import pytest


def outlook(player):
    return player.state["next_game"]["reason"], player.state["next_game"]["unasked"]


async def test_a_host_who_goes_private_cannot_start_a_ranked_game_on_idle_strangers(company):
    host, *others = players = await company.table(4, visibility="public")
    assert (host.state["ranked"], host.state["rated"]) == (True, True)
    await company.finish(players)
    ratings = [(await other.ok("profile"))["ratings"] for other in others]

    await company.ok(host, "configure", settings={"visibility": "private", "clock": 10})
    assert outlook(others[0]) == ("unasked", [1, 2, 3])
    await company.ok(host, "start")
    assert (host.state["ranked"], host.state["unranked"]) == (False, "unasked")
    while host.state["phase"] != "over":
        await (host.move() if host.my_turn else company.clock.advance(10))
    assert [(await other.ok("profile"))["ratings"] for other in others] == ratings


async def test_sitting_down_and_agreeing_are_a_yes_and_a_reconnect_is_not(company):
    ana, ben, cleo, dan = await company.table(4, start=False)
    assert outlook(ana) == (None, [])
    await company.ok(ana, "configure", settings={"spectators": False})
    assert outlook(ana) == (None, [])

    old = ana.state["terms"]
    await company.ok(ana, "configure", options={"declarations": False})
    ben = await company.back(ben)
    cleo = await company.back(cleo, returning=False, resume=cleo.state["claim"])
    dan = await company.back(dan, returning=False)
    assert await ben.error("agree", terms=old) == "too_late"
    await company.ok(dan, "leave")
    await company.ok(dan, "join", room=ana.room, terms=old)
    assert outlook(ana) == ("unasked", [1, 2, 3])

    for player in ben, ben, cleo:
        await company.ok(player, "agree", terms=player.state["terms"])
    await company.ok(dan, "leave")
    await company.ok(dan, "join", room=ana.room)
    assert outlook(ana) == (None, [])
    await company.ok(ana, "start")
    assert ana.state["rated"]


@pytest.mark.parametrize("votes_again", [False, True])
async def test_a_vote_for_a_rematch_is_a_yes_only_to_the_terms_of_its_time(company, votes_again):
    ana, ben = players = await company.table(2)
    await company.finish(players)
    game = ana.state["game"]
    await company.ok(ben, "rematch", game=game)
    assert outlook(ana) == (None, [])
    old = ben.state["terms"]
    await company.ok(ana, "configure", settings={"clock": 10})
    await company.ok(ben, "rematch", game=game, terms=ben.state["terms"] if votes_again else old)
    await company.ok(ana, "rematch", game=game)
    assert (ana.state["phase"], ana.state["ranked"]) == ("playing", votes_again)


async def test_a_room_that_was_public_lets_nobody_into_a_ranked_game(company):
    ana, ben = players = await company.table(2, start=False, visibility="public")
    await company.ok(ana, "configure", settings={"visibility": "private", "clock": 30})
    await company.ok(ben, "agree", terms=ben.state["terms"])
    await company.ok(ana, "start")
    assert ana.state["ranked"] and not {"knock", "pause", "stand_in"} & set(ana.state["allows"])
    second = await company.guest()
    assert await second.error("knock", room=ana.room, seat=2) == "not_allowed"
    assert await ana.error("admit", player=second.player) == "not_allowed"
    assert await ana.error("pause", paused=True) == "not_allowed"
    assert await ana.error("stand_in", seat=1) == "not_allowed"

    await company.finish(players)
    await company.ok(ana, "start")
    assert not ana.state["ranked"] and "knock" in ana.state["allows"]
    await second.ok("knock", room=ana.room, seat=2)


async def test_a_friend_who_is_let_in_cancels_no_win_and_causes_no_loss(company):
    ana, ben = await company.table(2)
    guest = await company.guest(name="Zoé")
    await guest.ok("knock", room=ana.room, seat=3)
    await company.ok(ana, "admit", player=guest.player)
    await guest.ok("join", room=ana.room, returning=True)
    assert (ana.state["ranked"], ana.state["spared"]) == (True, [1])
    await company.finish([ana, ben, guest])
    profile, won = await ben.ok("profile"), ben.state["winner"] == 1
    [game] = profile["games"]
    assert (profile["played"], profile["ranked_wins"], game["void"]) == (won, won, not won)
    assert [each["name"] for each in game["seats"][3]["joined"]] == ["Zoé"]


async def test_a_long_public_clock_is_shown_and_is_not_ranked(company):
    host, _ = await company.table(2, start=False, visibility="public")
    await company.ok(host, "configure", settings={"clock": 600})
    [listing] = (await (await company.guest()).ok("list"))["rooms"]
    assert (listing["clock"], listing["ranked"], outlook(host)[0]) == (600, False, "clock")
    await company.ok(host, "start")
    assert host.state["unranked"] == "clock"


@pytest.mark.parametrize(("hosts", "rated"), [((1, 1, 1, 2), False), ((1, 2, 3, 4), True)])
async def test_three_guests_of_one_address_cannot_cost_a_stranger_rating(company, hosts, rated):
    players = [await company.guest(headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in hosts]
    for player in players:
        await company.ok(player, "quick", options={"target": 1})
    stranger = players[3]
    assert (stranger.state["ranked"], stranger.state["rated"]) == (True, rated)
    assert stranger.state["unrated"] == (None if rated else "address")

    store = company.hub.hub.services.store
    [head] = await store.heads([f"room:{stranger.room}"])
    [room] = company.hub.hub.rooms
    hashes = set(room.presence.addresses.values())
    assert len(hashes) == len(set(hosts)) and b"203.0.113" not in head.note
    await company.finish(players)
    assert ((await stranger.ok("profile"))["rating"] is not None) == rated
    assert not any(secret in json.dumps(stranger.frames) for secret in (*hashes, "203.0.113"))


async def test_a_game_whose_secret_is_known_goes_on_unranked(company):
    ana, ben = await company.table(2)
    [room] = company.hub.hub.rooms
    game, secret = ana.state["game"], room.table.match.fairness.secret
    assert await ben.error("show_secret", game=game, secret="0" * 64) == "bad_nonce"
    await company.ok(ben, "show_secret", game="another", secret=secret)
    assert ana.state["ranked"]
    await company.ok(ben, "show_secret", game=game, secret=secret)
    assert (ana.state["phase"], ana.state["unranked"]) == ("playing", "secret")


async def test_a_dailys_secret_cannot_be_tried(company):
    player = await company.guest()
    await company.ok(player, "daily")
    [room] = company.hub.hub.rooms
    shown = {"game": player.state["game"], "secret": room.table.match.fairness.secret}
    assert await player.error("show_secret", **shown) == "not_allowed"
    assert player.state["ranked"]
