import asyncio

from belote_hub.rules import DECK, shuffle
from belote_hub.server.table import playing
from belote_hub.server.timings import Timings
from support.waiting import eventually
from support.wire import make_moves, seat_table, whose_turn

ONLY_THE_SCORE_WAITS = Timings(bot_pause=0, trick_pause=0, thrown_in_pause=0)


def pass_always(legal):
    return legal[0]


async def test_a_move_is_checked_in_the_documented_order(hub, connect):
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players)
    mover = await whose_turn(players)
    other = next(player for player in players if player is not mover)
    number, seq = mover.my_turn["number"], mover.state["seq"]
    spectator = await connect(hub)

    assert await spectator.error("move", turn=99, move="??") == "not_seated"
    await spectator.ok("watch", room=room)
    assert await spectator.error("move", turn=number, move="pass") == "not_seated"
    assert await other.error("move", turn=number + 1, move="??") == "stale_turn"
    assert await other.error("move", turn=number, move="??") == "not_your_turn"
    assert (await mover.ask("move", turn=number, move="??"))["rule"] == "unknown_move"
    refused = await mover.ask("move", id=7, turn=number, move=mover.state["hand"][0])
    assert (refused["id"], refused["code"], refused["rule"]) == (7, "illegal_move", "bid_first")

    await mover.ok("join", room=room)
    assert mover.state["seq"] == seq
    await mover.ok("move", turn=number, move=" Pass ")


async def test_forbidden_names_the_rule_that_the_move_would_break(hub, connect):
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players, target=5000)
    while not (mover := await whose_turn(players)).my_turn["forbidden"]:
        await make_moves(players, 1)
    turn = mover.my_turn
    assert sorted([*turn["legal"], *turn["forbidden"]]) == sorted(mover.state["hand"])
    for card, rule in turn["forbidden"].items():
        assert (await mover.ask("move", turn=turn["number"], move=card))["rule"] == rule
    absent = next(card for card in DECK if card not in mover.state["hand"])
    assert (await mover.ask("move", turn=turn["number"], move=absent))["rule"] == "not_in_hand"


async def test_a_double_click_plays_one_card_and_ok_comes_before_its_events(hub, connect):
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players)
    await make_moves(players, 1)
    mover = await whose_turn(players)
    click = {"turn": mover.my_turn["number"], "move": mover.my_turn["legal"][0].lower()}
    earlier = len(mover.frames)
    _, second = await asyncio.gather(mover.ask("move", **click), mover.ask("move", **click))
    assert [frame["type"] for frame in mover.frames[earlier:]] == ["ok", "events", "error"]
    assert second["code"] == "stale_turn"
    assert len(mover.state["hand"]) == 7


async def test_a_round_one_pass_is_not_taken_for_round_two(hub, connect):
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players)
    first = await whose_turn(players)
    number = first.my_turn["number"]
    for _ in range(4):
        await (await whose_turn(players)).move(pass_always)
    await first.until(lambda: first.my_turn)
    assert await first.error("move", turn=number, move="pass") == "stale_turn"
    assert len(first.state["deal"]["bids"]) == 4


async def test_thrown_in_deals_never_wait_and_a_game_of_them_is_abandoned(
    start_hub, store_url, connect, monkeypatch
):
    monkeypatch.setattr(playing, "MAX_DEALS", 3)
    hub = await start_hub(store_url, pace=1, timings=ONLY_THE_SCORE_WAITS)
    players = [await connect(hub) for _ in range(4)]
    await seat_table(players)
    await asyncio.gather(*(player.play(pass_always) for player in players))
    scores = [(score["outcome"], score["awaiting"]) for score in players[0].events("score")]
    assert scores == [("passed", [])] * 3
    assert players[0].events("game_over")[0]["winner"] is None
    dealers = [deal["dealer"] for deal in players[0].events("deal")]
    assert dealers == [(dealers[0] + n) % 4 for n in range(3)]


async def play_one_deal(players):
    await asyncio.gather(*(player.play(stop=lambda state: state["awaiting"]) for player in players))
    return players[0].state["deal"]["number"]


async def test_the_next_deal_waits_for_every_present_player(start_hub, store_url, connect):
    hub = await start_hub(store_url, pace=1, timings=ONLY_THE_SCORE_WAITS)
    players = [await connect(hub) for _ in range(3)]
    room = await seat_table(players, target=5000)
    number = await play_one_deal(players)
    assert players[0].state["awaiting"] == [0, 1, 2]

    await players[0].ok("ready", deal=number)
    await players[1].ok("ready", deal=number - 1)
    await players[2].close()
    await players[0].until(lambda: not players[0].state["seats"][2]["online"])
    await players[0].ok("join", room=room)
    assert (players[0].state["awaiting"], players[0].state["turn"]) == ([1, 2], None)

    await players[1].ok("ready", deal=number)
    await players[0].until(lambda: players[0].state["deal"]["number"] == number + 1)


async def test_among_people_the_next_deal_comes_after_a_pause(
    clock, start_hub, sqlite_url, connect
):
    hub = await start_hub(sqlite_url, pace=1, timings=ONLY_THE_SCORE_WAITS)
    players = [await connect(hub) for _ in range(2)]
    await seat_table(players, target=5000)
    number = await play_one_deal(players)

    await clock.advance(14)
    assert (players[0].state["deal"]["number"], players[0].state["awaiting"]) == (number, [0, 1])
    await clock.advance(1)
    await players[0].until(lambda: players[0].state["deal"]["number"] == number + 1)


async def test_decks_differ_between_rooms_and_follow_from_the_revealed_secret(hub, connect):
    players = [await connect(hub) for _ in range(2)]
    rooms = await asyncio.gather(*(seat_table([player], target=1) for player in players))
    await asyncio.gather(*(player.play() for player in players))
    decks = []
    for player, room in zip(players, rooms, strict=True):
        secret = await player.until(lambda player=player: player.state["fairness"]["secret"])
        decks.append((await player.ok("record", room=room))["record"]["deals"][0]["deck"])
        assert decks[-1] == " ".join(
            shuffle.shuffled_deck(shuffle.game_seed(secret, [None] * 4), 0)
        )
    assert decks[0] != decks[1]


async def test_a_table_with_nobody_present_stops_playing(clock, start_hub, store_url, connect):
    hub = await start_hub(store_url, pace=1)
    player, spectator = await connect(hub), await connect(hub)
    room = await seat_table([player], target=5000)
    await spectator.ok("watch", room=room)
    await player.ok("stand_in", seat=0)
    await clock.advance(3)
    await spectator.until(lambda: spectator.events("bid"))
    await player.close()
    await clock.advance(1)
    await spectator.until(lambda: not spectator.state["seats"][0]["online"])

    seq = spectator.state["seq"]
    await clock.advance(20)
    assert spectator.state["seq"] == seq
    await spectator.close()
    await clock.advance(1)
    await eventually(lambda: len(hub.hub.rooms) == 0)
