"""Each act of the operator's, done on one hub and felt on another."""

import asyncio
from functools import partial
from http import HTTPStatus

from belote_hub.server.store.interface import Unavailable
from belote_hub.server.timings import DAY
from support.community import open_short_daily, played_game, recast
from support.contests import Concours
from support.wire import seat_table

HOME, CLUB = "203.0.113.7", "203.0.113.99"


async def test_a_removed_player_is_out_of_their_game_and_stands_and_may_play_elsewhere(site):
    ana, rude = await site.guest(), await site.guest()
    room = await seat_table([ana, rude], target=5000)
    other = await seat_table([await site.guest()], start=False)
    watching = await site.guest(token=rude.token)
    await watching.ok("watch", room=other)
    await site.act("remove", player=rude.player)
    for wire, code in (rude, room), (watching, other):
        assert (await wire.frame("left"))["reason"] == "removed"
        assert await wire.error("join", room=code) == "removed"
    assert ana.state["seats"][1]["stand_in"] and ana.state["phase"] == "playing"
    await rude.ok("solo")


async def test_a_ban_ends_every_connection_and_hello_until_it_ends(site):
    ana, rude = await site.guest(), await site.guest(HOME, name="Rude")
    await seat_table([ana, rude], start=False)
    tablet = await site.guest(HOME, hub=site.near, token=rude.token)
    await site.act("ban", player=rude.player, seconds=60)
    assert await rude.close_code() == await tablet.close_code() == 1012
    assert ana.state["seats"][1]["player"] is None
    assert await site.refused(CLUB, token=rude.token, name="Ruder") == "banned"
    assert await site.refused(HOME) is None
    [ban] = (await site.ask("rulings"))["bans"]
    assert (ban["name"], ban["ban"]["address_until"]) == ("Rude", None)
    await site.clock.skip(61)
    assert await site.refused(token=rude.token) is None


async def test_a_ban_is_carried_out_although_the_store_fails_for_a_while(site, monkeypatch):
    rude, bans = await site.guest(), site.far.hub.services.operator.bans

    async def fail(_):
        raise Unavailable("away")

    with monkeypatch.context() as outage:
        outage.setattr(bans, "of_many", fail)
        await site.act("ban", player=rude.player)
        await site.clock.advance(20)
        await rude.ok("ping")
    await site.clock.advance(2.1)
    await rude.socket.wait_closed()


async def test_a_removal_spares_the_next_room_and_a_daily(site, redis_url):
    await open_short_daily(redis_url, target=1)
    rude, other = await site.guest(), await site.guest()
    await rude.ok("daily")
    await rude.ok("report", player=other.player)
    assert (await site.ask("reports"))["reports"][0]["place"] is None
    await site.act("remove", player=rude.player)
    await rude.ok("daily")
    await rude.ok("create")
    await rude.ok("rename", name="Sorry")
    await site.clock.advance(2.1)
    await rude.ok("say", text="Still here")


async def test_a_ban_by_address_stops_only_newer_guests_and_always_expires(site):
    neighbour = await site.guest(HOME)
    await site.clock.advance(1)
    rude = await site.guest(HOME)
    await site.clock.advance(1)
    again, elsewhere = await site.guest(HOME), await site.guest(CLUB)
    await site.act("ban", player=rude.player, address=True)
    assert await again.close_code() == 1012
    await neighbour.ok("ping")
    await elsewhere.ok("ping")
    tokens = None, again.token, elsewhere.token, neighbour.token
    assert [await site.refused(HOME, token=token) for token in tokens] == [*["banned"] * 3, None]
    assert HOME not in repr(site.console.frames) and await site.refused(CLUB) is None
    await site.clock.skip(7 * DAY + 1)
    assert [await site.refused(HOME, token=token) for token in (None, rude.token)] == [
        None,
        "banned",
    ]


async def test_an_unban_lifts_the_address_too_and_shared_addresses_cannot_be_banned(site):
    rude, unforwarded = await site.guest(HOME), await site.guest()
    await site.act("ban", player=rude.player, seconds=365 * 86400, address=True)
    [ban] = (await site.ask("rulings"))["bans"]
    assert ban["ban"]["until"] - ban["ban"]["address_until"] == 335 * 86400_000
    await site.act("unban", player=rude.player)
    assert await site.refused(HOME) is await site.refused(HOME, token=rude.token) is None
    assert await site.cannot("ban", player=unforwarded.player, address=True) == "no_address"
    assert await site.refused(token=unforwarded.token) is None
    log = (await site.ask("rulings"))["log"]
    assert [(line["by"], line["act"]) for line in log] == [
        ("console", "unban"),
        ("console", "ban"),
        ("console", "enter"),
        ("command", "link"),
    ]


async def test_a_closed_room_is_empty_for_good_and_its_game_counts_for_nobody(site):
    ana, ben, sam = await site.guest(), await site.guest(hub=site.near), await site.guest()
    room = await seat_table([ana, ben], bots="expert", target=5000, visibility="public")
    await sam.ok("watch", room=room)
    assert ana.state["ranked"]
    await ben.ok("leave")
    await site.act("close", room=f"https://belote.example/#room={room.lower()}")
    for wire in ana, sam:
        assert (await wire.frame("left"))["reason"] == "shut"
        for request in "join", "watch", "peek":
            assert await wire.error(request, room=room) == "unknown_room"
    assert (await ana.ok("list"))["rooms"] == (await ana.ok("tables"))["tables"] == []
    assert await site.cannot("close", room="AAAAAA") == "unknown_room"
    await site.clock.skip(2 * DAY)
    await site.clock.advance(5)
    for wire in ana, ben:
        assert (await (await site.guest(token=wire.token)).ok("profile"))["played"] == 0


async def test_a_contest_goes_on_after_a_table_is_closed_and_an_entrant_removed(site):
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(2)
    await club.draw()
    [table] = (await club.state())["tables"]
    await site.act("remove", player=table["seats"][0])
    await site.act("close", room=table["room"])
    state = await club.state()
    assert (state["tables"][0]["over"], state["tables"][0]["totals"]) == (True, [0, 0])
    assert [row.get("why") for row in state["standings"]].count("organiser") == 1


async def test_nobody_comes_back_into_a_contest_that_they_were_removed_from(site):
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(2)
    helper, onlooker = await club.helper(), await site.guest(rules=2)
    [table] = await club.draw()
    await club.seat(table, [1, 2, 3])
    await club.ok(club.boss, "contest_substitute", round=1, table=1, seat=0, player=helper.player)
    await site.clock.advance(1)
    await helper.ok("join", room=table["room"])
    await onlooker.ok("watch", room=table["room"])
    for wire, request in (helper, "join"), (onlooker, "watch"):
        await site.act("remove", player=wire.player)
        await site.clock.advance(3)
        assert (await wire.ask(request, room=table["room"]))["type"] == "error"
    assert await helper.error("contest_enter", contest=club.code) == "not_allowed"
    assert await helper.error("say", contest=club.code, text="Hello") == "not_allowed"


async def test_an_organiser_is_held_to_the_words_a_mute_and_a_removal(site):
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(2)
    boss, post = club.boss, partial(club.boss.error, "contest_notice", contest=club.code)
    await club.ok(boss, "contest_notice", text="Rude")
    await site.act("words", add=["zut"])
    assert await post(text="zut\u3164alors") == "forbidden_word"
    await site.act("mute", player=boss.player)
    assert await post(text="Ruder") == "muted"
    await site.act("unmute", player=boss.player)
    await site.act("remove", player=boss.player)
    assert await post(text="Ruder") == "not_host"
    entrant = next(iter(club.people.values()))
    assert not (await club.state(entrant)).get("notice")


async def test_a_closed_contest_loses_its_words_and_nobody_plays_in_it_again(site):
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(2)
    await club.ok(club.boss, "contest_notice", text="Rude")
    [table] = await club.draw()
    [player, *_] = await club.seat(table)
    await site.act("close", room=f"https://belote.example/#contest={club.code}")
    assert (await player.frame("left"))["reason"] == "shut"
    state = await club.state()
    assert (state["name"], state["organisers"], state.get("notice") or "") == (club.code, [], "")
    assert all(row["withdrawn"] for row in state["standings"]) and state["tables"][0]["over"]
    for wire in player, await site.guest(rules=2):
        assert (await wire.ask("contest_enter", contest=club.code))["type"] == "error"
        assert await wire.error("say", contest=club.code, text="Hello") == "not_allowed"


async def test_a_muted_player_cannot_speak_through_their_name(site):
    rude = await site.guest(name="Rude")
    await site.act("mute", player=rude.player)
    assert await rude.error("rename", name="Ana is a fool") == "muted"
    assert (await rude.ok("hello", name="Ana is a fool"))["name"] == "Rude"


async def test_a_struck_game_leaves_the_boards_and_ratings_as_they_were(site):
    four = [await site.guest() for _ in range(4)]
    ids, game, now = [wire.player for wire in four], played_game(target=1), site.services.now()

    async def boards():
        found = [await four[0].ok("board", board=board) for board in ("wins", "week", "rating")]
        return [{row["player"]: row["score"] for row in board["top"]} for board in found]

    await site.services.results.close(only := recast(game, ids, now, winner=0, ranked=True))
    before = await boards()
    await site.services.results.close(cheat := recast(game, ids, now, winner=1, ranked=True))
    assert await boards() != before
    for _ in range(2):
        await site.act("strike", game=cheat.match.id)
        await site.services.results.close(cheat)
        assert await boards() == before
    [file] = (await site.ask("find", text=ids[1]))["players"]
    assert {r["game"] for r in file["results"] if r["struck"]} == {cheat.match.id}
    await site.services.results.close(friendly := recast(game, ids, now, winner=1, ranked=False))
    assert await site.cannot("strike", game=friendly.match.id) == "not_allowed"
    await site.act("strike", game=only.match.id)
    assert await boards() == [{}, {}, {}]


async def test_a_daily_is_struck_by_its_player_and_day(site, redis_url):
    await open_short_daily(redis_url, target=1)
    cheat = await site.guest()
    day = (await cheat.ok("daily"))["day"]
    await cheat.frame("snapshot")
    assert await site.cannot("strike", player=cheat.player, day=day) == "unknown_game"
    await cheat.play()
    assert (await cheat.ok("board", board="daily"))["size"] == 1
    await site.act("strike", player=cheat.player, day=day)
    await site.services.results.close(
        (await site.services.results.find(cheat.state["game"])).result
    )
    assert (await cheat.ok("board", board="daily"))["size"] == 0
    assert (await cheat.ok("day"))["rank"] is None


async def test_a_notice_reaches_those_who_are_there_or_come_until_it_ends(site):
    ana, program = await site.guest(updates=True), await site.guest()
    await site.act("notice", text=" Back at\nten ", seconds=10)
    ben = await site.guest(updates=True)
    await site.clock.advance(11)
    for wire in ana, ben:
        assert [f["text"] for f in wire.frames if f["type"] == "notice"] == ["Back at ten", ""]
    assert [frame["type"] for frame in program.frames] == ["ok"]


async def test_maintenance_lets_games_and_a_round_finish_and_starts_nothing(site):
    ana, host, queued, ben = [await site.guest(updates=True, rules=2) for _ in range(4)]
    await seat_table([ana], target=1)
    await host.ok("create")
    club = await Concours(lambda **fields: site.guest(rules=2, **fields)).open(2, rounds=2)
    await club.ok(club.boss, "contest_configure", **{"break": 30})
    [table] = await club.draw()
    await queued.ok("quick")
    await site.act("maintenance", on=True)
    assert (await ana.frame("notice"))["maintenance"]

    for request in "create", "solo", "quick", "daily":
        assert await ben.error(request) == "maintenance"
    assert await ben.error("learn", lesson="belote") == await host.error("start") == "maintenance"
    assert await ben.error("contest_create", name="Late") == "maintenance"
    await ana.play()
    assert await ana.error("rematch", game=ana.state["game"]) == "maintenance"
    await club.play(await club.seat(table))
    await site.clock.advance(35)
    assert ((await club.state())["phase"], queued.state["phase"]) == ("between", "waiting")
    assert await club.boss.error("contest_round", contest=club.code, round=2) == "maintenance"
    reader, writer = await asyncio.open_connection("127.0.0.1", site.far.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: hub\r\n\r\n")
    assert int((await reader.readline()).split()[1]) == HTTPStatus.OK
    writer.close()

    await site.act("maintenance", on=False)
    assert queued.state["phase"] == "playing"
    await ben.ok("solo")


async def test_forbidden_words_hold_for_names_old_and_new_and_for_chat(site):
    ana, rude = await site.guest(name="Ana"), await site.guest(name="Gros Zut")
    away = await site.guest(name="Zut alors")
    await away.close()
    await seat_table([ana, rude], start=False)
    await site.act("words", add=["zut"])
    await site.clock.advance(2.1)
    assert ana.state["seats"][1]["name"].startswith("Guest ")
    for fields in {"name": "Z.U.T"}, {"token": away.token}, {"token": ana.token, "name": "zût"}:
        assert (await site.guest(**fields)).greeting["name"].startswith("Guest ")
    assert await ana.error("rename", name="ZUT") == "forbidden_word"
    assert await ana.error("say", text="Oh, z u t!") == "forbidden_word"
    await ana.ok("say", text="Zutano plays well")
    await site.act("words", remove=["ZUT"])
    await ana.ok("say", text="Zut")
