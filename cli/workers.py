"""Several hub processes on one port, and the supervisor that keeps them running.

The kernel spreads connections over the workers. They share nothing but the port and the store, so
to each other they are ordinary hubs.
"""

import asyncio
import logging
import os
import pickle
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from belote_hub.cli import worker
from belote_hub.cli.running import Launch, stop_on_signals
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import CannotServe, listen

log = logging.getLogger(__name__)

_FIRST_BACKOFF = 0.25
_LONGEST_BACKOFF = 10.0
_SETTLED = 30.0
"""Seconds of life after which a worker's death is not held against the next one."""
# Ctrl-C goes to the terminal's whole group: ignore it before the slow imports, not after.
_START = (
    f"import signal as s; s.signal(s.SIGINT, s.SIG_IGN); import {worker.__name__} as w; w.main()"
)


@contextmanager
def _reserved_port(config: Config) -> Iterator[int]:
    """Keeps the port for our workers, even while none listens.

    SO_REUSEPORT alone would let a second hub, perhaps on another store, share it in silence.
    """
    with listen(config) as probe:
        family, address = probe.family, probe.getsockname()
    with socket.socket(family) as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        # For a moment, to get past the closed connections of the hub that was here before.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        with suppress(OSError):  # Then the port was taken this instant, as `listen` will say.
            holder.bind(address)
        # Listening once makes Linux look at each socket's options again, at every later bind.
        with listen(replace(config, port=address[1])):
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
        yield address[1]


def _share_of(launch: Launch, port: int, index: int, count: int) -> Launch:
    each, spare = divmod(launch.config.bot_workers, count)
    thinkers = max(1, each + (index < spare))
    return replace(
        launch,
        config=replace(launch.config, port=port, share_port=True, bot_workers=thinkers),
        metrics_port=launch.metrics_port and launch.metrics_port + index,
        worker=index + 1,
    )


class _Slot:
    """One worker, and those that follow it."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> str:
        """Returns the worker's greeting once it serves, or raises `CannotServe`."""
        try:
            # Not multiprocessing: its children outlive a parent that is killed.
            self._process = process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", _START),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
        except OSError as error:
            raise CannotServe(f"Cannot start a worker: {error.strerror}") from None
        assert process.stdin is not None and process.stdout is not None
        # By pipe, because any user can read a command line, and the store's URL has a password.
        process.stdin.write(pickle.dumps(self._launch))
        if line := await process.stdout.readline():
            serves, text = worker.read_report(line)
            if serves:
                return text
        else:
            text = f"A worker ended as it started, {_fate(await process.wait())}"
        await self.stop()
        raise CannotServe(text)

    async def keep(self) -> None:
        about, backoff = {"worker": self._launch.worker}, _FIRST_BACKOFF
        while self._process is not None:
            born = time.monotonic()
            status = await self._process.wait()
            if time.monotonic() - born > _SETTLED:
                backoff = _FIRST_BACKOFF
            trouble: str | None = f"The worker ended, {_fate(status)}"
            while trouble:
                # After Ctrl-C a worker can end before the supervisor has heard the same signal.
                level = logging.INFO if status == 0 else logging.ERROR
                log.log(level, "%s; starting another in %g s", trouble, backoff, extra=about)
                await asyncio.sleep(backoff)
                backoff, status = min(2 * backoff, _LONGEST_BACKOFF), 1
                trouble = await self._try_again()
            log.info("The new worker is serving", extra=about)

    async def _try_again(self) -> str | None:
        await self.stop()
        try:
            await self.start()
        except CannotServe as error:
            return str(error)
        return None

    async def stop(self) -> None:
        if (process := self._process) is None:
            return
        assert process.stdin is not None
        process.stdin.close()
        try:
            async with asyncio.timeout(worker.LONGEST_DRAIN):
                await process.wait()
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _fate(status: int) -> str:
    return f"killed by signal {-status}" if status < 0 else f"with status {status}"


async def supervise(launch: Launch, count: int, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, then drain every worker."""
    stop = stop_on_signals()

    async def run(slots: list[_Slot]) -> None:
        # One first: what is wrong for all of them is then said once.
        greeting = await slots[0].start()
        for outcome in await asyncio.gather(
            *(slot.start() for slot in slots[1:]), return_exceptions=True
        ):
            if isinstance(outcome, BaseException):
                raise outcome
        on_ready(f"{greeting}\n  Worker processes:   {count}")
        await asyncio.gather(*(slot.keep() for slot in slots))

    with _reserved_port(launch.config) as port:
        slots = [_Slot(_share_of(launch, port, index, count)) for index in range(count)]
        running, stopped = asyncio.create_task(run(slots)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
            log.info("Stopping %d workers", count)
        finally:
            stopped.cancel()
            await asyncio.gather(*(slot.stop() for slot in slots))
