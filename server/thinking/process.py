"""What a thinking process runs: one call at a time, at a lower priority than the hub's."""

import os
from importlib import import_module

from belote_hub.server.child import Parent

_NICENESS = 10


def main(parent: Parent) -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # On Windows, NumPy's first import hangs while another thread is reading standard input.
    import_module("numpy")
    parent.when_gone(lambda: os._exit(0))
    parent.answer_calls()
