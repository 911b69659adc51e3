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
