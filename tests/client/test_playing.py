"""The library against a real hub."""

import asyncio
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from belote_hub import rules
from belote_hub.client import Client, Disconnected, HubError, state
from belote_hub.protocol.answers import ANSWERS

ROOT = Path(__file__).parents[2]


def first(view):
    return view.legal[0]


def true_views(record):
    """What `rules` gives the seat to play, and a spectator, at every turn."""
    whole = rules.replay(record)
    game = rules.Game(whole.options, whole.first_dealer)
    for deal in whole.deals:
        game = game.deal(deal.deck)
        for move in deal.moves:
            yield game.view(game.turn), game.view(None)
            game = game.play(move)


async def test_the_view_is_the_rules_view_at_every_turn_of_a_game_and_its_rematch(hub, client):
    players = [await client(hub.url, codec=codec) for codec in ("json", "msgpack") * 2]
    room = (await players[0].create({"target": 350})).room
    for player in players[1:]:
        await player.join(room.lower())
    watcher, rng = await client(hub.url), random.Random(0)
    await watcher.watch(room)
    await players[0].start()
    for _ in range(2):
        seen = []

        async def choose(view, seen=seen):
            turn = players[view.seat].table.turn
            await watcher.wait_for(lambda watched: watched.turn == turn)
            seen.append((view, watcher.table.view))
            return "pass" if "pass" in view.legal and rng.random() < 0.8 else rng.choice(view.legal)

        tables = await asyncio.gather(*(player.play(choose) for player in players))
        record = await players[1].record()
        game = rules.replay(record)
        assert seen == list(true_views(record))
        for player, table in zip(players, tables, strict=True):
            assert (table.sheet, table.winner) == (game.scores, game.winner)
            assert table.view == game.view(table.seat)
            assert await player.verify()
        assert "no nonce of yours" in (await watcher.verify()).reason
        for player in players:
            await player.rematch()


async def test_a_refusal_carries_its_code_and_rule(hub, client):
    ana = await client(hub.url)
    with pytest.raises(HubError) as refusal:
        await ana.join("AAAAAA")
    assert refusal.value.code == "unknown_room"
    with pytest.raises(HubError, match="at most 16384 bytes"):
        await ana.request("qr", text="x" * 20_000)
    await ana.solo(bots="basic")
    table = await ana.wait_for(lambda table: table.legal)
    with pytest.raises(HubError) as refusal:
        await ana.move(next(card for card in rules.DECK if card not in table.hand).lower())
    rule = "bid_first" if "pass" in table.legal else "not_in_hand"
    assert (refusal.value.code, refusal.value.rule) == ("illegal_move", rule)


async def test_a_hint_and_a_hint_that_is_refused(hub, client):
    ana = await client(hub.url)
    await ana.solo(bots="basic")
    table = await ana.wait_for(lambda table: table.legal)
    hint = await ana.hint()
    assert hint["turn"] == table.turn and hint["move"] in table.legal
    table, bo = await ana.create(), await client(hub.url)
    await bo.join(table.room)
    await ana.start("basic")
    await ana.wait_for(lambda table: table.view and table.view.turn in (0, bo.table.seat))
    asker = ana if table.legal else bo
    await asker.wait_for(lambda table: table.legal)
    with pytest.raises(HubError) as refusal:
        await asker.hint()
    assert refusal.value.code == "coach_off"


async def test_a_hosts_evening(hub, client):
    host, bo, cy = [await client(hub.url, name=name) for name in ("Host", "Bo", "Cy")]
    table = await host.create(visibility="public")
    assert [room["room"] for room in await bo.list_rooms()] == [table.room]
    await host.configure({"target": 500}, visibility="private", clock=600)
    assert (table.options.target, (await bo.peek(table.room))["free"]) == (500, 3)

    assert (await bo.join(host.invite, seat=2)).seat == 2
    await host.remove(bo.player)
    with pytest.raises(HubError, match="removed"):
        await bo.wait_for(lambda table: table.phase == "playing")

    await host.start(["basic", "random", "beginner", "basic"])
    assert [seat["level"] for seat in table.seats] == [None, "random", "beginner", "basic"]
    await host.wait_for(lambda table: table.legal)
    assert 500 < host.seconds_until(table.snapshot["turn"]["deadline"]) < 610
    await host.pause()
    assert table.snapshot["turn"]["deadline"] is None

    for accept in False, True:
        knocking = asyncio.create_task(cy.knock(table.room, 3))
        await host.wait_for(lambda table: table.snapshot["knocks"])
        await host.admit(cy.player, accept)
        await asyncio.wait([knocking])
        assert bool(knocking.exception()) != accept
    assert (cy.table.seat, len(cy.table.hand)) in ((3, 5), (3, 7), (3, 8))

    await cy.react("thanks")
    await cy.stand_in(3)
    assert cy.table.seats[3]["stand_in"]
    await cy.leave()
    with pytest.raises(HubError, match="in no room"):
        cy.table  # noqa: B018
    await host.close()
    assert {"event": "reaction", "seat": 3, "phrase": "thanks"} in [e async for e in host.events()]


async def test_quick_play_seats_two_together(start_hub, sqlite_url, client):
    hub = await start_hub(sqlite_url, pace=1)
    ana, bo = await client(hub.url), await client(hub.url)
    assert (await ana.quick()).room == (await bo.quick()).room


async def test_events_that_nobody_reads_do_not_pile_up(hub, client, monkeypatch):
    monkeypatch.setattr(state, "MAX_UNREAD", 20)
    ana = await client(hub.url)
    await ana.solo({"target": 1}, bots="basic")
    await ana.play(first)
    await ana.close()
    events = [event["event"] async for event in ana.events()]
    assert len(events) <= 20 and events[0] == "snapshot"


def tasks_running(*packages):
    def module(task):
        return task.get_coro().cr_frame.f_globals["__name__"]

    return {task for task in asyncio.all_tasks() if module(task).startswith(packages)}


async def test_closing_leaves_no_task(hub):
    async with Client(hub.url) as ana:
        await ana.create()
        assert tasks_running("belote_hub.client") and tasks_running("websockets")
    assert not tasks_running("belote_hub.client", "websockets")


async def test_closing_during_a_reconnect_leaves_no_task(meddler):
    async with Client(meddler.url, codec="json") as ana:
        meddler.open.clear()
        meddler.cut()
        assert await anext(ana.events()) == {"event": "disconnected"}
        assert tasks_running("belote_hub.client")
    assert not tasks_running("belote_hub.client")


async def test_closing_wakes_whoever_waits(hub):
    async with Client(hub.url) as ana:
        await ana.create()
        waiting = asyncio.create_task(ana.play(first))
        await ana.ping()
        assert not waiting.done()
    with pytest.raises(Disconnected, match="closed"):
        await waiting


def test_every_request_has_a_method():
    itself = {"hello": "connect", "list": "list_rooms"}
    itself |= dict.fromkeys(["promise", "nonce", "show_secret"], "verify")
    itself |= {
        "contest_create": "create_contest",
        "contest_enter": "enter_contest",
        "contest_withdraw": "withdraw",
        "contest_help": "offer_help",
        "contest_round": "draw_round",
        "contest_table": "order_table",
        "contest_substitute": "substitute",
        "contest_correct": "correct",
        "contest_pair": "pair",
        "contest_part": "part",
        "contest_entrant": "edit_entrant",
        "contest_configure": "configure_contest",
        "contest_notice": "post_notice",
        "contest_organiser": "appoint",
    }
    tags = [request.__struct_config__.tag for request in ANSWERS]
    tags = [tag for tag in tags if not tag.startswith("admin_")]  # Those are `belote admin`.
    itself |= {"wait": "wait_longer", "invite": "invite_friend", "dismiss": "dismiss_invitation"}
    assert [tag for tag in tags if not hasattr(Client, itself.get(tag, tag))] == []


def test_importing_the_client_loads_no_hub():
    code = "import sys, belote_hub.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {name.split(".")[1] for name in loaded if name.startswith("belote_hub.")}
    assert ours == {"client", "protocol", "rules"}
    assert not {"redis", "numba", "belote_hub.bots"}.intersection(loaded)


@pytest.fixture
async def paced_hub(start_hub, sqlite_url, timings):
    """Bots are quick, but a score waits for `ready` longer than any test may run."""
    return await start_hub(sqlite_url, pace=0.001, timings=timings)


async def run_example(name, *arguments, **more):
    command = sys.executable, ROOT / "examples" / name, *arguments
    return await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, **more)


async def test_the_example_plays_a_game(paced_hub):
    example = await run_example("play_a_game.py", f"127.0.0.1:{paced_hub.port}")
    output = (await example.communicate())[0].decode()
    score = re.fullmatch(r"Final score: \((\d+), (\d+)\)\nDeals: verified\n", output)
    assert max(map(int, score.groups())) >= 500


@pytest.mark.parametrize("bot", [(), ("basic",)], ids=["its own class", "a level"])
async def test_the_example_seats_a_bot(paced_hub, client, bot):
    host = await client(paced_hub.url)
    await host.create({"target": 300})
    example = await run_example("seat_a_bot.py", host.invite, *bot)
    await host.wait_for(lambda table: table.seats[1]["online"] or table.seats[2]["online"])
    assert host.table.next_game["reason"] == "program"
    await host.start("basic")
    scores = [(await host.play(first)).totals]
    await host.rematch()
    scores.append((await host.play(first)).totals)
    await host.leave()
    printed = (await example.communicate())[0].decode().splitlines()
    assert printed[1:] == [f"Final score: {score}" for score in scores]
    assert example.returncode == 0


async def test_the_example_seats_at_coinche_only_a_bot_that_knows_it(paced_hub, client, tmp_path):
    host = await client(paced_hub.url)
    await host.create(rules.Options.preset("coinche", deals=1, no_and_all_trump=True))
    (tmp_path / "old.py").write_text(
        "from belote_hub.bots import Bot\nclass Old(Bot):\n    def choose(self, view, rng): ..."
    )
    paths = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])
    old = await run_example(
        "seat_a_bot.py",
        host.invite,
        "old:Old",
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": paths},
    )
    assert (await old.communicate())[1].decode().endswith("Old lacks `rules = 2`\n")
    example = await run_example("seat_a_bot.py", host.invite)
    await host.wait_for(lambda table: table.seats[1]["online"] or table.seats[2]["online"])
    await host.start("basic")
    table = await host.play(lambda view: view.legal[-1])
    await host.leave()
    assert (await example.communicate())[0].decode().endswith(f"Final score: {table.totals}\n")


def test_the_manual_shows_the_example_as_it_is():
    example = (ROOT / "examples" / "play_a_game.py").read_text().split('"""\n\n')[1]
    assert example in (ROOT / "docs" / "clients.md").read_text(encoding="utf-8")
