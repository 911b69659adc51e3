"""Only a player who was away from a healthy hub is blamed."""

from datetime import UTC, datetime

import pytest

from belote_hub.server.store.copying import copy_store
from belote_hub.server.timings import DAY, HOUR, Timings


async def figures(company, player):
    profile = await (await company.guest(token=player.token)).ok("profile")
    return profile["played"], profile["rating"]


@pytest.fixture
def outage(company, start_hub, sqlite_url):
    async def last(seconds, store=sqlite_url):
        await company.hub.stop()
        await company.clock.skip(seconds)
        company.hub = await start_hub(store, timings=Timings(check=10**9))

    return last


async def sweep_for(company, seconds):
    for _ in range(round(seconds / HOUR / 6)):
        await company.hub.hub.sweeper.sweep()
        await company.clock.skip(6 * HOUR)
    await company.hub.hub.sweeper.sweep()
    assert await company.hub.hub.services.store.size("pending") == 0


async def test_a_public_game_goes_on_after_two_hours_without_a_hub(company, outage):
    players = await company.table(4, visibility="public")
    await outage(2 * HOUR)
    players = [await company.back(player) for player in players]
    await company.finish(players)
    assert (players[0].state["rated"], players[0].state["spared"]) == (True, [])
    assert [(await figures(company, player))[0] for player in players] == [1] * 4


@pytest.mark.parametrize("seconds", [2 * HOUR, 2 * DAY])
async def test_a_game_that_nobody_comes_back_to_after_an_outage_is_void(company, outage, seconds):
    players = await company.table(4, visibility="public")
    await outage(seconds)
    await sweep_for(company, 2 * DAY)
    assert [await figures(company, player) for player in players] == [(0, None)] * 4


async def test_a_game_in_an_old_backup_is_void(company, outage, sqlite_url, tmp_path):
    players, backup = (
        await company.table(4, visibility="public"),
        f"sqlite:///{tmp_path / 'old.db'}",
    )
    with company.clock.running():
        await copy_store(sqlite_url, backup)
    await company.finish(players)
    await outage(3 * HOUR, backup)
    await sweep_for(company, 2 * DAY)
    assert [await figures(company, player) for player in players] == [(0, None)] * 4


async def test_whoever_an_outage_drove_away_loses_nothing_when_another_plays_on(company, outage):
    first, *others = await company.table(4, visibility="public")
    await outage(2 * HOUR)
    first = await company.back(first)
    while first.state["phase"] != "over":
        await (first.move() if first.my_turn else company.clock.advance(5))
    assert [await figures(company, player) for player in others] == [(0, None)] * 3


async def test_whoever_leaves_a_healthy_hub_still_loses(company):
    *others, last = await company.table(4, visibility="public")
    await company.drop(last)
    await company.clock.advance(Timings().offline_grace)
    while others[0].state["phase"] != "over":
        if any(player.my_turn for player in others):
            await company.play_a_move(others)
        else:
            await company.clock.advance(1)
    played, rating = await figures(company, last)
    assert played == 1 and rating < 1000


async def test_a_sweep_just_after_the_machine_wakes_blames_nobody(company):
    hub, clock = company.hub.hub, company.clock
    hub.services.heartbeat.healthy_since -= 1000 * 2 * DAY
    players = await company.table(4, visibility="public")
    for player in players:
        await company.drop(player)
    woken = datetime.fromtimestamp(clock.now() / 1000 + 20 * HOUR, UTC)
    clock.set(woken.replace(tzinfo=None).isoformat())
    await hub.sweeper.sweep()
    opening, _ = await hub.services.community.results.progress(players[0].state["game"])
    assert opening.match.gone == ()
