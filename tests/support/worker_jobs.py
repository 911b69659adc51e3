"""Jobs for the thinkers' tests. A worker imports them by name."""

import os
import time
from pathlib import Path


def hold(gate):
    """Keep a worker busy until the test opens the gate."""
    Path(f"{gate}.entered").write_text(str(os.getpid()))
    while not Path(gate).exists():
        time.sleep(0.005)
    return os.getpid()


def die_once(mark):
    if not Path(mark).exists():
        Path(mark).touch()
        os._exit(1)
    return "lived"


def fail_naming_a_card(strength, view, seed):
    raise KeyError(view.hand[0])


def play_nothing(strength, view, seed):
    return "nothing"


def load_when_told(part):
    """A compile that stops at the search, until the gate that the environment names is open."""
    if part == "search":
        hold(os.environ["COMPILE_GATE"])
