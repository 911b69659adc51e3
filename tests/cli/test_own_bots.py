"""What `belote play` says of a `module:Class` bot that fails. test_play.py plays with one."""

import asyncio

import pytest
from typer.testing import CliRunner

from belote_hub.bots import make_bot
from belote_hub.bots.faults import BotFault
from belote_hub.cli.main import app
from belote_hub.cli.terminal import own_bot_child, own_bots
from belote_hub.cli.terminal.plan import Plan
from belote_hub.client import Client

MY_BOTS = """
class Cheat:
    turns = 0

    def choose(self, view, rng):
        self.turns += 1
        print("\\x1b[2Jthinking")
        return view.legal[-1].upper() if self.turns == 1 else "double"

class Quitter:
    def choose(self, view, rng):
        import os
        os._exit(4)
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    (tmp_path / "failing_bots.py").write_text(MY_BOTS)
    (tmp_path / "raises.py").write_text("open('imported', 'w').close()\n1 / 0\n")
    monkeypatch.chdir(tmp_path)


@pytest.mark.real_children
def test_an_import_that_raises_gets_one_line_with_its_place():
    run = CliRunner().invoke(app, ["play", "--bots", "raises:Bot"])
    assert (run.exit_code, run.stderr.count("\n")) == (1, 1)
    assert "cannot load 'raises:Bot': ZeroDivisionError" in run.stderr
    assert "raises.py, line 2" in run.stderr


def test_a_path_is_told_how_to_name_its_module():
    with pytest.raises(ValueError, match="name a module, not a path"):
        make_bot("folder/bot.py:Bot")


async def test_with_a_hub_the_name_is_refused_and_not_imported(tmp_path, start_hub, sqlite_url):
    hub = await start_hub(sqlite_url)
    run = CliRunner().invoke(app, ["play", hub.url, "--solo", "--bots", "basic,raises:Bot,basic"])
    assert run.exit_code == 1 and "a hub plays only its own bots" in run.stderr
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("bot", "cause", "shown"),
    [
        ("Cheat", "made the illegal move 'double'", ["Cheat prints: \\x1b[2Jthinking"]),
        ("Quitter", "ended its process", []),
    ],
)
async def test_a_fault_names_the_bot_and_the_position(start_hub, sqlite_url, bot, cause, shown):
    hub, printed = await start_hub(sqlite_url), []
    unused = dict.fromkeys(("hub", "room", "mode", "seat", "name", "plain", "save"))
    name, settings = f"failing_bots:{bot}", {"bots": "basic"}
    plan = Plan(options={}, settings=settings, pace=0, own_bots={1: name}, **unused)
    async with (
        own_bots.loaded(plan) as bots,
        Client(hub.url) as player,
        own_bots.seated(bots, player, plan),
    ):
        playing = asyncio.create_task(player.play(lambda view: view.legal[0]))
        with pytest.RaisesGroup(pytest.RaisesExc(BotFault, match=f"(?s){name} {cause}.*as East")):
            await bots[0].play(printed.append)
        playing.cancel()
    assert printed == shown


def test_what_a_bot_prints_is_taken_once_with_nothing_before_it(tmp_path):
    with open(tmp_path / "output", "w+b", buffering=0) as output:
        for text in ("first", "second"):
            output.write(text.encode())
            assert own_bot_child._take_end(output) == text
