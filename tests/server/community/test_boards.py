from belote_hub.server.community.boards import Board, sort_key
from belote_hub.server.timings import DAY
from support.community import recast


async def fill(hub, clock, scores, board=Board("wins")):  # noqa: B008
    players = []
    for number, score in enumerate(scores):
        guest, token = await hub.community.guests.create(f"Player {number}")
        await hub.community.boards.put(
            board, guest.player, sort_key(score, clock.now() + 1000 * number)
        )
        players.append((guest.player, token))
    return players


def brief(rows):
    return [(row["rank"], row["name"], row["score"]) for row in rows]


async def test_a_board_shows_the_top_and_your_neighbourhood(hub, clock, connect):
    players = await fill(hub, clock, range(20, 0, -1))
    rows = [(n + 1, f"Player {n}", 20 - n) for n in range(20)]
    for number, around in ((14, rows[11:18]), (1, rows[:5]), (19, rows[16:])):
        board = await (await connect(hub, token=players[number][1])).ok("board", board="wins")
        assert (board["size"], brief(board["top"]), brief(board["around"])) == (
            20,
            rows[:10],
            around,
        )
    stranger = await connect(hub)
    board = await stranger.ok("board", board="wins", start=18, count=5)
    assert (brief(board["top"]), board["around"]) == (rows[18:], [])
    assert (await stranger.ok("board", board="wins", start=2**40))["top"] == []
    assert await stranger.error("board", board="wins", count=51) == "bad_message"
    assert await stranger.error("board", board="wins", day="2030-05-15") == "bad_message"
    assert await stranger.error("board", board="daily", day="x}:wins") == "unknown_day"


async def test_among_equal_scores_the_first_to_get_there_ranks_higher(hub, clock, connect):
    scores = [-1200, 0, 0, 0, 1_999_999, -1200]
    await fill(hub, clock, scores, hub.community.boards.current("daily"))
    top = (await (await connect(hub)).ok("board", board="daily"))["top"]
    expected = [(f"Player {n}", scores[n]) for n in (4, 1, 2, 3, 0, 5)]
    assert [(row["name"], row["score"]) for row in top] == expected


async def test_the_weeks_board_begins_again_on_monday(one_hub, clock, connect, game):
    ana = await connect(one_hub)
    for days in (0, 4, 1):
        await clock.skip(days * DAY)
        won = recast(game, [ana.player, None, None, None], clock.now(), winner=0)
        await one_hub.community.results.close(won)
    week, ever = await ana.ok("board", board="week"), await ana.ok("board", board="wins")
    assert (week["day"], week["top"][0]["score"], ever["top"][0]["score"]) == ("2030-05-20", 1, 3)


async def test_a_guest_who_has_expired_drops_off(hub, clock, connect):
    players = await fill(hub, clock, [3, 2, 1])
    await hub.store.delete(f"guest:{players[0][0]}")
    board = await (await connect(hub)).ok("board", board="wins")
    assert (board["size"], brief(board["top"])) == (2, [(1, "Player 1", 2), (2, "Player 2", 1)])
    assert await hub.store.size("board:wins") == 2
