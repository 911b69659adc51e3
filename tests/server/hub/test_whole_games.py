import asyncio
import json
import random
import subprocess

from belote_hub.rules import replay, score_sheet
from support.hub_process import BELOTE, HubProcess
from support.wire import make_moves, seat_table

SHEET_FIELDS = ("outcome", "capot", "cards", "declarations", "belote", "scored", "held", "totals")


def sheet_seen(viewer):
    over = viewer.events("game_over")[-1]
    deals = [{name: score[name] for name in SHEET_FIELDS} for score in viewer.events("score")]
    return {"deals": deals, "totals": over["totals"], "winner": over["winner"], "over": True}


async def test_four_clients_of_both_codecs_and_a_spectator_finish_a_game(hub, connect):
    players = [await connect(hub, codec=codec) for codec in ("json", "msgpack", None, "msgpack")]
    spectator = await connect(hub, codec="msgpack")
    room = await seat_table(players, start=False, target=1000)
    await spectator.ok("watch", room=room)
    await players[0].ok("start")

    choose = random.Random(1).choice
    await asyncio.gather(*(viewer.play(choose) for viewer in (*players, spectator)))

    record = (await spectator.ok("record", room=room))["record"]
    command = [*BELOTE, "replay", "--json", "-"]
    printed = await asyncio.to_thread(
        subprocess.check_output, command, input=json.dumps(record).encode()
    )
    assert max(json.loads(printed)["totals"]) >= 1000
    for viewer in (*players, spectator):
        assert sheet_seen(viewer) == json.loads(printed)
    assert not any(event.get("hand") or "legal" in event for event in spectator.events())


async def test_one_client_and_three_bots_finish_a_game(hub, connect):
    player = await connect(hub)
    room = await seat_table([player], target=1000)
    await player.play()

    assert [seat["level"] for seat in player.state["seats"]] == [None, "basic", "basic", "basic"]
    record = (await player.ok("record", room=room))["record"]
    assert sheet_seen(player) == score_sheet(replay(record))


async def test_a_snapshot_plus_events_equals_every_later_snapshot(clock, hub, connect):
    players = [await connect(hub) for _ in range(4)]
    spectator = await connect(hub)
    room = await seat_table(players, target=250)
    await spectator.ok("watch", room=room)
    viewers = [*players, spectator]
    for viewer in viewers:
        await viewer.until(lambda viewer=viewer: viewer.state["spectators"] == 1)

    while players[0].state["phase"] == "playing":
        await make_moves(players, 1)
        await clock.advance(0.02)  # Or so many snapshots would pass the limit on requests.
        for viewer in viewers:
            # The next deal, or the game's secret, follows by itself.
            await viewer.until(lambda v=viewer: v.state["turn"] or v.state["fairness"]["secret"])
            await viewer.until(lambda v=viewer: v.state["seq"] >= players[0].state["seq"])
            folded = viewer.state
            await viewer.ok("watch" if viewer is spectator else "join", room=room)
            assert viewer.state is not folded
            assert viewer.state == folded


async def test_a_hub_killed_in_mid_trick_goes_on_with_the_same_cards(store_url, connect):
    def in_mid_trick(state):
        deal, turn = state["deal"], state["turn"]
        return bool(turn and "legal" in turn and deal["tricks"] and deal["trick"])

    with HubProcess(store_url) as hub:
        before = await connect(hub)
        room = await seat_table([before], target=1000)
        await before.play(stop=in_mid_trick)
        hub.kill()
        hub.start()

        after = await connect(hub, token=before.token)
        assert after.greeting["rooms"] == [room]
        await after.ok("join", room=room, resume=before.state["claim"])
        assert in_mid_trick(after.state)
        assert after.state == before.state
        await after.play()

        game = replay((await after.ok("record", room=room))["record"])
        assert list(game.totals) == after.state["totals"]
        assert hub.stop() == 0
        assert await after.close_code() == 1012
        assert before.token not in hub.output
        assert "error" not in hub.output
