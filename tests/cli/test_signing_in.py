"""The terminal keeps its tokens, and the hub keeps the name."""

import io
import json

import pytest
from rich.console import Console

from belote_hub.cli.terminal import tokens
from belote_hub.cli.terminal.signing_in import sign_in
from belote_hub.client import Client
from belote_hub.client.address import parse_address


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tokens.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")


@pytest.fixture
async def hub(start_hub, sqlite_url):
    return await start_hub(sqlite_url)


async def visit(hub, name):
    """The closed client, and what the terminal said."""
    console = Console(file=io.StringIO())
    client = await sign_in(hub.url, name, console)
    await client.close()
    return client, console.file.getvalue()


async def test_a_name_changed_elsewhere_is_not_changed_back(hub):
    ana, said = await visit(hub, "Ana")
    assert (ana.name, said) == ("Ana", "")
    async with Client(hub.url, token=ana.token, name="Anna"):
        again, said = await visit(hub, "Ana")
    assert (again.player, again.name) == (ana.player, "Anna")
    assert said == "Your name on this hub is now Anna.\n"


@pytest.mark.parametrize("name", ["Ana", None])
async def test_a_hub_on_the_wrong_store_costs_no_profile(
    hub, start_hub, sqlite_url, tmp_path, name
):
    ana, _ = await visit(hub, name)
    await hub.stop()
    wrong = await start_hub(f"sqlite:///{tmp_path / 'wrong.db'}", port=hub.port)
    guest, said = await visit(wrong, name)
    assert guest.player != ana.player and "Its key is kept" in said
    assert (await visit(wrong, name))[0].player == guest.player
    await wrong.stop()
    right = await start_hub(sqlite_url, port=hub.port)
    assert (await visit(right, name))[0].player == ana.player


async def test_a_token_file_of_the_first_release_is_read_and_stays_readable_to_it(hub, tmp_path):
    ana, _ = await visit(hub, "Ana")
    site = parse_address(hub.url).site
    released = {"format": 1, "hub": site, "name": "Ana", "token": ana.token}
    for file in (tmp_path / "data" / "tokens").iterdir():
        assert json.loads(file.read_text()).items() >= released.items()
        file.write_text(json.dumps(released))
    assert (await visit(hub, None))[0].player == ana.player


@pytest.mark.parametrize("ending", ["deleted", "signed out"])
async def test_a_token_that_has_ended_is_told_once_and_forgotten(hub, ending):
    ana, _ = await visit(hub, None)
    async with Client(hub.url, token=ana.token) as same, Client(hub.url) as guest:
        token = await guest.redeem(await same.transfer())
    async with Client(hub.url, token=token) as phone:
        await (phone.delete_profile() if ending == "deleted" else phone.sign_out(others=True))
    guest, said = await visit(hub, None)
    assert ending in said and "kept" not in said
    assert tokens.recall(parse_address(hub.url).site, None) == [guest.token]


async def test_a_recovery_key_that_was_replaced_unseen_is_told(hub):
    ana, _ = await visit(hub, "Ana")
    async with Client(hub.url, token=ana.token) as thief:
        await thief.recovery_key()
        assert (await visit(hub, "Ana"))[1] == ""
        await thief.recovery_key()
        assert (await thief.devices())[0]["name"].startswith("belote play")
    assert "recovery key was replaced" in (await visit(hub, "Ana"))[1]
