"""The released code beside today's: each library on the other's hub, and both hubs on one Redis."""

import asyncio

import pytest
import redis

from belote_hub.server.client import Client
from released import transcripts
from released.comparing import differences
from released.release import FIXTURES, PROGRAMS, run
from support.waiting import eventually
from support.wire import seat_table

pytestmark = pytest.mark.usefixtures("fixed_bots")

FOUR = ["ana", "ben", "cleo", "dan"]
PENDING = "belote:set:{pending}"


@pytest.fixture
def keys(redis_url):
    with redis.from_url(redis_url) as client:
        yield client


@pytest.fixture
def tokens(contents):
    return {name: guest["token"] for name, guest in contents["guests"].items()}


async def test_the_released_library_on_todays_hub(open_fixture, sqlite_url, released_code):
    hub = await open_fixture(sqlite_url)
    program = [PROGRAMS / "every_request.py", hub.url, FIXTURES / "contents.json"]
    assert await run(*program, env=released_code) == "done\n"


async def test_todays_library_on_the_released_hub(old_hub):
    program = [PROGRAMS / "every_request.py", old_hub.url, FIXTURES / "contents.json"]
    assert await run(*program) == "done\n"


def last_legal(view):
    return view.legal[-1]


async def test_a_game_moves_from_the_old_hub_to_the_new(
    old_hub, new_hub, redis_url, released_code, connect, contents, tokens, keys
):
    """Two players know both hubs, the old one first: one by each release's library."""
    new, room = await new_hub(redis_url, sweeps=True), contents["rooms"]["unfinished"]
    both = [old_hub.url, new.url]
    await (watcher := await connect(old_hub)).ok("watch", room=room)
    seats = [(watcher.state["turn"]["seat"] + place) % 4 for place in range(4)]
    in_turn = [tokens[FOUR[seat]] for seat in seats]
    program = [PROGRAMS / "finish_a_game.py", in_turn[2], room, *both]
    async with (
        Client(both, token=in_turn[3], timeout=60) as fourth,
        asyncio.TaskGroup() as playing,
    ):
        third = playing.create_task(run(*program, env=released_code))
        await fourth.join(room)
        await (first := await connect(old_hub, token=in_turn[0])).ok("join", room=room)
        await first.move()
        await watcher.until(lambda: watcher.events("card"))
        await watcher.until(lambda: watcher.state["seats"][seats[2]]["online"])

        first, second = [await connect(new, token=token) for token in in_turn[:2]]
        for wire in (first, second):
            await wire.ok("join", room=room)
        await second.move()
        assert await watcher.close_code() == 1012
        assert {frame["type"] for frame in watcher.frames} == {"ok", "snapshot", "events"}
        table, *_ = await asyncio.gather(fourth.play(last_legal), first.play(), second.play())
    assert list(table.totals) == list(map(int, third.result().split())) == first.state["totals"]
    assert max(table.totals) >= 1000

    await first.until(lambda: first.state["fairness"]["secret"])
    log = keys.xrange(f"belote:log:{{room:{room}}}")
    for kind in ("join", "watch", "peek", "record", "leave"):
        wire = await connect(old_hub, token=tokens["ana"])
        assert await wire.error(kind, room=room) == "unavailable"
        assert await wire.close_code() == 1012
    assert keys.xrange(f"belote:log:{{room:{room}}}") == log


async def test_each_hub_sees_who_is_connected_to_the_other(
    old_hub, new_hub, redis_url, connect, contents, tokens
):
    """Coming back to one's seat writes only the note beside the log, and the hub's lease."""
    new, room = await new_hub(redis_url, sweeps=True), contents["rooms"]["private"]
    eva, watcher = await connect(new, token=tokens["eva"]), await connect(new)
    await eva.ok("join", room=room)
    await watcher.ok("watch", room=room)
    fay = await connect(old_hub, token=tokens["fay"])
    await fay.ok("join", room=room)
    await fay.until(lambda: fay.state["seats"][0]["online"] and fay.state["spectators"] == 1)
    await eva.until(lambda: eva.state["seats"][1]["online"])

    await (await connect(old_hub, token=tokens["eva"])).ok("join", room=room)
    assert await eva.close_code() == 4001
    await (await connect(new, token=tokens["fay"])).ok("join", room=room)
    assert await fay.close_code() == 4001


async def test_the_old_hub_reads_the_profiles_and_results_that_the_new_one_writes(
    old_hub, new_hub, redis_url, connect, contents, tokens
):
    new = await new_hub(redis_url)
    for name in ("unfinished_game", "daily"):
        async with transcripts.party_at(new.url, "json") as party:
            await transcripts.replay(name, party)
    newcomer = await connect(new, name="Newcomer")
    await newcomer.ok("daily", day="2026-12-01")
    room = (await newcomer.ok("create", settings={"visibility": "public"}))["room"]

    questions = [("profile", {}), ("export", {}), ("day", {}), ("day", {"day": "2026-12-01"})]
    questions += [("board", {"board": board}) for board in ("daily", "week", "wins", "rating")]
    for token in (tokens["ben"], tokens["dan"], newcomer.token):
        on_old, on_new = await connect(old_hub, token=token), await connect(new, token=token)
        assert list(differences(on_old.greeting, on_new.greeting)) == []
        for kind, fields in questions:
            answers = await on_old.ok(kind, **fields), await on_new.ok(kind, **fields)
            assert list(differences(*answers, kind)) == []

    async def is_listed():
        return room in [listing["room"] for listing in (await on_old.ok("list"))["rooms"]]

    await eventually(is_listed)
    code = (await newcomer.ok("transfer"))["code"]
    assert (await (await connect(old_hub)).ok("redeem", code=code))["player"] == newcomer.player


def make_due(keys, game):
    """Whether the game is still pending. If so, every hub's next sweep takes it up."""
    keys.zadd(PENDING, {game: 0}, xx=True)
    return keys.zscore(PENDING, game) is not None


async def put_off(keys, game):
    """Lets a sweep look at the game, and requires that it is left pending."""
    assert make_due(keys, game)
    await eventually(lambda: keys.zscore(PENDING, game) != 0)
    assert keys.zscore(PENDING, game) is not None
    assert keys.exists(f"belote:key:opening:{game}")


async def test_a_result_counts_once_wherever_the_new_hub_died(
    old_hub, new_hub, redis_url, connect, contents, tokens, keys
):
    async def figures(hub):
        wires = [await connect(hub, token=tokens[name]) for name in FOUR]
        boards = [await wires[0].ok("board", board=board) for board in ("week", "wins", "rating")]
        return boards + [await wire.ok("profile") for wire in wires]

    def values():
        names = [name for kind in ("key", "set", "once") for name in keys.keys(f"belote:{kind}:*")]
        return [name for name in names if not name.startswith(b"belote:key:hub:")]

    def restore(names):
        for name in names:
            keys.restore(name, 0, before[name], replace=True)

    game, before = contents["games"]["unfinished"], {name: keys.dump(name) for name in values()}
    new = await new_hub(redis_url)
    async with transcripts.party_at(new.url, "json") as party:
        await transcripts.replay("unfinished_game", party)
    counted_once = await figures(old_hub)
    await new.stop()

    # It died after the last move, and before the result. The old hub cannot read that log.
    keys.delete(*values())
    restore(before)
    assert await figures(old_hub) != counted_once
    await put_off(keys, game)
    new = await new_hub(redis_url, sweeps=True)
    await eventually(lambda: not make_due(keys, game))
    assert await figures(old_hub) == counted_once

    # It died after counting, and left the game pending. Both hubs sweep, and then the old alone.
    for _ in range(2):
        restore([PENDING.encode(), f"belote:key:opening:{game}".encode()])
        await eventually(lambda: not make_due(keys, game))
        assert await figures(old_hub) == counted_once
        await new.stop()


async def test_the_old_hub_never_counts_a_lost_game_that_the_new_one_began(
    old_hub, new_hub, redis_url, connect, keys
):
    new = await new_hub(redis_url)
    player = await connect(new)
    await player.ok("solo")
    await player.until(lambda: player.my_turn)
    await new.stop()
    await put_off(keys, game := player.state["game"])

    keys.delete(*keys.keys(f"belote:*:{{room:{player.room}}}"))
    # It would call that a loss, though the player never left a healthy hub.
    await put_off(keys, game)
    new = await new_hub(redis_url, sweeps=True)
    await eventually(lambda: not make_due(keys, game))
    for hub in (old_hub, new):
        profile = await (await connect(hub, token=player.token)).ok("profile")
        assert (profile["played"], profile["games"]) == (0, [])


async def test_a_program_stays_one_beside_the_old_hub_and_moves_no_rating_there(
    old_hub, new_hub, redis_url, connect, tokens, keys
):
    with pytest.warns(UserWarning, match="too old to know programs"):
        async with Client(old_hub.url, program=True) as unheard:
            assert not unheard.program

    new = await new_hub(redis_url, sweeps=True)
    players = [await connect(old_hub, token=tokens[name]) for name in FOUR]
    before = await (ben := await connect(new, token=tokens["ben"])).ok("profile")
    await connect(new, token=tokens["ana"], program=True)
    assert await players[0].error("hello", name="Only Ana") == "unavailable"
    await new.hub.profiles.follow_notices()

    # Its connection to the old hub is still open, and that hub takes it for a person.
    await seat_table(players, bots="expert", target=1000)
    assert players[0].state["ranked"]
    await asyncio.gather(*(player.play() for player in players))
    await eventually(lambda: not make_due(keys, players[0].state["game"]))
    after = await ben.ok("profile")
    assert after["played"] == before["played"] + 1
    assert (after["ratings"], after["ranked_wins"]) == (before["ratings"], before["ranked_wins"])
    assert (await connect(new, token=tokens["ana"])).greeting["program"]
