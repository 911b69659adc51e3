import pytest

from belote_hub.client import Client, Disconnected


@pytest.fixture
async def hub(clock, start_hub, sqlite_url):
    return await start_hub(sqlite_url, passphrase="L'atout maître", max_per_address=40)


async def test_it_is_asked_only_to_make_a_new_guest(hub, connect):
    wire = await connect(hub, hello=False)
    for wrong in None, " ", "l'atout", "0" * 20:
        assert await wire.error("hello", passphrase=wrong) == "passphrase"
    assert await wire.error("list") == "hello_first"
    member = await connect(hub, passphrase=" l\u2019ATOUT  maitre ")
    await connect(hub, token=member.token)
    key = (await member.ok("recovery_key"))["recovery"]
    await connect(hub, passphrase=key.lower())
    code = (await member.ok("transfer"))["code"]
    await (await connect(hub, passphrase=code)).ok("redeem", code=code)
    assert await wire.error("hello", passphrase=code) == "passphrase"
    await hub.hub.services.operator.bans.impose(member.player, None, None)
    assert await wire.error("hello", passphrase=key) == "passphrase"

    with pytest.raises(Disconnected, match="passphrase"):
        await Client(hub.url).connect()
    async with Client(hub.url, passphrase="l'atout maître") as client:
        assert client.player


async def test_wrong_tries_are_limited_and_right_ones_are_not(hub, connect, clock):
    members = [await connect(hub, passphrase="L'atout maître") for _ in range(21)]
    wire = await connect(hub, hello=False)
    codes = [await wire.error("hello", passphrase=f"guess {n}") for n in range(21)]
    assert codes == ["passphrase"] * 20 + ["rate_limited"]
    assert await wire.error("hello", passphrase="L'atout maître") == "rate_limited"
    await connect(hub, token=members[0].token)
    await clock.skip(31)
    await connect(hub, passphrase="L'atout maître")
