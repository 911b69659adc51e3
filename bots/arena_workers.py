"""Shares a match's batches among worker processes, none of which outlives the match."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

from belote_hub.bots.faults import BotFault

T = TypeVar("T")

_GRACE = 3.0
"""Seconds that the workers get to stop their bots and end."""


def in_workers(
    play: Callable[[range], Generator[T, None, None]], batches: range, jobs: int
) -> Generator[T, None, None]:
    """Yield what `play(batches)` would, in order, with each worker playing its share of them."""
    jobs = min(jobs, len(batches))
    if jobs == 1:
        yield from play(batches)
        return
    context = multiprocessing.get_context("spawn")
    workers: list[BaseProcess] = []
    pipes = []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            pipes.append(ours)
            with theirs:
                worker = context.Process(target=_work, args=(play, batches[job::jobs], theirs))
                worker.start()
                workers.append(worker)
        for place in range(len(batches)):
            try:
                result = pipes[place % jobs].recv()
            except EOFError:
                raise BotFault("a worker process died: run with one job to see why") from None
            if isinstance(result, Exception):
                raise result
            yield result
        _wait_for(workers)
    finally:
        _stop(workers)
        for pipe in pipes:
            pipe.close()


def _wait_for(workers: list[BaseProcess]) -> None:
    deadline = time.monotonic() + _GRACE
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))


def _stop(workers: list[BaseProcess]) -> None:
    try:
        for worker in workers:
            worker.terminate()
        _wait_for(workers)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _work(
    play: Callable[[range], Generator[T, None, None]], batches: range, results: Connection
) -> None:
    # Ctrl-C is for the parent, which reports it and then stops each worker by SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with closing(play(batches)) as parts:
                for part in parts:
                    results.send(part)
        except (BotFault, ValueError) as error:
            results.send(error)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
