import asyncio
import random
from itertools import count

import pytest
from msgspec.structs import replace
from openskill.models import PlackettLuce

from belote_hub.server.community import calendar
from belote_hub.server.community.boards import Board
from belote_hub.server.community.community import Community
from belote_hub.server.community.guests import GUEST
from belote_hub.server.community.ratings import Rating
from belote_hub.server.formats import NewerFormat
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.timings import DAY, HOUR, Timings
from support.community import Mortal, contents, opening_of, recast


async def guests(hub, number=4):
    return [(await hub.community.guests.create(""))[0].player for _ in range(number)]


async def careers(hub, players):
    return [(await hub.community.guests.find(player)).career for player in players]


async def standing(hub, players):
    """All that counting leaves behind for these players, without the ids."""
    boards = [
        hub.community.boards.current(kind).name for kind in ("daily", "week", "wins", "rating")
    ]
    places = [await hub.store.place(board, player) for board in boards for player in players]
    return (
        [replace(career, last=None) for career in await careers(hub, players)],
        [place and place[1] for place in places],
        [len(await hub.community.history.page(player, 50)) for player in players],
    )


def as_daily(result, clock):
    return replace(result, kind="daily", day=calendar.spelled(calendar.day_at(clock.now())))


def another_hub(store, clock):
    return Community(store, Timings(), clock.now)


@pytest.mark.parametrize("kind", ["rated", "daily"])
async def test_a_kill_at_any_step_counts_the_game_once_with_the_same_ratings(
    hub, clock, game, kind
):
    ended, results = clock.now(), hub.community.results

    async def prepare():
        players = await guests(hub, 4 if kind == "rated" else 1)
        seated = [*players, None, None, None][:4]
        await results.close(recast(game, seated, ended - 1000, winner=1))
        result = recast(game, seated, ended, winner=0)
        result = result if kind == "rated" else as_daily(result, clock)
        await results.open(opening_of(result))
        return players, result

    players, result = await prepare()
    await results.close(result)
    expected = await standing(hub, players)
    assert [career.played for career in expected[0]] == [2] * len(players)

    for step in count():
        players, result = await prepare()
        try:
            await another_hub(Mortal(hub.store, step), clock).results.close(result)
            break
        except Unavailable:
            pass
        if await results.find(result.match.id):
            await clock.skip(hub.community.first_look)
            assert await hub.sweeper.sweep() == 1
        else:
            await results.close(result)  # Its room is unsettled, so the next hub in it does this.
        assert await standing(hub, players) == expected, step
        await results.close(result)
        assert await standing(hub, players) == expected, step
    assert step > 15
    assert not [name for name in await contents(hub.store) if name.startswith(("pend", "open"))]
    if kind == "daily":
        day, scores = calendar.day_at(ended), [p.score.scored for p in game.match.played]
        assert await hub.store.size(Board("daily", day).name) == step + 2
        field = await hub.store.page(f"field:{calendar.spelled(day)}", 0, 50)
        assert {round(score / 2**33) for _, score in field} == {step + 2}
        margins = {deal: ours - theirs for deal, (ours, theirs) in enumerate(scores, 1)}
        assert await hub.community.days.field(day) == margins


async def test_a_half_counted_game_is_not_counted_again_after_later_games(hub, clock, game):
    for step in range(9):
        players = [*await guests(hub, 1), None, None, None]
        first = recast(game, players, clock.now(), winner=0)
        with pytest.raises(Unavailable):
            await another_hub(Mortal(hub.store, step), clock).results.close(first)
        for _ in range(2):
            await hub.community.results.close(recast(game, players, clock.now(), winner=0))
        await hub.community.results.close(first)
        [career], _, [listed] = await standing(hub, players[:1])
        assert (career.played, career.wins.count, listed) == (3, 3, 3)


async def test_games_of_one_player_that_end_at_once_on_several_hubs_all_count(hub, clock, game):
    for seed in range(6):
        players, rng = await guests(hub), random.Random(seed)
        games = [recast(game, players, clock.now(), winner=winner) for winner in (0, 0, 1)]
        hubs = [another_hub(Mortal(hub.store, rng=rng), clock) for _ in range(2)]
        await asyncio.gather(*(each.results.close(result) for each in hubs for result in games))

        stored = [await hub.community.results.find(result.match.id) for result in games]
        for seat, career in enumerate(await careers(hub, players)):
            wins = 2 - seat % 2
            assert (career.played, career.won, len(career.ratings)) == (3, wins, 3)
            gains = sum(finished.changes[seat].mu_gain for finished in stored)
            assert career.rating.mu == pytest.approx(25 + gains)
            for kind, score in (("wins", wins), ("week", wins), ("rating", career.rating.shown)):
                board = hub.community.boards.current(kind)
                page = await hub.community.boards.page(board, players[seat], 0, 0)
                assert [row.score for row in page.around if row.player == players[seat]] == [score]


async def test_ratings_are_openskills(one_hub, clock, game):
    players, model = await guests(one_hub), PlackettLuce()
    theirs = {player: model.rating() for player in players}
    for seed in range(5):
        random.Random(seed).shuffle(players)
        await one_hub.community.results.close(recast(game, players, clock.now(), winner=seed % 2))
        winners, losers = players[seed % 2 :: 2], players[1 - seed % 2 :: 2]
        rated = model.rate([[theirs[p] for p in winners], [theirs[p] for p in losers]])
        theirs = dict(zip(winners + losers, rated[0] + rated[1], strict=True))
    for player, career in zip(players, await careers(one_hub, players), strict=True):
        assert career.rating.mu == pytest.approx(theirs[player].mu)
        assert career.rating.sigma == pytest.approx(theirs[player].sigma)
        assert career.rating.shown == round(1000 + 40 * theirs[player].ordinal())


async def test_a_player_who_is_gone_takes_a_loss_though_their_team_won(one_hub, clock, game):
    players = await guests(one_hub)
    await one_hub.community.results.close(recast(game, players, clock.now(), winner=0, gone=(2,)))
    stayed, lost, gone, _ = await careers(one_hub, players)
    assert stayed.rating.shown > Rating().shown > lost.rating.shown
    assert gone.rating == lost.rating
    assert (stayed.won, stayed.wins.count, gone.won, gone.wins.count) == (1, 1, 0, 0)


async def test_only_ranked_games_reach_the_boards_and_only_four_people_are_rated(
    one_hub, clock, game
):
    players, results = await guests(one_hub), one_hub.community.results
    await results.close(recast(game, players, clock.now(), winner=0, ranked=False))
    assert not [name for name in await contents(one_hub.store) if name.startswith("board")]
    await results.close(recast(game, [*players[:3], None], clock.now(), winner=0))
    south = (await careers(one_hub, players))[0]
    assert (south.played, south.won, south.wins.count, south.ratings) == (2, 2, 1, ())


async def test_a_player_deleted_while_their_game_is_counted_leaves_nothing(hub, clock, game):
    for seed in range(8):
        players, rng = await guests(hub), random.Random(seed)
        counting = another_hub(Mortal(hub.store, rng=rng), clock).results

        async def delete(player=players[0], wait=seed / 500):
            await asyncio.sleep(wait)
            await hub.community.eraser.delete(player, "")

        await asyncio.gather(counting.close(recast(game, players, clock.now(), winner=0)), delete())
        for name, value in (await contents(hub.store)).items():
            assert players[0] not in name
            assert name == "notices" or not isinstance(value, list) or players[0] not in value
        assert [career.played for career in await careers(hub, players[1:])] == [1, 1, 1]


async def test_a_newer_profile_is_left_untouched_and_its_game_stays_pending(hub, clock, game):
    players, results = await guests(hub), hub.community.results
    key, result = f"guest:{players[1]}", recast(game, players, clock.now())
    ours = await hub.store.get(key)
    await hub.store.put(key, newer := bytes([GUEST.version + 1]) + ours[1:])
    await results.open(opening_of(result))
    for refused in (results.close(result), hub.community.eraser.delete(players[1], "")):
        with pytest.raises(NewerFormat):
            await refused
    assert await hub.store.get(key) == newer
    assert await hub.store.place("pending", result.match.id)


async def test_a_damaged_profile_does_not_stop_the_others_being_counted(one_hub, clock, game):
    players = await guests(one_hub)
    await one_hub.store.put(f"guest:{players[0]}", b"\x01junk")
    await one_hub.community.results.close(recast(game, players, clock.now()))
    assert [career.played for career in await careers(one_hub, players[1:])] == [1, 1, 1]


async def test_every_stored_value_has_a_format(one_hub, clock, game):
    players, community = await guests(one_hub), one_hub.community
    await community.results.close(recast(game, players, clock.now()))
    await community.results.open(opening_of(recast(game, players, clock.now())))
    guest, token = await community.guests.create("")
    await community.transfers.offer(guest.player, token)
    await community.recovery.make(guest.player, token, None, None)
    await community.eraser.delete(players[0], "")
    await community.days.open(calendar.day_at(clock.now()))
    values = {k: v for k, v in (await contents(one_hub.store)).items() if isinstance(v, bytes)}
    kinds = {name.partition(":")[0] for name, value in values.items() if value[0] in (1, 2)}
    assert kinds == {
        *("guest", "token", "keyring", "recovery", "ended", "transfer"),
        *("result", "opening", "daily", "store-secret"),
    }
    assert b"Anybody" not in b"".join(values.values())


async def test_old_games_leave_a_players_history(one_hub, clock, game):
    players = [*await guests(one_hub, 1), None, None, None]
    for number in range(16):
        await clock.skip(91 * DAY if number == 10 else HOUR)
        await one_hub.community.results.close(recast(game, players, clock.now()))
    assert len(await one_hub.community.history.page(players[0], 50)) == 6


async def test_the_end_of_an_unranked_game_of_four_takes_few_store_calls(one_hub, clock, game):
    players, store = await guests(one_hub), Mortal(one_hub.store)
    await one_hub.community.results.close(recast(game, players, clock.now(), ranked=False))
    await another_hub(store, clock).results.close(recast(game, players, clock.now(), ranked=False))
    assert len(store.calls) == 17
