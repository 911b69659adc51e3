"""One of the processes of `belote serve --workers`: a hub that lives as long as its parent."""

import os
import signal
import sys
import time

from belote_hub.cli.hosting.logs import configure_logging
from belote_hub.cli.hosting.running import Launch, run_hub, run_on_best_loop
from belote_hub.server.child import Parent
from belote_hub.server.net.serving import CannotServe

LONGEST_DRAIN = 8.0
"""The seconds that a drain may take: under the ten that Docker allows."""


def _drain_and_exit() -> None:
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(LONGEST_DRAIN)
    os._exit(1)


def main(parent: Parent) -> None:
    """Run a worker's hub. The parent is sent its greeting, or the reason why it cannot serve."""
    launch: Launch = parent.receive()
    parent.when_gone(_drain_and_exit)
    configure_logging(launch.log_format, launch.worker)
    try:
        run_on_best_loop(run_hub(launch, parent.answer))
    except CannotServe as error:
        parent.answer(error)
        sys.exit(1)
