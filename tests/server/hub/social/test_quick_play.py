"""Quick play for two friends, for people who keep apart, and for those who would wait."""

import pytest

from belote_hub.server.community.circles import Circles
from support.social import befriend, people


async def queued(company, count):
    wires = [await company.guest() for _ in range(count)]
    for wire in wires:
        await company.ok(wire, "quick")
    return wires


async def friends(company):
    ana, ben = await company.guest(name="Ana"), await company.guest(name="Ben")
    await befriend(ana, ben)
    await company.ok(ana, "invite", player=ben.player, quick={})
    return ana, ben


async def queue_together(company):
    ana, ben = await friends(company)
    for _ in range(2):
        await company.ok(ben, "quick", partner=ana.player)
    [answer] = people(ana)["invitations"]
    await company.ok(ana, "join", room=answer["room"], returning=True)
    assert (ana.room, (ana.state["seat"] + 2) % 4) == (ben.room, ben.state["seat"])
    assert people(ben)["invitations"] == []
    return ana, ben


@pytest.mark.parametrize("waiting", [0, 1, 2])
async def test_two_friends_are_partners_against_whoever_is_waiting(company, waiting):
    strangers = await queued(company, waiting)
    ana, _ = await queue_together(company)
    strangers += await queued(company, 2 - waiting)
    assert {(wire.room, wire.state["phase"]) for wire in strangers} == {(ana.room, "playing")}
    assert {wire.state["seat"] % 2 for wire in strangers} == {1 - ana.state["seat"] % 2}


async def test_two_pairs_meet_and_a_table_of_three_still_gets_its_fourth(company):
    three = await queued(company, 3)
    (ana, _), [fourth] = await queue_together(company), await queued(company, 1)
    cleo, _ = await queue_together(company)
    assert fourth.room == three[0].room != ana.room == cleo.room


async def test_nobody_is_seated_as_a_partner_unless_they_are_waiting_for_that_game(company):
    ana, ben = await friends(company)
    assert await ana.error("quick", partner=ben.player) == "too_late"
    assert await ben.error("quick", partner=ana.player, options={"target": 500}) == "too_late"
    await ana.ok("invite", player=ben.player, on=False)
    assert await ben.error("quick", partner=ana.player) == "too_late"
    await ana.ok("invite", player=ben.player, quick={})
    await company.drop(ana)
    await company.clock.advance(6)
    assert await ben.error("quick", partner=ana.player) == "too_late"


@pytest.mark.parametrize("blocker_first", [True, False])
async def test_a_blocked_player_is_matched_elsewhere_and_both_tables_fill(company, blocker_first):
    ana, troll = await company.guest(), await company.guest()
    await ana.ok("block", player=troll.player)
    for wire in (ana, troll) if blocker_first else (troll, ana):
        await company.ok(wire, "quick")
    assert ana.room != troll.room
    for request in "join", "reserve":
        assert await troll.error(request, room=ana.room) == "room_full"
        assert await ana.error(request, room=troll.room) == "room_full"
    await queued(company, 6)
    assert ana.state["phase"] == troll.state["phase"] == "playing"


async def test_a_block_holds_when_another_hub_seats_its_player_at_the_same_moment(
    clock, start_hub, redis_url, connect, monkeypatch
):
    near, far = [await start_hub(redis_url) for _ in range(2)]
    first, troll, ana = await connect(near), await connect(near), await connect(far)
    await ana.ok("block", player=troll.player)
    await first.ok("quick")
    any_blocks = Circles.any_blocks

    async def after_ana_has_sat(*arguments):
        monkeypatch.setattr(Circles, "any_blocks", any_blocks)
        await ana.ok("quick")
        return await any_blocks(*arguments)

    monkeypatch.setattr(Circles, "any_blocks", after_ana_has_sat)
    await troll.ok("quick")
    assert first.room == ana.room != troll.room


async def test_a_host_keeps_a_blocked_player_from_a_public_table_only(company):
    [ana], troll = await company.table(1, start=False, visibility="public"), await company.guest()
    await ana.ok("block", player=troll.player)
    assert await troll.error("join", room=ana.room) == "room_full"
    await ana.ok("configure", settings={"visibility": "private"})
    await troll.ok("join", room=ana.room)


async def test_the_long_wait_holds_only_while_all_who_sit_want_it(company):
    clock, [ana] = company.clock, await queued(company, 1)
    await ana.ok("wait")
    await clock.advance(100)
    await ana.ok("wait")
    await clock.advance(100)
    [ben] = await queued(company, 1)
    assert (ben.room, ben.state["patient"]) == (ana.room, [0])
    await clock.advance(7)
    await company.ok(ben, "wait")
    await clock.advance(100)
    [cleo] = await queued(company, 1)
    await clock.advance(7)
    await company.ok(ana, "wait")
    assert cleo.state["phase"] == "waiting"
    await clock.advance(1.5)
    assert (cleo.room, cleo.state["phase"], cleo.state["patient"]) == (ana.room, "playing", [])
    assert await ana.error("wait") == "too_late"


async def test_a_wait_ends_by_itself_or_when_it_is_taken_back(company):
    [ana] = await queued(company, 1)
    await ana.ok("wait")
    await company.clock.advance(119)
    assert ana.state["phase"] == "waiting"
    await company.clock.advance(2)
    [ben] = await queued(company, 1)
    await ben.ok("wait")
    await company.ok(ben, "wait", on=False)
    assert ana.room != ben.room and ana.state["phase"] == ben.state["phase"] == "playing"


async def test_one_player_can_neither_stall_nor_hurry_the_others(company):
    ana, ben = await queued(company, 2)
    for _ in range(3):
        await ana.ok("wait")
        await company.ok(ana, "wait", on=False)
        assert ben.state["phase"] == "waiting"
        await company.clock.advance(2.8)
    assert ben.state["phase"] == "playing"


async def test_nobody_is_sent_to_a_table_whose_patient_player_went_away(company):
    [ana] = await queued(company, 1)
    await ana.ok("wait")
    await company.drop(ana)
    await company.clock.advance(10)
    [ben] = await queued(company, 1)
    assert ben.room != ana.room and ben.state["phase"] == "waiting"
