"""The hub owns a profile, and every device follows it."""

import math
from functools import partial

import pytest

from belote_hub.protocol.codes import ALPHABET
from belote_hub.server.community.tokens import hashed
from belote_hub.server.timings import DAY
from support.community import contents
from support.waiting import eventually
from support.wire import seat_table


@pytest.fixture
def connect(connect):
    return partial(connect, updates=True)


@pytest.fixture
def add_device(connect):
    async def add(hub, owner, device="Phone"):
        wire = await connect(hub, device=device)
        code = (await owner.ok("transfer"))["code"]
        wire.token = (await wire.ok("redeem", code=code))["token"]
        await wire.ok("hello", token=wire.token, updates=True)
        return wire

    return add


async def why_refused(wire, token):
    reply = await wire.ask("hello", token=token)
    return reply.get("code"), reply.get("reason")


async def new_key(wire, **fields):
    return (await wire.ok("recovery_key", **fields))["recovery"]


async def told(wire):
    await wire.ok("ping")
    return [frame for frame in wire.frames if frame["type"] == "profile"][-1]


async def forget_devices(hub, player):
    """Leaves the profile as the first release stored it."""
    await hub.store.delete(f"keyring:{player}")


async def test_a_new_name_reaches_every_device_and_table(start, redis_url, connect, add_device):
    here, there = await start(redis_url), await start(redis_url)
    ana, bo = await connect(here, name="Ana"), await connect(there, name="Bo")
    tablet, phone = await add_device(here, ana), await add_device(there, ana)
    await seat_table([bo, phone], start=False)

    assert (await ana.ok("rename", name=" Anna\u202e "))["name"] == "Anna"

    assert (await told(tablet))["name"] == "Anna"
    await there.profiles.follow_notices()
    assert (await told(phone))["name"] == bo.state["seats"][1]["name"] == "Anna"
    await tablet.ok("hello", name="Annie")
    await there.profiles.follow_notices()
    assert (await told(phone))["name"] == "Annie"


async def test_an_empty_name_is_a_guests_name(one_hub, connect):
    ana = await connect(one_hub, name="Ana")
    assert (await ana.ok("hello", name=""))["name"] == "Ana"
    assert (await ana.ok("rename", name="  "))["name"] == f"Guest {ana.player[:4].upper()}"


async def test_a_hidden_name_cannot_be_renamed(one_hub, connect):
    ana = await connect(one_hub, name="Rude")
    await one_hub.community.guests.hide_name(ana.player)
    assert (await ana.ok("rename", name="Ruder"))["name"].startswith("Guest ")


async def test_a_refused_token_says_why(hub, connect, add_device):
    ana, asker = await connect(hub), await connect(hub)
    phone, tablet = await add_device(hub, ana), await add_device(hub, ana, "Tablet")
    devices = {row["name"]: row for row in (await ana.ok("devices"))["devices"]}
    assert {name: row["this"] for name, row in devices.items()} == {
        "": True,
        "Phone": False,
        "Tablet": False,
    }

    for _ in range(2):
        await ana.ok("sign_out", device=devices["Phone"]["device"])

    assert await phone.close_code() == 1012
    assert await why_refused(asker, phone.token) == ("bad_token", "signed_out")
    assert len((await tablet.ok("devices"))["devices"]) == 2
    await tablet.ok("delete_profile")
    for token in (ana.token, tablet.token):
        assert await why_refused(asker, token) == ("bad_token", "deleted")
    assert await why_refused(asker, "x" * 43) == ("bad_token", "unknown")


async def test_a_device_signs_itself_out(one_hub, connect):
    ana = await connect(one_hub)
    [own] = (await ana.ok("devices"))["devices"]
    for wrong in ({}, {"device": own["device"], "others": True}):
        assert await ana.error("sign_out", **wrong) == "bad_message"
    await ana.ok("sign_out", device=own["device"])
    assert await ana.error("profile") == "hello_first"
    assert await why_refused(ana, ana.token) == ("bad_token", "signed_out")


async def test_signing_out_all_others_ends_released_tokens_too(hub, connect, add_device):
    ana, asker = await connect(hub), await connect(hub)
    asleep, awake = await add_device(hub, ana), await add_device(hub, ana)
    await asleep.close()
    await forget_devices(hub, ana.player)

    await ana.ok("hello")
    await ana.ok("sign_out", others=True)

    assert await awake.close_code() == 1012
    for other in (asleep, awake):
        assert await why_refused(asker, other.token) == ("bad_token", "signed_out")
    assert (await (await add_device(hub, ana)).ok("profile"))["player"] == ana.player
    assert (await asker.ok("hello", token=ana.token))["player"] == ana.player


async def test_a_thief_who_is_signed_out_has_no_way_back(start, redis_url, connect, add_device):
    here, there = await start(redis_url), await start(redis_url)
    ana, accomplice = await connect(here), await connect(there)
    thief = await add_device(there, ana)
    spare = (await thief.ok("transfer"))["code"]

    await ana.ok("sign_out", others=True)

    # The thief's hub has not heard yet.
    for request in ("transfer", "recovery_key", "devices", "delete_profile"):
        assert await thief.error(request) == "bad_token"
    assert await thief.error("sign_out", others=True) == "bad_token"
    for request in ("peek_transfer", "redeem"):
        assert await accomplice.error(request, code=spare) == "bad_transfer"
    await there.profiles.follow_notices()
    assert await thief.close_code() == 1012


async def test_looking_at_a_transfer_spends_nothing(one_hub, connect):
    ana, scanner, phone = [await connect(one_hub, name=name) for name in ("Ana", "", "")]
    link = f"https://belote.example/%23transfer%3D{(await ana.ok('transfer'))['code']}?fbclid=x"
    assert (await scanner.ok("peek_transfer", code=link))["name"] == "Ana"
    assert (await phone.ok("redeem", code=link))["player"] == ana.player
    assert await scanner.error("peek_transfer", code=link) == "bad_transfer"


async def test_a_recovery_key_restores_the_profile_and_is_not_stored(hub, connect):
    ana, later = await connect(hub, name="Ana"), await connect(hub)
    key = await new_key(ana)
    letters = key.replace("-", "")
    assert len(letters) * math.log2(len(ALPHABET)) >= 100
    await ana.ok("sign_out", device=(await ana.ok("devices"))["devices"][0]["device"])

    for typed in (key, f" {key.lower().replace('-', ' ')}\n"):
        token = (await later.ok("recover", recovery=typed))["token"]

    assert (await later.ok("hello", token=token))["name"] == "Ana"
    stored = repr(await contents(hub.store))
    assert hashed(letters) in stored
    assert letters not in stored and key not in stored
    for wrong in ("", key[:-1], "A" * 24):
        assert await later.error("recover", recovery=wrong) == "bad_recovery"
    await later.ok("delete_profile")
    await later.ok("hello")
    assert await later.error("recover", recovery=key) == "bad_recovery"


async def test_a_key_replaced_with_itself_ends_at_once(one_hub, connect):
    ana = await connect(one_hub)
    first = await new_key(ana)
    assert await ana.error("recovery_key", old="A" * 24) == "bad_recovery"
    second, repeat = [await new_key(ana, old=first, key="k" * 16) for _ in range(2)]
    assert first != second == repeat
    assert (await told(ana))["recovery"]["old_until"] is None
    assert await ana.error("recover", recovery=first) == "bad_recovery"
    await ana.ok("recover", recovery=second)


async def test_a_key_replaced_without_it_lasts_14_days_and_every_device_is_told(
    one_hub, connect, add_device, clock
):
    ana = await connect(one_hub)
    key, phone = await new_key(ana), await add_device(one_hub, ana)

    await new_key(phone)

    until = (await told(ana))["recovery"]["old_until"]
    assert until == clock.now() + 14_000 * DAY
    await clock.skip(13.9 * DAY)
    later = await connect(one_hub)
    assert (await later.ok("hello", token=ana.token))["recovery"]["old_until"] == until
    await later.ok("recover", recovery=key)
    await clock.skip(0.2 * DAY)
    later = await connect(one_hub)
    assert await later.error("recover", recovery=key) == "bad_recovery"
    assert (await later.ok("hello", token=ana.token))["recovery"]["old_until"] is None


async def test_a_thief_cannot_evict_the_owner(one_hub, connect, add_device):
    ana = await connect(one_hub)
    key, thief = await new_key(ana), await add_device(one_hub, ana)
    stolen = await new_key(thief, old=await new_key(thief))
    replies = [await thief.ask("recovery_key") for _ in range(10)]
    assert replies[-1]["code"] == "rate_limited"
    await thief.ok("sign_out", others=True)

    owner = await connect(one_hub)
    await owner.ok("hello", token=(await owner.ok("recover", recovery=key))["token"])
    await owner.ok("sign_out", others=True)
    await new_key(owner, old=key)

    again = await connect(one_hub)
    for thiefs_key in (stolen, replies[0]["recovery"]):
        assert await again.error("recover", recovery=thiefs_key) == "bad_recovery"
    assert await why_refused(again, thief.token) == ("bad_token", "signed_out")


async def test_a_recovery_key_lasts_as_long_as_its_profile(one_hub, connect, clock):
    ana = await connect(one_hub)
    key = await new_key(ana)
    for _ in range(2):
        await clock.skip(300 * DAY)
        later = await connect(one_hub, token=ana.token)
    assert (await later.ok("recover", recovery=key))["player"] == ana.player


async def test_guests_of_a_store_that_came_back_empty_are_sent_to_hello(hub, connect):
    guests = [await connect(hub) for _ in range(60)]
    await hub.profiles.look()
    for name in await contents(hub.store):
        await hub.store.delete(name)
    newcomer = await connect(hub)

    for _ in range(2):
        await hub.profiles.look()

    assert {await guest.close_code() for guest in guests} == {1012}
    assert (await newcomer.ok("profile"))["player"] == newcomer.player


async def test_signing_out_others_with_a_new_token_ends_a_copy_of_this_one(one_hub, connect):
    ana, fresh = await connect(one_hub, device="Laptop"), "f" * 32
    thief = await connect(one_hub, token=ana.token)
    [before] = (await ana.ok("devices"))["devices"]

    for _ in range(2):
        await ana.ok("sign_out", others=True, token=fresh)

    await eventually(lambda: thief.closed)
    visitor = await connect(one_hub)
    assert await why_refused(visitor, ana.token) == ("bad_token", "signed_out")
    assert (await visitor.ok("hello", token=fresh))["player"] == ana.player
    [after] = (await ana.ok("devices"))["devices"]
    assert (after["this"], after["name"], after["added"]) == (True, "Laptop", before["added"])


async def test_a_new_token_must_be_long_and_unused(one_hub, connect):
    ana, bo, gone = [await connect(one_hub) for _ in range(3)]
    await gone.ok("delete_profile")
    for token in "short", "é" * 40, bo.token, gone.token:
        assert await ana.error("sign_out", others=True, token=token) == "bad_message"
    assert await ana.error("sign_out", device="a", token="f" * 32) == "bad_message"
    for wire in ana, bo:
        assert (await wire.ok("hello", token=wire.token))["player"] == wire.player
