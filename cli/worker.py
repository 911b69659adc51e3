"""One of the processes of `belote serve --workers`: a hub that lives as long as its input pipe."""

import json
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress

from belote_hub.cli.logs import configure_logging
from belote_hub.cli.running import Launch, run_hub, run_on_best_loop
from belote_hub.server.net.serving import CannotServe

LONGEST_DRAIN = 8.0
"""Seconds. Under the ten that Docker allows."""


def _report(serves: bool, text: str) -> None:
    with suppress(BrokenPipeError):
        os.write(1, json.dumps([serves, text]).encode() + b"\n")
    # Nobody reads the pipe after this, so a stray print would fill it.
    os.dup2(2, 1)


def read_report(line: bytes) -> tuple[bool, str]:
    """Whether the worker serves, and its greeting or the reason why not."""
    serves, text = json.loads(line)
    return serves, text


def _follow_supervisor() -> None:
    # The pipe closes however the supervisor ends, even by SIGKILL.
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(LONGEST_DRAIN)
    os._exit(1)


def main() -> None:
    launch: Launch = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_follow_supervisor, daemon=True).start()
    configure_logging(launch.log_format, launch.worker)
    try:
        run_on_best_loop(run_hub(launch, lambda greeting: _report(True, greeting)))
    except CannotServe as error:
        _report(False, str(error))
        sys.exit(1)
