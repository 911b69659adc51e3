"""A value that a newer hub wrote stays as it is, and whoever needs it is sent to another hub."""

import zlib

import msgspec
import pytest
from msgspec.structs import replace

from belote_hub.server.community import calendar
from support.community import contents, opening_of, recast
from support.wire import seat_table


def with_new_field(data):
    checksummed = data[0] > 1
    body = data[5 if checksummed else 1 :]
    compressed = body[:1] == b"x"
    value = msgspec.msgpack.decode(zlib.decompress(body) if compressed else body)
    body = msgspec.msgpack.encode({**value, "colour": "green"})
    body = zlib.compress(body) if compressed else body
    return data[:1] + (zlib.crc32(body).to_bytes(4) if checksummed else b"") + body


def with_new_version(data):
    return bytes([31]) + data[1:]


@pytest.fixture(params=[with_new_field, with_new_version])
def make_newer(request, one_hub):
    """Rewrites the one value whose key begins so, and gives a check that it then stays."""

    async def rewrite(prefix):
        [(key, data)] = [i for i in (await contents(one_hub.store)).items() if prefix in i[0]]
        await one_hub.store.put(key, newer := request.param(data))

        async def is_untouched():
            return await one_hub.store.get(key) == newer

        return is_untouched

    return rewrite


@pytest.mark.parametrize(
    ("prefix", "kind"),
    [
        ("guest:", "hello"),
        ("token:", "hello"),
        ("guest:", "delete_profile"),
        ("transfer:", "redeem"),
        ("daily:", "day"),
        ("result:", "game"),
        ("result:", "profile"),
        ("result:", "export"),
    ],
)
async def test_a_request_that_needs_it_is_sent_on(
    one_hub, connect, clock, game, make_newer, prefix, kind
):
    ana = await connect(one_hub)
    result = recast(game, [ana.player, None, None, None], clock.now())
    await one_hub.community.results.close(result)
    await one_hub.community.days.open(calendar.day_at(clock.now()))
    fields = {
        "hello": {"token": ana.token, "name": "Another name"},
        "redeem": {"code": (await ana.ok("transfer"))["code"]},
        "game": {"game": result.match.id},
    }
    is_untouched = await make_newer(prefix)
    assert await ana.error(kind, **fields.get(kind, {})) == "unavailable"
    assert await ana.close_code() == 1012
    assert await is_untouched()


async def test_a_newer_profile_keeps_nobody_else_from_a_board(
    one_hub, connect, clock, game, make_newer
):
    ana, bo = await connect(one_hub, name="Ana"), await connect(one_hub)
    won = recast(game, [ana.player, None, None, None], clock.now(), winner=0)
    await one_hub.community.results.close(won)
    await make_newer(f"guest:{ana.player}")
    [row] = (await bo.ok("board", board="wins"))["top"]
    assert (row["player"], row["name"][:5]) == (ana.player, "Guest")


@pytest.mark.parametrize("prefix", ["opening:", "guest:"])
async def test_a_sweep_leaves_its_game_for_a_newer_hub(one_hub, clock, game, make_newer, prefix):
    guest, _ = await one_hub.community.guests.create("Ana")
    result = recast(game, [guest.player, None, None, None], clock.now())
    opening = opening_of(result)
    await one_hub.community.results.open(replace(opening, match=replace(opening.match, gone=(0,))))
    is_untouched = await make_newer(prefix)
    await clock.skip(one_hub.community.first_look)
    assert [await one_hub.sweeper.sweep() for _ in range(2)] == [1, 0]
    assert await one_hub.store.place("pending", result.match.id)
    assert await is_untouched()


async def test_a_game_that_ends_with_a_newer_profile_sends_its_people_on(
    one_hub, connect, make_newer
):
    ana = await connect(one_hub)
    await seat_table([ana], target=1)
    is_untouched = await make_newer("guest:")
    await ana.play()
    assert await ana.close_code() == 1012
    assert await is_untouched()
