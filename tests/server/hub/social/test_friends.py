"""Friends, invitations and blocks, on two hubs."""

import pytest

from belote_hub.server.community import circles
from belote_hub.server.hub.social import friends
from belote_hub.server.timings import DAY
from support.community import played_game, recast
from support.social import befriend, names, online, people


@pytest.fixture
async def hubs(clock, start_hub, redis_url):
    return [await start_hub(redis_url) for _ in range(2)]


@pytest.fixture
async def pair(hubs, connect):
    return await connect(hubs[0], name="Ana"), await connect(hubs[1], name="Ben")


async def test_only_two_who_both_agree_see_each_other_online_and_invite(clock, pair):
    ana, ben = pair
    await ben.ok("people")
    await ana.ok("create")
    await ana.ok("people")
    await ana.ok("befriend", player=ben.player)
    await clock.rest()
    assert (names(ana, "asked"), names(ben, "asking")) == (["Ben"], ["Ana"])
    assert names(ana, "friends") == names(ben, "friends") == []
    assert await ana.error("invite", player=ben.player) == "not_allowed"

    await ben.ok("befriend", player=ana.player)
    await clock.rest()
    assert (online(ana), online(ben), names(ben, "asking")) == (["Ben"], ["Ana"], [])
    await ana.ok("invite", player=ben.player)
    await clock.rest()
    [invitation] = people(ben)["invitations"]
    assert (invitation["name"], invitation["room"]) == ("Ana", ana.room)
    assert people(ana)["inviting"] == [{"player": ben.player, "room": ana.room}]
    await ben.ok("dismiss", player=ana.player)
    await clock.rest()
    assert people(ana)["inviting"] == people(ben)["invitations"] == []

    await ben.ok("befriend", player=ana.player, on=False)
    await ben.ok("befriend", player=ana.player)
    await clock.rest()
    assert (names(ana, "friends"), names(ana, "asking")) == ([], ["Ben"])


async def test_online_lasts_through_a_reload_and_while_any_device_is_there(
    clock, hubs, pair, connect
):
    ana, ben = pair
    await befriend(ana, ben)
    heard = len(ana.frames)
    await ben.close()
    await clock.advance(1)
    devices = [await connect(hub, token=ben.token) for hub in reversed(hubs)]
    for device in devices:
        await device.ok("people")
    await clock.advance(120)
    assert len(ana.frames) == heard
    await devices[1].close()
    await clock.advance(6)
    assert online(ana) == ["Ben"]
    await devices[0].close()
    await clock.advance(6)
    assert (names(ana, "friends"), online(ana)) == (["Ben"], [])


async def test_two_friends_who_are_each_on_both_hubs_set_off_no_echo(
    clock, hubs, pair, connect, monkeypatch
):
    rings, ring = [], friends.ring_other_hubs

    async def ring_a_few_times(runtime, channel):
        rings.append(channel)
        if len(rings) < 20:
            await ring(runtime, channel)

    await befriend(*pair)
    await clock.rest()
    monkeypatch.setattr(friends, "ring_other_hubs", ring_a_few_times)
    for wire, hub in zip(pair, reversed(hubs), strict=True):
        await (await connect(hub, token=wire.token)).ok("people")
    await clock.advance(35)
    assert rings == []


async def test_a_stopped_hubs_players_go_offline(clock, hubs, pair):
    ana, ben = pair
    await befriend(ana, ben)
    await hubs[1].stop()
    await clock.advance(35)
    assert online(ana) == []


async def test_an_invitation_waits_ten_minutes_for_a_friend_who_is_away(clock, hubs, pair, connect):
    ana, ben = pair
    await befriend(ana, ben)
    await ben.close()
    assert await ana.error("invite", player=ben.player) == "not_seated"
    await ana.ok("create")
    await ana.ok("invite", player=ben.player)
    ben = await connect(hubs[0], token=ben.token)
    assert len((await ben.ok("people"))["invitations"]) == 1
    await clock.skip(601)
    ben = await connect(hubs[0], token=ben.token)
    assert (await ben.ok("people"))["invitations"] == []


async def test_a_blocked_player_is_no_friend_and_cannot_ask_or_invite(clock, pair):
    ana, ben = pair
    await befriend(ana, ben)
    await ben.ok("create")
    await ben.ok("invite", player=ana.player)
    await ana.ok("block", player=ben.player)
    await ben.ok("befriend", player=ana.player)
    await clock.rest()
    assert await ben.error("invite", player=ana.player) == "not_allowed"
    assert await ana.error("befriend", player=ben.player) == "not_allowed"
    assert [part for part, held in people(ana).items() if held and part != "type"] == ["blocked"]
    assert (names(ben, "asked"), names(ben, "friends")) == (["Ana"], [])


async def test_lists_follow_a_new_name_and_a_deletion_frees_a_place(
    clock, hubs, pair, connect, monkeypatch
):
    monkeypatch.setattr(circles, "MAX_FRIENDS", 1)
    (ana, ben), cleo = pair, await connect(hubs[0])
    await befriend(ana, ben)
    assert await ana.error("befriend", player=cleo.player) == "list_full"
    await ben.ok("rename", name="Benoît")
    await clock.advance(3)
    assert names(ana, "friends") == ["Benoît"]
    gone = ben.player
    await ben.ok("delete_profile")
    await clock.advance(3)
    assert names(ana, "friends") == []
    await ana.ok("befriend", player=cleo.player)
    for request in "befriend", "block", "figures", "report":
        for player in gone, "room:K7MQ2X":
            assert await ana.error(request, player=player) == "unknown_player"
    assert await ana.error("block", player=ana.player) == "not_allowed"


async def test_a_circle_lives_as_long_as_its_player_comes_back(company):
    ana, ben = await company.guest(), await company.guest()
    await ana.ok("block", player=ben.player)
    for _ in range(2):
        await company.clock.skip(300 * DAY)
        ana, ben = [await company.guest(token=wire.token) for wire in (ana, ben)]
    assert len((await ana.ok("people"))["blocked"]) == 1


async def test_people_played_with_are_listed_and_their_figures_are_public(company):
    ana, ben, cleo = [await company.guest(name=name) for name in ("Ana", "Ben", "Cleo")]
    services, game = company.hub.hub.services, played_game(target=1)
    now = services.now()
    for ago, others in (3, [ben, cleo]), (2, [cleo]), (1, []):
        players = [*(wire.player for wire in (ana, *others)), None, None, None][:4]
        await services.results.close(recast(game, players, now - ago))
    met = (await ana.ok("met"))["players"]
    assert [(p["name"], p["games"], now - p["last"]) for p in met] == [
        ("Cleo", 2, 2),
        ("Ben", 1, 3),
    ]
    figures, own = await ben.ok("figures", player=ana.player), await ana.ok("profile")
    assert figures["played"] == 3 and figures.items() <= own.items()
    assert not {"games", "ratings", "streak", "name_hidden"} & set(figures)


async def test_a_chosen_face_is_told_to_the_table_and_to_whoever_asks(pair):
    ana, ben = pair
    await ben.ok("join", room=(await ana.ok("create"))["room"])
    await ana.until(lambda: ana.state["seats"][1]["online"])
    await ana.ok("choose_face", face=0)
    assert await ben.until(lambda: ben.events("face")) == [
        {"event": "face", "player": ana.player, "face": 0}
    ]
    asked = [ana.player, ben.player, "nobody"]
    assert (await ben.ok("faces", players=asked))["faces"] == {ana.player: 0}
    await ana.ok("choose_face", face=None)
    assert (await ben.ok("faces", players=asked))["faces"] == {}
