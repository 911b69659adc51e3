"""Keeping a seat, changing it, and finding one's tables again."""

from belote_hub.server.timings import Timings

GRACE = Timings().offline_grace


def names(viewer, field="seats"):
    return [seat["name"] for seat in viewer.state[field]]


async def test_a_finished_game_shows_who_played_it_under_todays_names(company):
    ana, ben = players = await company.table(2)
    await company.finish(players)
    await company.ok(ben, "leave")
    await company.ok(await company.guest(name="Zoé"), "join", room=ana.room)
    assert (names(ana)[1], names(ana, "played_by")[:2]) == ("Zoé", ["Ana", "Ben"])
    await ben.ok("delete_profile")
    await ana.until(lambda: names(ana, "played_by")[1].startswith("Guest"))


async def test_a_rematch_waits_for_somebody_who_reloads_but_not_for_ever(company):
    ana, ben = players = await company.table(2)
    await company.finish(players)
    game = ana.state["game"]
    await company.ok(ana, "rematch", game=game)
    await company.drop(ben)
    await company.clock.advance(GRACE - 1)
    ben = await company.back(ben)
    await company.clock.advance(GRACE)
    assert ana.state["phase"] == "over"
    await company.drop(ben)
    await company.clock.advance(GRACE)
    assert (ana.state["phase"], ana.state["unranked"]) == ("playing", "offline")


async def test_a_player_with_a_stand_in_has_a_vote(company):
    ana, ben = await company.table(2)
    await company.ok(ben, "stand_in", seat=1)
    while ana.state["phase"] != "over":
        await company.play_a_move([ana])
    for player in ana, ben:
        assert ana.state["phase"] == "over"
        await company.ok(player, "rematch", game=ana.state["game"])
    assert (ana.state["phase"], ana.state["seats"][1]["stand_in"]) == ("playing", False)


async def test_a_stranger_who_reloads_as_the_game_starts_keeps_the_seat(company):
    host, ben = await company.table(2, start=False, visibility="public")
    await company.drop(ben)
    await company.clock.advance(10)
    await company.ok(host, "start")
    assert (host.state["seats"][1]["stand_in"], host.state["spared"]) == (True, [1])
    ben = await company.back(ben)
    assert (ben.state["seat"], ben.state["spared"]) == (1, [1])
    while not ben.my_turn:
        await company.play_a_move([host])
    await company.play_a_move([ben])
    assert host.state["spared"] == (await company.back(ben)).state["spared"] == []


async def test_returning_takes_no_seat_that_is_not_held(company):
    ana, ben = await company.table(2, start=False, visibility="public")
    scanner = await company.guest()
    assert await scanner.error("join", room=ana.room, returning=True) == "not_seated"
    await company.drop(ben)
    await company.clock.advance(GRACE)
    again = await company.guest(token=ben.token)
    refused = await again.error("join", room=ana.room, returning=True, resume=ben.state["claim"])
    assert (refused, names(ana)) == ("not_seated", ["Ana", None, None, None])


async def test_the_host_swaps_seats_and_whoever_has_a_new_partner_is_asked_again(company):
    ana, ben, cleo, _ = await company.table(4, start=False)
    assert await ben.error("place", player=ben.player, seat=2) == "not_host"
    for _ in range(2):
        await company.ok(ana, "place", player=ben.player, seat=3)
    assert (names(ana), ben.state["seat"]) == (["Ana", "Dan", "Cleo", "Ben"], 3)
    assert ana.state["next_game"]["ranked"]
    await company.ok(ana, "place", player=cleo.player, seat=1)
    assert ana.state["next_game"]["unasked"] == [1, 2, 3]
    await company.ok(ana, "start")
    assert await ana.error("place", player=ben.player, seat=1) == "already_started"


async def test_a_draw_gives_other_partners_and_is_safe_to_repeat(company):
    ana, *_ = await company.table(4, start=False)
    partners = {names(ana)[2]}
    for _ in range(25):
        before, terms = names(ana), ana.state["terms"]
        await company.ok(ana, "draw", terms=terms)
        drawn = names(ana)
        await company.ok(ana, "draw", terms=terms)
        assert names(ana) == drawn and sorted(drawn) == sorted(before) and drawn[2] != before[2]
        partners.add(drawn[2])
    assert partners == {"Ben", "Cleo", "Dan"}


async def test_a_player_asks_another_to_swap(company):
    ana, ben, cleo, dan = await company.table(4, start=False)
    await company.ok(ben, "swap", player=cleo.player)
    assert cleo.state["swaps"] == [{"player": ben.player, "other": cleo.player}]
    await company.ok(dan, "answer_swap", player=ben.player)
    await company.ok(cleo, "answer_swap", player=ben.player, accept=False)
    assert (ben.state["seat"], ben.state["swaps"]) == (1, [])

    for asker in ben, dan:
        await company.ok(asker, "swap", player=cleo.player)
    for _ in range(2):
        await company.ok(cleo, "answer_swap", player=ben.player)
    assert (names(ana), ana.state["swaps"]) == (["Ana", "Cleo", "Ben", "Dan"], [])
    await company.drop(dan)
    assert await ben.error("swap", player=dan.player) == "not_allowed"


async def test_freeing_a_seat_bans_nobody_and_a_ban_can_be_lifted(company):
    ana, ben = await company.table(2, start=False)
    await company.ok(ana, "unseat", player=ben.player)
    assert (await ben.frame("left"))["reason"] == "unseated"
    await ben.ok("join", room=ana.room)
    assert await ben.error("bans") == "not_host"
    await company.ok(ana, "remove", player=ben.player)
    assert await ben.error("join", room=ana.room) == "removed"
    assert (await ana.ok("bans"))["players"] == [{"player": ben.player, "name": "Ben"}]
    await ana.ok("unban", player=ben.player)
    await ben.ok("join", room=ana.room)


async def test_all_of_a_players_tables_are_listed_and_can_be_given_up(company):
    ana, rooms = await company.guest(), []
    for kind, fields in [("solo", {})] * 3 + [("create", {"sit": False})]:
        await company.clock.advance(1)
        rooms.append((await company.ok(ana, kind, **fields))["room"])
    await company.ok(ana, "leave")

    async def listed():
        tables = (await ana.ok("tables"))["tables"]
        return {table["listing"]["room"]: table["seat"] for table in tables}

    assert await listed() == dict(zip(rooms, [0, 0, 0, None], strict=True))
    for room in rooms[1], rooms[3].lower(), rooms[3], "ZZZZZZ":
        await ana.ok("give_up", room=room)
    assert set(await listed()) == {rooms[0], rooms[2]} == set((await ana.ok("hello"))["rooms"])
