import asyncio

import pytest

from belote_hub.server.community.community import Community
from belote_hub.server.community.results import Results
from belote_hub.server.hub.sweeper import BATCH
from belote_hub.server.store.contents import Scores
from belote_hub.server.store.interface import Ranked, Unavailable
from belote_hub.server.table import ranking
from belote_hub.server.timings import DAY, Timings
from support.community import Mortal, contents, expire, recast
from support.waiting import eventually
from support.wire import seat_table


@pytest.fixture(autouse=True)
def short_games_are_ranked(monkeypatch):
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1,))


async def leftovers(hub):
    return [name for name in await contents(hub.store) if name.startswith(("pending", "opening"))]


async def next_look(hub, clock, item):
    return (-(await hub.store.place("pending", item))[1] - clock.now()) / 1000


async def test_a_game_of_four_on_two_hubs_is_rated_once(start, redis_url, connect):
    hubs = [await start(redis_url), await start(redis_url)]
    players = [await connect(hub) for hub in hubs * 2]
    await seat_table(players, target=1)
    await asyncio.gather(*(player.play() for player in players))
    for seat, player in enumerate(players):
        profile, won = await player.ok("profile"), player.state["winner"] == seat % 2
        [summary] = profile["games"]
        assert (profile["played"], profile["won"], summary["won"]) == (1, won, won)
        assert profile["rating"] == 1000 + summary["rating_change"] == profile["ratings"][0][1]
        assert (profile["rating"] > 1000) == won
    assert await leftovers(hubs[0]) == []


async def test_a_game_counts_though_its_hub_died_after_the_last_card_and_nobody_returns(
    start, store_url, connect, clock, monkeypatch
):
    async def die(*_):
        raise Unavailable("the hub is dead")

    dying = await start(store_url)
    players = [await connect(dying) for _ in range(4)]
    with monkeypatch.context() as patch:
        patch.setattr(Results, "close", die)
        await seat_table(players, target=1)
        await asyncio.gather(*(player.play() for player in players))
        await dying.stop()

    hub = await start(store_url, timings=Timings())
    assert await hub.community.results.find(players[0].state["game"]) is None
    await clock.skip(hub.community.first_look)

    async def swept():
        return not await leftovers(hub)

    await eventually(swept)
    winner = await connect(hub, token=players[players[0].state["winner"]].token)
    profile = await winner.ok("profile")
    assert (profile["played"], profile["ranked_wins"], len(profile["ratings"])) == (1, 1, 1)
    await winner.ok("record", room=players[0].room)
    assert (await winner.ok("profile"))["ratings"] == profile["ratings"]


async def test_walking_away_from_a_healthy_hub_is_a_loss_once_the_room_expires(
    start, store_url, connect, clock
):
    hub = await start(store_url, timings=Timings(check=10**9, public_life=60))
    players = [await connect(hub) for _ in range(4)]
    room = await seat_table(players, target=1)
    game = players[0].state["game"]
    for player in players:
        await player.close()
    await clock.advance(hub.community.first_look)
    assert await hub.sweeper.sweep() == 1
    assert await hub.community.results.find(game) is None

    await expire(hub, room, clock)
    await clock.skip(DAY)
    assert await hub.sweeper.sweep() == 1
    assert await leftovers(hub) == []
    for player in players:
        back = await connect(hub, token=player.token)
        profile = await back.ok("profile")
        assert (profile["played"], profile["won"], profile["rating"] < 1000) == (1, 0, True)
    shown = await back.ok("game", game=game)
    summary = shown["summary"]
    assert (shown["record"]["deals"], shown["record"]["fairness"]["secret"]) == ([], None)
    assert (summary["abandoned"], summary["winner"], summary["won"]) == (True, None, False)
    await back.ok("review", game=game)
    assert (await back.frame("review"))["decisions"] == 0


@pytest.mark.parametrize(("visibility", "life"), [("private", 7 * DAY), ("public", DAY)])
async def test_an_idle_game_is_looked_at_ever_less_but_within_its_rooms_life(
    one_hub, connect, clock, visibility, life
):
    players = [await connect(one_hub) for _ in range(4)]
    await seat_table(players, target=1, visibility=visibility, clock=0)
    for player in players:
        await player.close()
    game = players[0].state["game"]
    waits = [await next_look(one_hub, clock, game)]
    while sum(waits) < life:
        await clock.skip(waits[-1])
        assert await one_hub.sweeper.sweep() == 1
        waits.append(await next_look(one_hub, clock, game))
    assert waits == sorted(waits)
    assert (waits[0], waits[-1]) == (600, life / 3)


async def test_a_sweep_of_a_long_queue_takes_one_batch_of_what_is_due(hub, clock):
    due = [Ranked(f"{n:020x}", -clock.now()) for n in range(BATCH + 5)]
    later = [Ranked(f"f{n:019x}", -clock.now() - 10**7) for n in range(2000)]
    await hub.store.load([Scores("pending", due + later, None)])
    assert [await hub.sweeper.sweep() for _ in range(3)] == [BATCH, 5, 0]
    assert await hub.store.size("pending") == len(later)


async def test_work_that_this_hub_cannot_read_is_put_off_and_blocks_nothing(one_hub, clock):
    game = "a" * 20
    await one_hub.store.put(f"result:{game}", b"\x1ffuture")
    await one_hub.community.pending.plan(game, 0)
    assert [await one_hub.sweeper.sweep() for _ in range(2)] == [1, 0]
    assert await next_look(one_hub, clock, game) > 0
    assert await one_hub.store.get(f"result:{game}") == b"\x1ffuture"


@pytest.mark.parametrize("calls", [1, 4, 5, 8, 110])
async def test_another_hub_finishes_a_deletion_or_leaves_the_profile_whole(
    one_hub, clock, game, calls
):
    guest, token = await one_hub.community.guests.create("Ana")
    seats = [guest.player, None, None, None]
    await one_hub.community.results.close(recast(game, seats, clock.now(), winner=0))
    dying = Community(Mortal(one_hub.store, calls), Timings(), clock.now)
    with pytest.raises(Unavailable):
        await dying.eraser.delete(guest.player, token)
    await clock.skip(60)
    assert await one_hub.sweeper.sweep() == 1
    kinds = {name.partition(":")[0] for name in await contents(one_hub.store)} - {"hub", "result"}
    whole, deleted = {"guest", "token", "keyring", "games", "board"}, {"notices", "ended"}
    assert kinds - {"store-secret"} == (whole if calls == 1 else deleted)
