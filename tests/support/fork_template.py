"""Loads a child's program once, then forks a child for each order that `forking.py` sends."""

import gc
import importlib
import json
import os
import signal
import socket
import sys
import traceback

from belote_hub.server.child import Parent

_LONGEST_ORDER = 1 << 20


def load(module, name):
    """The program's `main`, with all that its first requests would load."""
    if ".thinking." in module:
        from belote_hub.bots import preparing
        from belote_hub.server.thinking import jobs

        if not preparing.must_compile():
            jobs.warm_up()
    else:
        for part in "keys", "logs", "sets", "upkeep":
            importlib.import_module(f"belote_hub.server.store.sqlite.{part}")
    return getattr(importlib.import_module(module), name)


def become_child(main, order, streams):
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        folder, environment = json.loads(order)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        os.write(1, b"%d\n" % os.getpid())
        main(Parent())
    except (SystemExit, BrokenPipeError):
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def serve(main):
    # Ignoring a child's end lets the system reap it.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    gc.freeze()
    orders = socket.socket(fileno=0)
    while True:
        order, streams, *_ = socket.recv_fds(orders, _LONGEST_ORDER, 3)
        if not order:
            return
        if os.fork() == 0:
            become_child(main, order, streams)
        for stream in streams:
            os.close(stream)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    serve(load(*sys.argv[1:]))
