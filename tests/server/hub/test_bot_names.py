"""A hub never imports a name that came over the network."""

import ast
from pathlib import Path

import msgspec
import pytest

from belote_hub.bots import make_bot
from belote_hub.protocol.answers import ANSWERS
from belote_hub.server.thinking import jobs

NAME = "telltale:Bot"
TELLTALE = """
open(__file__ + ".imported", "w").close()

class Bot:
    def choose(self, view, rng):
        return view.legal[0]
"""
NAMING_A_BOT = {
    "create": lambda bots: {"settings": {"bots": bots}},
    "solo": lambda bots: {"settings": {"bots": bots}},
    "configure": lambda bots: {"settings": {"bots": bots}},
    "start": lambda bots: {"bots": bots},
}


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """The file that `telltale` leaves when it is imported."""
    (tmp_path / "telltale.py").write_text(TELLTALE)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "telltale.py.imported"


async def test_no_request_makes_a_hub_import_a_module(imported, start_hub, sqlite_url, connect):
    hub = await start_hub(sqlite_url)
    for codec in "json", "msgpack":
        host = await connect(hub, codec=codec)
        await host.ok("create")
        for request, fields in NAMING_A_BOT.items():
            for bots in NAME, ["basic", NAME, "basic", "basic"]:
                assert await host.error(request, **fields(bots)) == "bad_message"
        await host.ok("start", bots="basic")
    # Nor would a name that got past the protocol's check.
    with pytest.raises(ValueError, match="unknown level"):
        jobs.choose(NAME, None, b"")
    assert not imported.exists()
    make_bot(NAME)
    assert imported.exists()


def test_those_are_all_the_requests_that_name_a_bot():
    naming = {
        request.__struct_config__.tag
        for request in ANSWERS
        if b'"beginner"' in msgspec.json.encode(msgspec.json.schema(request))
    }
    assert naming == NAMING_A_BOT.keys()


def test_the_server_has_no_means_to_import_by_name():
    for path in (Path(__file__).parents[3] / "server").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert "make_bot" not in source and "__import__" not in source, path
        for node in ast.walk(ast.parse(source)) if "import_module" in source else ():
            if isinstance(node, ast.Call) and "import_module" in ast.unparse(node.func):
                assert isinstance(node.args[0], ast.Constant), path
