"""Who may write in a chat, who sees each line, and how long it stays."""

import json

import pytest

from belote_hub.server.community.chats import ChatLine
from belote_hub.server.hub.social import conversations
from belote_hub.server.timings import DAY
from support.community import contents
from support.contests import Concours
from support.social import said
from support.wire import seat_table


async def follow(*wires, **fields):
    for wire in wires:
        await wire.ok("chat", **fields)


async def watcher(company, room, **fields):
    wire = await company.guest(**fields)
    await wire.ok("watch", room=room)
    await follow(wire)
    return wire


async def test_the_last_hundred_lines_reach_every_hub_and_outlast_them(
    clock, start_hub, redis_url, connect
):
    hubs = [await start_hub(redis_url) for _ in range(2)]
    ana, ben = await connect(hubs[0], name="Ana"), await connect(hubs[1], codec="msgpack")
    room = await seat_table([ana, ben], start=False)
    await follow(ana, ben)
    texts = [f"line {number}" for number in range(104)]
    for number, text in enumerate(texts):
        await (ana, ben)[number % 2].ok("say", text=text)
        if number % 16 == 15:
            await clock.advance(20)
    for wire in ana, ben:
        await wire.until(lambda wire=wire: said(wire) == texts)
    assert ana.state["seq"] == 2

    for hub in hubs:
        await hub.stop()
    again = await connect(await start_hub(redis_url), token=ana.token)
    await again.ok("join", room=room)
    await follow(again)
    assert said(again) == texts[4:]


async def test_a_line_whose_ring_is_lost_still_comes(
    clock, start_hub, redis_url, connect, monkeypatch
):
    async def lose(*_):
        pass

    monkeypatch.setattr(conversations, "ring_other_hubs", lose)
    ana, ben = [await connect(await start_hub(redis_url)) for _ in range(2)]
    await seat_table([ana, ben], start=False)
    await follow(ben)
    await ana.ok("say", text="Anybody?")
    await clock.rest()
    assert said(ben) == []
    await clock.advance(13)
    assert said(ben) == ["Anybody?"]


async def test_spectators_are_unseen_by_every_connection_of_a_seat_until_the_game_ends(company):
    ana, ben, cleo = await company.table(3, start=False)
    sam, tom = [await watcher(company, ana.room) for _ in range(2)]
    await follow(ana, ben)
    await sam.ok("say", text="before")
    await company.ok(ana, "start", bots="expert")
    await cleo.ok("leave")
    seats = [ana, ben, *[await watcher(company, ana.room, token=p.token) for p in (ana, cleo)]]

    await sam.ok("say", text="North holds the jack")
    await company.ok(seats[2], "say", text="from my tablet")
    await company.ok(ben, "report", player=sam.player)
    await company.clock.advance(3)
    await follow(*seats)
    assert said(tom) == ["before", "North holds the jack", "from my tablet"]
    assert [frame["aside"] for frame in tom.frames if frame["type"] == "line"][1:] == [True, False]
    for wire in seats:
        assert said(wire) == ["before", "from my tablet"]
        assert "the jack" not in json.dumps(wire.frames)
    [report] = await company.hub.hub.services.community.reports.latest(5)
    assert [line.text for line in report.lines] == ["before", "from my tablet"]

    await company.finish([ana, ben])
    await company.clock.advance(3)
    assert all(said(wire) == said(tom) for wire in seats)


async def test_a_hub_that_missed_the_start_shows_a_player_no_aside(
    clock, start_hub, redis_url, connect, monkeypatch
):
    near, far = [await start_hub(redis_url) for _ in range(2)]
    ana, sam, ben = await connect(near), await connect(near), await connect(far)
    room = await seat_table([ana, ben], start=False)
    await sam.ok("watch", room=room)
    await follow(ben)
    await clock.rest()
    [lagging] = far.hub.rooms
    monkeypatch.setattr(lagging.log, "on_entry", lambda entry: None)
    monkeypatch.setattr(lagging.log, "on_note", lambda note: None)
    await ana.ok("start", bots="basic")
    await sam.ok("say", text="aside")
    await ana.ok("say", text="open")
    await ben.until(lambda: "open" in said(ben))
    assert "aside" not in [frame.get("text") for frame in ben.frames]


async def test_a_spectator_who_takes_a_seat_sees_the_asides_no_more(company):
    ana, _ = await company.table(2, target=5000)
    sam, tom = [await watcher(company, ana.room) for _ in range(2)]
    await company.ok(tom, "say", text="aside")
    await company.ok(sam, "knock", room=ana.room, seat=2)
    assert await sam.error("chat") == await sam.error("say", text="Let me in") == "not_seated"
    await company.ok(ana, "admit", player=sam.player)
    await sam.ok("join", room=ana.room)
    await company.ok(tom, "say", text="another")
    await company.clock.advance(3)
    assert said(sam) == []


async def test_spectators_push_out_none_of_the_players_lines(company):
    ana, _ = await company.table(2, target=5000)
    await ana.ok("say", text="mine")
    for _ in range(11):
        sam = await watcher(company, ana.room)
        for number in range(10):
            await sam.ok("say", text=str(number))
    await follow(ana, sam)
    assert (said(ana), len(said(sam))) == (["mine"], 100)


async def test_a_room_that_was_ever_public_has_only_phrases_until_its_game_is_over(company):
    ana, ben = await company.table(2, start=False)
    await follow(ana)
    await company.ok(ana, "say", text="My address is…")
    for visibility in "public", "private":
        await company.ok(ana, "configure", settings={"visibility": visibility})
        assert await ana.error("say", text="Hello") == "not_allowed"
    assert {"chat", "chat_after_game"} & set(ana.state["allows"]) == {"chat_after_game"}
    stranger = await watcher(company, ana.room)
    await company.ok(ana, "start", bots="expert")
    assert await ben.error("say", text="Play spades") == "not_allowed"
    assert await stranger.error("say", text="Boo") == "not_allowed"
    await ben.ok("react", phrase="hello")
    await company.finish([ana, ben])
    await company.ok(ben, "say", text="Well played")
    await company.clock.advance(3)
    assert said(stranger) == said(ana) == ["Well played"]


@pytest.mark.parametrize(("request_", "fields"), [("daily", {}), ("learn", {"lesson": "belote"})])
async def test_a_table_for_one_has_no_chat(company, request_, fields):
    ana = await company.guest()
    assert await ana.error("say", text="Hello") == "not_seated"
    await company.ok(ana, request_, **fields)
    assert await ana.error("say", text="Hello") == "not_allowed"


async def test_a_line_is_cleaned_limited_and_written_once(company):
    [ana] = await company.table(1, start=False)
    await follow(ana)
    for _ in range(2):
        await ana.ok("say", text=" a\x1b[2J\nb\u202e <b>👨‍👩‍👧 ", key="once")
    await ana.ok("say", text="é" * 280)
    for text in "é" * 281, " \u200b\n":
        assert await ana.error("say", text=text) == "bad_message"
    for number in range(7):
        await ana.ok("say", text=str(number))
    assert await ana.error("say", text="more") == "rate_limited"
    await company.clock.advance(2.1)
    await company.ok(ana, "say", text="more")
    assert said(ana) == ["a[2J b <b>👨‍👩‍👧", "é" * 280, *"0123456", "more"]


async def test_a_muted_player_is_unheard_on_every_device_and_not_told(company):
    ana, ben, cleo = await company.table(3, start=False)
    await follow(ana, ben, cleo)
    await company.ok(ben, "say", text="one")
    phone = await watcher(company, ana.room, token=ana.token)
    await company.ok(phone, "mute", player=ben.player.upper())
    assert said(phone) == []
    await company.clock.advance(2.1)
    tablet = await watcher(company, ana.room, token=ana.token)
    await ben.ok("say", text="two")
    await company.ok(ben, "react", phrase="wow")
    assert said(ben) == said(cleo) == ["one", "two"] and cleo.events("reaction")
    assert not any(said(wire) or wire.events("reaction") for wire in (ana, phone, tablet))
    await company.ok(ana, "mute", player=ben.player, on=False)
    assert said(ana) == ["one", "two"]


async def test_lines_follow_their_writers_name_and_go_with_the_profile(
    clock, start_hub, redis_url, connect
):
    hubs = [await start_hub(redis_url) for _ in range(2)]
    ana, ben = await connect(hubs[0], name="Ana"), await connect(hubs[1], name="Ben")
    await seat_table([ana, ben], start=False)
    await follow(ana)
    await ben.ok("say", text="regrettable")
    await ana.ok("say", text="kept")
    await ben.ok("rename", name="Benoît")
    await clock.advance(3)
    assert [line["name"] for line in (await ana.frame("chat"))["lines"]] == ["Benoît", "Ana"]
    await ben.ok("create")
    await ben.ok("say", text="regrettable too")
    await ben.ok("befriend", player=ana.player)
    await ben.ok("delete_profile")
    await clock.advance(3)
    assert said(ana) == ["kept"]
    stored = await contents(hubs[0].hub.services.store)
    assert "kept" in repr(stored) and "regrettable" not in repr(stored)
    assert not {f"chats:{ben.player}", f"circle:{ben.player}"} & set(stored)


async def test_a_deletion_finds_an_old_line_in_a_chat_that_others_kept_alive(company):
    chats, store = (services := company.hub.hub.services).community.chats, services.store

    async def write(player):
        line = ChatLine(str(services.now()) + player, player, services.now(), f"by {player}")
        await chats.add("room:K7MQ2X", line, None, 7 * DAY)

    await write("ben")
    for _ in range(3):
        await company.clock.skip(6 * DAY)
        await write("ana")
    await company.clock.skip(6 * DAY)
    await chats.erase("ben")
    assert "by ben" not in repr(await contents(store)) and await chats.lines("room:K7MQ2X")
    await company.clock.skip(2 * DAY)
    assert await chats.lines("room:K7MQ2X") == ()


async def test_a_contest_has_one_chat_which_closes_to_onlookers_with_its_entries(company):
    club = await Concours(lambda **fields: company.guest(rules=2, **fields)).open(2)
    onlooker = await company.guest(rules=2)
    await follow(club.boss, onlooker, contest=club.code.lower())
    await onlooker.ok("say", contest=club.code, text="Who needs a partner?")
    await club.ok(club.boss, "contest_configure", closed=True)
    assert await onlooker.error("say", contest=club.code, text="Hey") == "not_allowed"
    await company.ok(club.boss, "say", contest=club.code, text="Too late")
    assert said(onlooker) == said(club.boss) == ["Who needs a partner?", "Too late"]
    assert await onlooker.error("chat", contest="AAAAAA") == "unknown_contest"


async def test_a_hub_lets_go_of_chats_and_friends_that_nobody_follows(company):
    hub, (ana, ben) = company.hub.hub, await company.table(2, start=False)
    await follow(ana, ben)
    await ana.ok("people")
    await ben.ok("leave")
    await company.ok(ana, "say", text="Gone already?")
    assert said(ben) == [] and (len(hub.conversations), len(hub.friends)) == (1, 1)
    await company.drop(ana)
    await company.clock.advance(6)
    assert (len(hub.conversations), len(hub.friends)) == (0, 0)
