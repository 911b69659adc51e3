import asyncio

from belote_hub.server.timings import Timings
from support.hub_process import HubProcess
from support.wire import seat_table


async def test_four_players_on_four_hubs_see_one_game(clock, redis_url, start_hub, connect):
    players = [await connect(await start_hub(redis_url)) for _ in range(4)]
    await seat_table(players)

    await asyncio.gather(*(player.play() for player in players))

    for name in ("bid", "card", "trick", "score", "game_over"):
        assert players[0].events(name)
        assert all(player.events(name) == players[0].events(name) for player in players)


async def test_another_hub_plays_a_killed_hubs_bots_and_runs_its_clock(
    redis_url, start_hub, connect
):
    survivor = await start_hub(redis_url, timings=Timings(takeover=0.3))
    # At this pace its bots are still thinking when it dies.
    with HubProcess(redis_url, "--pace", 100) as doomed:
        victim, other = await connect(doomed), await connect(survivor)
        await seat_table([victim, other], clock=1, target=1000)
        doomed.kill()
    seen = len(other.events())

    def moves_since(seat):
        return [
            e for e in other.events()[seen:] if e["event"] in ("bid", "card") and e["seat"] == seat
        ]

    await other.until(lambda: all(moves_since(seat) for seat in (0, 2, 3)))
    assert moves_since(0)[0]["auto"]
