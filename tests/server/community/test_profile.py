import asyncio
import json
import math

import pytest

from belote_hub.rules import replay
from belote_hub.server.table.playing import MAX_DEALS
from support.community import contents, recast
from support.wire import seat_table


async def test_a_transfer_works_once_on_any_hub(start, redis_url, connect):
    hubs = [await start(redis_url), await start(redis_url)]
    ana = await connect(hubs[0], name="Ana")
    code = (await ana.ok("transfer"))["code"]
    phones, link = (
        [await connect(hub) for hub in hubs * 2],
        f" https://b.example/#transfer={code}\n",
    )
    replies = await asyncio.gather(*(phone.ask("redeem", code=link) for phone in phones))
    assert sorted(reply.get("code", "ok") for reply in replies) == [*["bad_transfer"] * 3, "ok"]

    [(phone, reply)] = [pair for pair in zip(phones, replies, strict=True) if "token" in pair[1]]
    assert await phone.ok("redeem", code=code.upper()) == reply
    hello = await phone.ok("hello", token=reply["token"])
    assert (hello["player"], hello["name"]) == (ana.player, "Ana")
    assert (await connect(hubs[1], token=ana.token)).player == ana.player
    stored = repr(await contents(hubs[0].store))
    assert not [secret for secret in (code, ana.token, reply["token"]) if secret in stored]


async def test_a_transfer_expires_and_a_wrong_one_is_refused(one_hub, connect, clock):
    ana, phone = await connect(one_hub), await connect(one_hub)
    code = (await ana.ok("transfer"))["code"]
    for wrong in ("", "0" * 20, code + "0", ana.player, "\u202e}"):
        assert await phone.error("redeem", code=wrong) == "bad_transfer"
    await clock.skip(601)
    assert await phone.error("redeem", code=code) == "bad_transfer"


@pytest.mark.parametrize(("deals", "games"), [(3, 45), (MAX_DEALS, 5)])
async def test_an_export_has_every_game_once_in_small_pages(
    one_hub, connect, clock, game, deals, games
):
    ana, made = await connect(one_hub), []
    played = (game.match.played * MAX_DEALS)[:deals]
    for _ in range(games):
        await clock.skip(1)
        made.append(recast(game, [ana.player, None, None, None], clock.now(), played=played))
        await one_hub.community.results.close(made[-1])
    pages = [await ana.ok("export")]
    while pages[-1]["next"]:
        pages.append(await ana.ok("export", after=pages[-1]["next"]))
    exported = [item for page in pages for item in page["games"]]
    assert [item["summary"]["game"] for item in exported] == [r.match.id for r in reversed(made)]
    assert len(pages) == 3 and max(len(json.dumps(page)) for page in pages) < 256 * 1024
    assert len(exported[0]["record"]["deals"]) == deals
    profile = await ana.ok("profile")
    assert profile["games"] == [item["summary"] for item in exported[:20]]


async def test_a_game_is_shown_to_anybody_with_its_link_but_not_its_room(hub, connect):
    ana, stranger = await connect(hub, name="Ana"), await connect(hub)
    room = await seat_table([ana], target=1)
    link = f"https://belote.example/#review={ana.state['game']}"
    assert await stranger.error("game", game=link) == "unknown_game"
    await ana.play()
    own = await ana.ok("game", game=link)
    await ana.ok("hello", name="Anna")
    shown = await stranger.ok("game", game=link)
    assert list(replay(shown["record"]).totals) == shown["summary"]["totals"] == ana.state["totals"]
    assert shown["sheet"] == ana.state["sheet"]
    assert [seat["name"] for seat in shown["summary"]["seats"]][:2] == ["Anna", "Bot East"]
    assert (own["summary"]["seat"], shown["summary"]["seat"]) == (0, None)
    assert room not in json.dumps(shown)
    for wrong in ("", room, "../guest:x", "f" * 20):
        assert await stranger.error("game", game=wrong) == "unknown_game"


async def test_a_replay_is_sent_only_when_asked_for_and_is_limited_by_its_deals(
    start, sqlite_url, connect, clock, game
):
    hub = await start(sqlite_url, max_per_address=100)
    reader, deals = await connect(hub), len(game.match.played)
    await hub.community.results.close(
        game := recast(game, [reader.player, None, None, None], clock.now())
    )

    for _ in range(math.ceil(1500 / deals)):
        assert len((await reader.ok("game", game=game.match.id, replay=True))["replay"]) == deals

    assert await reader.error("game", game=game.match.id, replay=True) == "rate_limited"
    assert "replay" not in await reader.ok("game", game=game.match.id)


@pytest.mark.usefixtures("quick_experts")
async def test_deleting_a_profile_removes_it_everywhere(hub, connect, clock, game):
    ana, bo = await connect(hub, name="Anastasia"), await connect(hub, name="Bo")
    await ana.ok("daily")
    await ana.ok("ping")
    await ana.play()
    shared = recast(game, [ana.player, bo.player, "c" * 16, "d" * 16], clock.now(), winner=0)
    await hub.community.results.close(shared)
    phone = await connect(hub)
    token = (await phone.ok("redeem", code=(await ana.ok("transfer"))["code"]))["token"]
    await phone.ok("hello", token=token)
    unused = (await ana.ok("transfer"))["code"]
    await seat_table([bo, ana], start=False)

    await ana.ok("delete_profile")
    assert await ana.error("profile") == "hello_first"
    for request in ("profile", "transfer", "daily"):
        assert await phone.error(request) == "bad_token"
    await hub.profiles.follow_notices()
    assert await phone.close_code() == 1012
    for dead in (ana.token, token):
        assert await ana.error("hello", token=dead) == "bad_token"
    assert await bo.error("redeem", code=unused) == "bad_transfer"
    assert bo.state["seats"][1]["name"] is None
    seat = (await bo.ok("game", game=shared.match.id))["summary"]["seats"][0]
    assert (seat["name"], seat["player"]) == (None, None)
    for name, value in (await contents(hub.store)).items():
        assert ana.player not in name and "Anastasia" not in repr(value)
        assert name == "notices" or not isinstance(value, list) or ana.player not in value
    assert (await bo.ok("profile"))["played"] == 1
    assert (await ana.ok("hello"))["player"] != ana.player


async def test_a_damaged_profile_lets_its_device_start_afresh(one_hub, connect):
    ana = await connect(one_hub)
    await one_hub.store.put(f"guest:{ana.player}", b"\x01junk")
    assert await ana.error("hello", token=ana.token) == "bad_token"
    assert (await ana.ok("ping"))["now"]


async def test_costly_requests_are_limited_by_address(start, sqlite_url, connect):
    ana = await connect(await start(sqlite_url, max_per_address=2))
    for request, fields in (("transfer", {}), ("export", {}), ("board", {"board": "wins"})):
        replies = [
            await ana.ask(request, **fields) for _ in range(30 if request == "transfer" else 100)
        ]
        assert replies[0]["type"] == "ok"
        assert "rate_limited" in {reply.get("code") for reply in replies}
        assert "slow down" not in replies[-1].get("message", "")
