"""Programs written for the release keep working, unchanged."""

import ast
import asyncio
import doctest
import json
import re
from importlib import import_module

import pytest

from belote_hub.server.client import Client
from released import surface
from released.comparing import differences
from released.release import FIXTURES, PROGRAMS, run

SURFACE = json.loads((FIXTURES / "surface.json").read_text())
RELEASED = PROGRAMS / "released"


def test_every_name_argument_command_and_flag_is_still_there(app):
    today = surface.names() | surface.command_line(app)
    broken = [f"{name}: is missing" for name in SURFACE if name not in today]
    for name in SURFACE.keys() & today.keys():
        old, new = dict(SURFACE[name]), today[name]
        if more := set(new.get("required", ())) - set(old.pop("required", ())):
            broken.append(f"{name}: now requires {more}")
        broken += differences(old, new, name)
    assert broken == []


def test_the_librarys_two_names_give_the_same_objects():
    old, new = import_module("belote_hub.server.client"), import_module("belote_hub.client")
    assert old.__all__ == new.__all__
    assert [name for name in new.__all__ if getattr(old, name) is not getattr(new, name)] == []


def test_the_two_programs_use_every_released_name():
    trees = [ast.parse(path.read_text()) for path in PROGRAMS.glob("every_*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    used = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}
    public = {name.rpartition(".")[2] for name in SURFACE if name.startswith("belote_hub.")}
    assert public - used == {"contract()"}  # That stands for the class of `Deal.contract`.


async def test_the_rules_give_what_they_gave():
    printed = await run(PROGRAMS / "every_rule.py", FIXTURES / "record.json")
    assert printed.splitlines() == (FIXTURES / "every_rule.txt").read_text().splitlines()


async def test_the_library_does_what_it_did(open_fixture, sqlite_url, fixed_bots):
    hub = await open_fixture(sqlite_url)
    assert await run(PROGRAMS / "every_request.py", hub.url, FIXTURES / "contents.json") == "done\n"


def test_the_readmes_tour_of_the_rules():
    assert doctest.testfile(str(RELEASED / "readme_rules.txt"), module_relative=False) == (0, 4)


def best_score(printed):
    return max(map(int, re.search(r"\((\d+), (\d+)\)", printed).groups()))


async def test_the_rules_manuals_program():
    assert best_score(await run(RELEASED / "rules_library.py")) >= 500


@pytest.fixture
async def hub(open_fixture, sqlite_url):
    return await open_fixture(sqlite_url)


async def test_the_readmes_client(hub):
    code = (RELEASED / "readme_client.py").read_text()
    assert code.count("localhost:8765") == 1
    code = code.replace("localhost:8765", f"127.0.0.1:{hub.port}")
    assert best_score(await run("-P", "-c", code)) >= 1000


async def test_the_example_that_plays_a_game(hub):
    printed = await run(RELEASED / "play_a_game.py", f"127.0.0.1:{hub.port}")
    assert best_score(printed) >= 500
    assert printed.endswith("Deals: verified\n")


async def test_the_bot_manuals_challenge(hub):
    assert best_score(await run(RELEASED / "challenge.py", f"127.0.0.1:{hub.port}")) >= 300


async def test_the_example_that_seats_a_bot(hub):
    async def host_a_game():
        await host.wait_for(lambda table: any(seat["online"] for seat in table.seats))
        await host.start("basic")

    async with Client(hub.url) as host:
        await host.create({"target": 100}, sit=False)
        printed, _ = await asyncio.gather(
            run(RELEASED / "seat_a_bot.py", host.invite), host_a_game()
        )
        table = await host.wait_for(lambda table: table.phase == "over")
    assert printed.endswith(f"Final score: {table.totals}\n")
