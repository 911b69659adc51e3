import os
import subprocess
import sys

import pytest

from belote_hub.bots.engine import compiler

SMALL = """
from belote_hub.bots.engine.compiler import compiled

@compiled("int64(int64)")
def factorial(n):
    return n * factorial(n - 1) if n else 1

print(factorial(5), sum(factorial.stats.cache_hits.values()))
"""
WHOLE = """
import random
from belote_hub.bots import make_bot
from belote_hub.bots.engine.search import search
from belote_hub.rules import DECK, Game

game = Game().deal(DECK).play("take:D")
print(make_bot("expert").choose(game.view(0), random.Random(1)) in game.legal)
print(sum(search.stats.cache_hits.values()))
"""


def run(tmp_path, source, **environment):
    script = tmp_path / "script.py"
    if not script.exists():
        script.write_text(source)
    command, environment = [sys.executable, script], {**os.environ, **environment}
    return subprocess.check_output(command, env=environment, text=True).split()


def test_a_second_process_plays_from_the_warm_cache(tmp_path):
    if compiler._CACHE is None:
        pytest.fail("the tests need a cache folder: set NUMBA_CACHE_DIR to a writable one")
    import belote_hub.bots.expert  # noqa: F401

    assert run(tmp_path, WHOLE) == ["True", "1"]


def test_it_compiles_where_no_cache_can_be_written(tmp_path):
    # Under a file, since permissions mean nothing to root.
    (tmp_path / "file").touch()
    assert run(tmp_path, SMALL, NUMBA_CACHE_DIR=str(tmp_path / "file" / "cache")) == ["120", "0"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_damaged_cache_is_not_fatal(tmp_path):
    cache = str(tmp_path / "cache")
    assert run(tmp_path, SMALL, NUMBA_CACHE_DIR=cache) == ["120", "0"]
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert run(tmp_path, SMALL, NUMBA_CACHE_DIR=cache) == ["120", "0"]
