"""One profile on several devices, through the library."""

import pytest

from belote_hub.client import Disconnected, HubError
from support.meddler import Cut


@pytest.fixture
async def devices(hub, client):
    laptop, guest = await client(hub.url, name="Ana", device="Laptop"), await client(hub.url)
    link = await laptop.transfer()
    assert await guest.peek_transfer(link) == {"player": laptop.player, "name": "Ana"}
    return laptop, await client(hub.url, token=await guest.redeem(link), device="Phone")


async def profile_event(client):
    return await anext(event async for event in client.events() if event["event"] == "profile")


async def test_a_new_name_reaches_every_device(devices):
    laptop, phone = devices
    assert await laptop.rename(" Inès ") == laptop.name == "Inès"
    assert await profile_event(phone) == {"event": "profile", "name": "Inès", "recovery": None}
    assert phone.name == "Inès"


@pytest.mark.parametrize("how", ["by name", "all others", "deleted"])
async def test_a_device_whose_token_ends_stops_with_the_reason(devices, how):
    laptop, phone = devices
    listed = {device["name"]: device["device"] for device in await laptop.devices()}
    if how == "deleted":
        await laptop.delete_profile()
    else:
        await (
            laptop.sign_out(listed["Phone"]) if how == "by name" else laptop.sign_out(others=True)
        )
        assert [device["name"] for device in await laptop.devices()] == ["Laptop"]
    with pytest.raises(Disconnected) as stop:
        async for _ in phone.events():
            pass
    reason = "deleted" if how == "deleted" else "signed_out"
    assert (stop.value.code, stop.value.reason) == ("bad_token", reason)


async def test_signing_this_device_out_closes_the_client(devices):
    laptop, phone = devices
    with pytest.raises(ValueError, match="name a device"):
        await phone.sign_out()
    await phone.sign_out(next(each["device"] for each in await phone.devices() if each["this"]))
    with pytest.raises(Disconnected, match="closed"):
        await phone.ping()
    assert len(await laptop.devices()) == 1


async def test_a_recovery_key_restores_the_profile_until_it_is_replaced(hub, client, devices):
    (laptop, phone), guest = devices, await client(hub.url)
    key = await laptop.recovery_key()
    assert (await profile_event(phone))["recovery"] == phone.recovery is not None
    assert (await client(hub.url, token=await guest.recover(key))).player == laptop.player
    await laptop.recovery_key(old=key)
    with pytest.raises(HubError) as refusal:
        await guest.recover(key)
    assert refusal.value.code == "bad_recovery"


async def test_a_lost_reply_makes_no_second_recovery_key(meddler, client):
    ana, lost = await client(meddler.url, codec="json"), []

    def lose_the_first(frame, request):
        if request and request["type"] == "recovery_key" and not lost:
            lost.append(frame["recovery"])
            raise Cut
        return frame

    meddler.down = lose_the_first
    assert [await ana.recovery_key()] == lost
    assert ana.recovery["old_until"] is None
