"""One run of `belote load`, from the first connection to the report."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress
from time import perf_counter

from belote_hub.cli.hosting.running import raise_file_limit
from belote_hub.cli.loadtest.crowd import CannotLoad, Crowd
from belote_hub.cli.loadtest.report import Report
from belote_hub.rules import Options

_SPARE_FILES = 32
_LOG_EVERY = 5.0


def prepare_process(connections: int) -> None:
    """Make room for the sockets, and keep the collector's pauses out of the latencies."""
    raise_file_limit()
    gc.set_threshold(100_000, 50, 1000)
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if 0 <= most < connections + _SPARE_FILES:
            raise CannotLoad(
                f"that is {connections:,} connections, and this process may open {most:,} files:"
                " raise `ulimit -Hn`, or share the tables among several runs"
            )


async def run_load(
    urls: list[str],
    *,
    tables: int,
    spectators: int,
    think: float,
    seconds: float,
    codec: str,
    options: Options,
) -> Report:
    clients = 4 * tables + spectators
    prepare_process(clients)
    async with Crowd(*urls, codec=codec, options=options) as crowd:
        progress = asyncio.create_task(_show_progress(crowd, clients))
        try:
            await crowd.seat(tables)
            await crowd.watch(spectators, [table.room for table in crowd.tables])
            # From here on, Ctrl-C ends the run early and still reports.
            with suppress(NotImplementedError):
                crowd.context.loop.add_signal_handler(signal.SIGINT, crowd.stop)
            crowd.pace(think)
            return await crowd.measure(seconds)
        finally:
            progress.cancel()
            await asyncio.wait([progress])


async def _show_progress(crowd: Crowd, clients: int) -> None:
    """Show progress: one line that is rewritten on a terminal, or a line now and then in a log."""
    context, live = crowd.context, sys.stderr.isatty()
    moves, then, wait = 0, perf_counter(), 0.5
    try:
        while True:
            await asyncio.sleep(wait)
            counts, now, wait = context.counts, perf_counter(), 1.0 if live else _LOG_EVERY
            line = f"{context.present:,} of {clients:,} clients in"
            if context.think is not None:
                line += (
                    f", {(counts.moves - moves) / (now - then):,.0f} moves/s,"
                    f" p99 {1000 * counts.latency.percentile(99):,.1f} ms,"
                    f" {counts.errors.total():,} errors, {max(0, counts.until - now):.0f} s left"
                )
            moves, then = counts.moves, now
            sys.stderr.write(f"\r{line}\x1b[K" if live else f"{line}\n")
            sys.stderr.flush()
    finally:
        if live:
            sys.stderr.write("\r\x1b[K")
