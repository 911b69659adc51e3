"""A contest from its making to its end, as its followers see it."""

import asyncio
from functools import partial

import pytest

from belote_hub.rules import replay
from belote_hub.server.hub.contests.contest_log import log_name
from belote_hub.server.hub.limits import Allowance
from belote_hub.server.timings import DAY
from support.contests import SELDOM, Concours
from support.waiting import eventually


@pytest.fixture
async def hub(clock, start_hub, sqlite_url):
    return await start_hub(sqlite_url, timings=SELDOM)


@pytest.fixture
def concours(hub, connect):
    return Concours(partial(connect, hub, rules=2)).open


def frames(wire):
    return [frame for frame in wire.frames if frame["type"] == "contest"]


async def test_two_rounds_over_two_hubs_give_the_standings_of_the_games_records(
    clock, start_hub, store_url, connect
):
    hubs = [await start_hub(store_url) for _ in range(1 + store_url.startswith("redis"))]
    club = Concours(lambda **f: connect(hubs[len(club.people) % len(hubs)], rules=2, **f))
    await club.open(5, {"variant": "coinche", "deals": 1}, rounds=2)
    points = dict.fromkeys(await club.rows(), 0)
    for round in 1, 2:
        await club.play_round(round)
        state = await eventually(lambda: finished(club))
        totals = []
        for table in state["tables"]:
            game = replay((await club.boss.ok("game", game=table["game"]))["record"])
            totals += game.totals
            for entrant, total in zip(table["entrants"], game.totals, strict=True):
                points[entrant] += total
        points[state["bye"]] += int(sum(totals) / 4 + 0.5)
        assert state["phase"] == ("between", "over")[round - 1]
    assert {row["entrant"]: row["points"] for row in state["standings"]} == points
    assert (await club.state(round=1))["tables"] != state["tables"]


async def finished(club):
    state = await club.state()
    return state if state["phase"] != "playing" else None


async def test_the_defaults_are_a_clubs_and_given_options_lie_over_the_plain_ones(hub, connect):
    boss = await connect(hub, rules=2)

    async def made(**fields):
        reply = await boss.ok("contest_create", name=" Friday\n<b>", **fields)
        return await boss.ok("contest", contest=f"https://x/#contest={reply['contest'].lower()}")

    usual = await made(key="k")
    assert (usual["options"]["deals"], usual["options"]["declarations"]) == (12, False)
    assert usual["format"] == {
        "rounds": 4,
        "entry": "pairs",
        "pairing": "standings",
        "ranking": "points",
        "odd": "bye",
        "clock": 45,
        "break": 0,
    }
    assert (usual["name"], usual["phase"], usual["round"]) == ("Friday <b>", "entering", 0)
    assert (await made(key="k"))["contest"] == usual["contest"]
    given = await made(options={"rounding": True})
    assert (given["options"]["deals"], given["options"]["declarations"]) == (12, True)
    listed = (await boss.ok("contests"))["contests"]
    assert {each["contest"] for each in listed} == {usual["contest"], given["contest"]}
    for wrong in [
        {"options": {"deals": 0}},
        {"format": {"rounds": 11}},
        {"format": {"tables": 1}},
        {"name": " "},
        {"name": "x" * 61},
    ]:
        assert await boss.error("contest_create", **{"name": "Friday", **wrong}) == "bad_message"


async def test_a_wrong_request_names_its_cause(concours, hub, connect):
    club = await concours(1)
    player, old = next(iter(club.people.values())), await connect(hub)
    assert await old.error("contest_create", name="Friday") == "unsupported"
    assert await club.error(old, "contest") == "unsupported"
    assert await player.error("contest", contest="ZZZZZZ") == "unknown_contest"
    assert await club.error(club.boss, "contest_round", round=1) == "not_allowed"
    await club.add()
    for early in "contest", "contest_round":
        assert await club.error(club.boss, early, round=2) == "not_allowed"
    assert await club.error(player, "contest_round", round=1) == "not_host"
    [table] = await club.draw()
    assert await club.error(club.boss, "contest_round", round=2) == "not_allowed"
    place = {"round": 1, "table": 1}
    assert await club.error(club.boss, "contest_correct", **place, totals=[1, 2]) == "not_allowed"
    order = {"round": 1, "table": 2, "action": "start"}
    assert await club.error(club.boss, "contest_table", **order) == "not_allowed"
    for kind, fields in {
        "table": {**place, "action": "start"},
        "correct": {**place, "totals": [1, 2]},
        "substitute": {**place, "seat": 0, "player": club.boss.player},
        "pair": {"entrant": "e1", "other": "e2"},
        "part": {"entrant": "e1"},
        "entrant": {"entrant": "e1", "title": "Aces"},
        "withdraw": {"entrant": "e2"},
        "configure": {"closed": True},
        "notice": {"text": "Hello"},
        "organiser": {"player": player.player},
    }.items():
        assert await club.error(player, f"contest_{kind}", **fields) == "not_host"
    assert await old.error("watch", room=table["room"]) == "unsupported"


async def test_a_round_is_drawn_once_however_often_and_wherever_it_is_asked_for(
    clock, start_hub, redis_url, connect
):
    hubs = [await start_hub(redis_url) for _ in range(2)]
    club = await Concours(partial(connect, hubs[0], rules=2)).open(6)
    desks = [await connect(hub, rules=2, token=club.boss.token) for hub in hubs * 3]
    await asyncio.gather(*(club.ok(desk, "contest_round", round=1) for desk in desks))
    states = [await club.state(desk) for desk in desks]
    rooms = {table["room"] for state in states for table in state["tables"]}
    assert len(rooms) == 3 and {state["round"] for state in states} == {1}
    assert len(clock.redis_clients[0].keys("belote:log:{room:*")) == 3


async def test_only_its_owner_is_told_a_pairs_invite(concours, clock):
    club = await concours(0)
    invite = (await club.ok(ana := await club.person(), "contest_enter"))["invite"]
    await club.state(ben := await club.person())
    await clock.advance(3)
    await eventually(lambda: frames(ben))
    assert (await club.state(ana))["you"]["invite"] == invite
    assert invite not in str([club.boss.frames, ben.frames, await club.state()])


async def test_a_seated_player_hears_only_what_concerns_them_and_others_every_two_seconds(
    concours, clock
):
    club = await concours(4)
    first, _ = await club.draw()
    [player, *_] = seated = await club.seat(first)

    async def desk_sees(fact):
        await clock.advance(1)
        return any(table[fact] for frame in frames(club.boss)[-1:] for table in frame["tables"])

    await eventually(partial(desk_sees, "game"))
    await eventually(lambda: frames(player)[-1]["you"]["room"])
    heard, seen = len(frames(player)), len(frames(club.boss))
    for _ in range(3):
        await club.add()
    await club.ok(club.boss, "contest_notice", text="Soup at nine")
    await eventually(lambda: frames(player)[-1]["notice"] == "Soup at nine")
    assert len(frames(player)) == heard + 1 and len(frames(club.boss)) <= seen + 1

    await club.play(seated)
    await eventually(lambda: frames(player)[-1]["you"]["room"] is None)
    assert len(frames(player)) == heard + 2
    assert len(frames(club.boss)) <= seen + 1
    await eventually(partial(desk_sees, "over"))
    assert "hand" not in str(frames(club.boss))


async def test_the_desk_sees_who_is_here_on_any_hub_and_who_is_waited_for(
    clock, start_hub, redis_url, connect
):
    near, far = await start_hub(redis_url), await start_hub(redis_url)
    club = Concours(lambda **f: connect(far if f["name"] != "Boss" else near, rules=2, **f))
    await club.open(2, {"deals": 2})
    [table] = await club.draw()
    gone = club.people[table["seats"][3]]
    await gone.close()
    wires = await club.seat(table, [0, 1, 2])

    async def desk():
        await clock.advance(1)
        state = await club.state()
        away = [player for row in state["standings"] for player in row.get("away", ())]
        return away, state["tables"][0].get("awaited")

    await eventually(partial(is_, desk, ([gone.player], [3])))
    await club.order("start")
    await wires[0].until(lambda: any(wire.my_turn for wire in wires))
    await clock.advance(31)
    assert (await desk())[1] == [wires[0].state["turn"]["seat"]]
    assert (await club.table())["deal"] == 1


async def is_(look, wanted):
    return await look() == wanted


async def test_after_a_break_the_next_round_is_drawn_even_with_nobody_online(
    concours, clock, hub, connect
):
    club = await concours(2, rounds=2, **{"break": 120})
    state = await club.play_round()
    assert state["next_round_at"] == clock.now() + 120_000
    for wire in club.boss, *club.people.values():
        await wire.close()
    await clock.advance(119)
    assert len((await hub.hub.halls.read(club.code)).rounds) == 1
    await clock.advance(1)
    await eventually(partial(has_rounds, hub, club.code, 2))


async def has_rounds(hub, code, count):
    return len((await hub.hub.halls.read(code)).rounds) == count


async def test_an_entrant_may_draw_once_no_organiser_has_been_online_for_ten_minutes(
    concours, clock, hub, connect
):
    club = await concours(2, rounds=3)
    await club.play_round()
    player, stranger = next(iter(club.people.values())), await club.guest()
    await club.boss.close()
    await clock.advance(599)
    assert (await club.state(player))["anyone_draws_at"] == clock.now() + 1000
    assert await club.error(player, "contest_round", round=2) == "not_host"
    await clock.advance(1)
    assert await club.error(stranger, "contest_round", round=2) == "not_host"
    for _ in range(2):
        await club.ok(player, "contest_round", round=2)
    await club.state(await club.guest(token=club.boss.token))
    await clock.rest()
    assert (await club.state(player))["anyone_draws_at"] is None


async def test_a_correction_is_shown_with_its_maker_until_a_day_after_the_end(concours, clock):
    club = await concours(2, rounds=1)
    second = await club.helper()
    played = (await club.play_round())["tables"][0]["totals"]
    await club.ok(club.boss, "contest_organiser", player=second.player)
    await club.ok(second, "contest_correct", round=1, table=1, totals=[7, 900])
    state = await club.state()
    assert state["amendments"] == [
        {"kind": "correction", "round": 1, "table": 1, "by": second.player}
        | {"entrants": state["tables"][0]["entrants"], "played": played, "totals": [7, 900]}
    ]
    assert state["tables"][0]["corrected"] and state["standings"][0]["points"] == 900
    await clock.skip(DAY + 1)
    boss = await club.guest(token=club.boss.token)
    late = {"round": 1, "table": 1, "totals": [1, 1]}
    assert await club.error(boss, "contest_correct", **late) == "not_allowed"


@pytest.mark.parametrize(("rounds", "days"), [(2, 7), (1, 90)])
async def test_a_contest_is_kept_for_a_week_and_a_finished_one_for_ninety_days(
    concours, clock, hub, rounds, days
):
    club = await concours(2, rounds=rounds)
    await club.play_round()
    for wire in club.boss, *club.people.values():
        await wire.close()
    await clock.advance(15)
    await eventually(lambda: not len(hub.hub.halls.registry) and not len(hub.hub.rooms))
    store = hub.hub.services.store
    await clock.skip(days * DAY - 60)
    assert (await store.heads([log_name(club.code)]))[0].id
    await clock.skip(120)
    assert not (await store.heads([log_name(club.code)]))[0].id


async def test_a_new_name_reaches_the_contest_and_its_table_and_a_deleted_one_goes(concours):
    club = await concours(4, entry="melee")
    [table] = await club.draw()
    renamed, deleted = (club.people[player] for player in table["seats"][:2])
    await renamed.ok("rename", name="Inès")
    name = deleted.greeting["name"]
    await deleted.ok("delete_profile")
    await club.boss.ok("watch", room=table["room"])
    rows = await club.rows()
    assert rows[table["entrants"][0]]["names"] == ["Inès"] == [club.boss.state["seats"][0]["name"]]
    assert rows[table["entrants"][1]]["withdrawn"]
    assert f"'{name}'" not in str([rows, club.boss.state])


async def test_a_neighbours_wrong_codes_keep_nobody_from_their_contest_or_table(
    clock, start_hub, sqlite_url, connect
):
    hub = await start_hub(sqlite_url, max_per_address=20)
    club = await Concours(partial(connect, hub, rules=2)).open(2)
    [table] = await club.draw()
    for _ in range(20):
        assert await club.boss.error("contest", contest="ZZZZZZ") == "unknown_contest"
    assert await club.error(await club.guest(), "contest") == "rate_limited"
    await club.seat(table, [0])
    await club.state(await club.guest(token=club.people[table["seats"][1]].token))


async def test_an_address_pays_for_the_rows_that_it_asks_for(concours, hub):
    club = await concours(3)
    hub.hub.services.limits.contest_rows = Allowance("rows", 6, 3600)
    for wire in club.boss, await club.guest():
        await club.state(wire)
    assert await club.error(await club.guest(), "contest") == "rate_limited"
