"""Calls for a SQLite store's own process, which imports them by name."""

import os

from support import worker_jobs

_statements = []


def in_its_process(store, work, *args):
    return store._calls.run(work, *args)


def on_its_connection(store, statement):
    return in_its_process(store, _execute, statement)


def _execute(db, now, statement):
    return db.execute(statement).fetchall()


def pid(db, now):
    return os.getpid()


def hold(db, now, gate):
    return worker_jobs.hold(gate)


def trace(db, now):
    """Gives the statements since it was first called."""
    db.set_trace_callback(_statements.append)
    return _statements


def narrow_the_index(db, now):
    from belote_hub.server.store.sqlite import ranks

    ranks.FANOUT = 2
