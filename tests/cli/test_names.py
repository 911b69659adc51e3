import asyncio
import json

from typer.testing import CliRunner

from belote_hub.cli.main import app
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.timings import Timings
from support.community import played_game, recast
from support.wire import seat_table


async def names(store_url, *words):
    return await asyncio.to_thread(CliRunner().invoke, app, ["names", *words, "--store", store_url])


async def test_a_hidden_name_goes_from_boards_games_and_live_tables(start_hub, store_url, connect):
    hub = await start_hub(store_url, timings=Timings(check=0.05))
    rude, bo = await connect(hub, name="Très Rude"), await connect(hub, name="Bo")
    won = recast(
        played_game(target=1), [rude.player, None, None, None], wall_clock(), winner=0, ranked=True
    )
    await hub.hub.services.results.close(won)
    await seat_table([rude, bo], start=False, visibility="public")
    assert (await names(store_url, "find", "tres r")).stdout == f"{rude.player}  Très Rude\n"

    plain = f"Guest {rude.player[:4].upper()}"
    for _ in range(2):
        hidden = await names(store_url, "hide", rude.player.upper())
        assert hidden.stdout == f"Très Rude is now shown as {plain}.\n"
    await bo.until(lambda: bo.state["seats"][0]["name"] == plain)
    await rude.ok("join", room=rude.room, seat=2)
    assert (await rude.ok("hello", name="Rude again"))["name"] == plain
    assert (await rude.ok("profile"))["name_hidden"]
    seen = [await bo.ok("board", board="wins"), await bo.ok("game", game=won.match.id)]
    for reply in (*seen, await bo.ok("list"), bo.state):
        assert plain in json.dumps(reply) and "Rude" not in json.dumps(reply)

    assert (await names(store_url, "allow", rude.player)).exit_code == 0
    assert (await rude.ok("hello"))["name"] == "Très Rude"
    assert (await rude.ok("hello", name="Polite"))["name"] == "Polite"


async def test_an_unknown_player_or_store_is_one_line(start_hub, sqlite_url):
    missing = await names(sqlite_url, "hide", "0" * 16)
    await start_hub(sqlite_url)
    for result, cause in (
        (missing, "Cannot open the store"),
        (await names(sqlite_url, "hide", "0" * 16), "no player has the id"),
        (await names(sqlite_url, "allow", "Rude\x1b[2J"), "belote names find"),
        (await names(sqlite_url, "find", "nobody"), "no name on the boards"),
    ):
        assert result.exit_code == 1 and cause in result.stderr
        assert result.stderr.count("\n") == 1 and "\x1b" not in result.stderr
