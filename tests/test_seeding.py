"""The suite's own promise: a test's decks follow from its seed, and only under the suite."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from support import seeds
from support.simulation.world import simulate

GAMES = """
import asyncio
from belote_hub.client import Client
from support.hub_process import HubProcess

async def hands(url):
    async with Client(url) as ana, Client(url) as ben:
        await ben.join((await ana.create()).room)
        await ana.start()
        await asyncio.gather(*(dealt(client) for client in (ana, ben)))
        return ana.table.hand, ben.table.hand

async def dealt(client):
    while not client.table.hand:
        await asyncio.sleep(0.01)

async def test_games(start_hub, sqlite_url, tmp_path):
    here = await hands((await start_hub(sqlite_url)).url)
    with HubProcess(f"sqlite:///{tmp_path}/other.db") as hub:
        there = await hands(hub.url)
    assert here != there
    raise AssertionError(f"dealt {here} {there}")
"""


def test_a_failure_says_how_to_get_the_same_decks_again(tmp_path):
    (tmp_path / "test_games.py").write_text(GAMES)
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}

    def failure(*arguments):
        command = [sys.executable, "-m", "pytest", "-p", "conftest", "--asyncio-mode=auto"]
        done = subprocess.run(
            [*command, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert "AssertionError: dealt" in done.stdout, done.stdout + done.stderr
        dealt = done.stdout.partition("AssertionError: dealt")[2].splitlines()[0]
        again = done.stdout.partition("same decks again: ")[2].splitlines()[0]
        return dealt, shlex.split(again.partition("pytest ")[2])

    dealt, again = failure("--seed", "7")

    assert failure(*again)[0] == dealt


def test_another_seed_draws_other_values(monkeypatch, tmp_path):
    def first_draw(seed, folder):
        (tmp_path / folder).mkdir()
        monkeypatch.setenv(seeds.SEED, seed)
        monkeypatch.setenv(seeds.FOLDER, str(tmp_path / folder))
        return seeds.draw("series", 16)

    assert first_draw("1", "a") == first_draw("1", "b") != first_draw("2", "c")


def test_the_product_alone_ignores_the_seed(tmp_path):
    code = "from belote_hub.server.hub.randomness import *; print(new_randomness().secret)"

    def first_secret(folder):
        (tmp_path / folder).mkdir()
        env = os.environ | {"PYTHONPATH": "", seeds.FOLDER: str(tmp_path / folder)}
        return subprocess.check_output([sys.executable, "-P", "-c", code], env=env)

    assert first_secret("a") != first_secret("b")


def test_a_simulations_seed_gives_the_same_run_in_another_process():
    script = "from support.simulation.world import simulate; print(list(simulate(3).tables))"
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(Path(__file__).parent)}
    there = subprocess.check_output([sys.executable, "-P", "-c", script], env=env, text=True)

    assert there.strip() == str(list(simulate(3).tables))
