"""A bot plays the games that it says it knows, and is refused the others."""

import json

import pytest
from typer.testing import CliRunner

from belote_hub.cli.main import app

MY_BOTS = """
from belote_hub.bots import Bot

class Duck:
    def choose(self, view, rng):
        return view.legal[0]

class Old(Duck, Bot):
    pass

class New(Duck):
    rules = 2
"""


@pytest.fixture
def arena(tmp_path, monkeypatch):
    (tmp_path / "bots_that_know.py").write_text(MY_BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda line: CliRunner().invoke(app, ["arena", "--deals", "6", "--json", *line.split()])


@pytest.mark.parametrize("bot", ["bots_that_know:Old", "bots_that_know:Duck"])
@pytest.mark.parametrize("game", ["--game contree", "--rule no_and_all_trump"])
def test_a_bot_that_does_not_say_that_it_knows_a_game_is_refused_it(arena, bot, game):
    assert arena(f"basic {bot} --game belote").exit_code == 0
    refused = arena(f"basic {bot} {game}")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert f"{bot} plays only classic Belote" in refused.stderr and "rules = 2" in refused.stderr


def test_the_arena_plays_the_game_that_is_named(arena):
    belote, contree = (
        json.loads(arena(f"basic bots_that_know:New --game {game}").stdout)["margin"]
        for game in ("belote", "Contrée")
    )
    assert belote != contree


def test_an_unknown_game_gets_one_line(arena):
    refused = arena("basic basic --game bridge")
    assert refused.exit_code == 2 and refused.stderr.count("\n") == 1
    assert "there are belote, concours, coinche, contree" in refused.stderr
