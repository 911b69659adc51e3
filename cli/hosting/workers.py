"""Several hub processes on one port, kept running.

The kernel spreads connections over the workers. They share nothing but the port and the store, so
to each other they are ordinary hubs.
"""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from belote_hub.cli.hosting import worker
from belote_hub.cli.hosting.running import Launch, stop_on_signals
from belote_hub.server.hub.config import Config
from belote_hub.server.net.serving import CannotServe, listen
from belote_hub.server.supervisor import ChildEnded, Program, Supervisor

log = logging.getLogger(__name__)

_WORKER = Program(main=worker.main, grace=worker.LONGEST_DRAIN, first_pause=0.25, stable_after=30)


@contextmanager
def _reserved_port(config: Config) -> Iterator[int]:
    """Keeps the port for our workers, even while none listens.

    SO_REUSEPORT alone would let a second hub, perhaps on another store, share it in silence.
    """
    with listen(config) as probe:
        family, address = probe.family, probe.getsockname()
    with socket.socket(family) as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        # Set only while binding, so that the last hub's closed connections are not in the way.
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


def _explain(error: Exception) -> str:
    if isinstance(error, ChildEnded):
        return f"A worker ended, {error}"
    return f"Cannot start a worker: {error.strerror}" if isinstance(error, OSError) else str(error)


async def _start(supervisor: Supervisor) -> str:
    try:
        return str(await supervisor.start())
    except (ChildEnded, OSError) as error:
        raise CannotServe(_explain(error)) from None


async def _keep_running(supervisor: Supervisor, number: int) -> None:
    about = {"worker": number}

    def on_failure(error: Exception, pause: float) -> None:
        # After Ctrl-C a worker can end before this process has heard the same signal.
        level = (
            logging.INFO if isinstance(error, ChildEnded) and not error.status else logging.ERROR
        )
        log.log(level, "%s; starting another in %g s", _explain(error), pause, extra=about)

    def on_start() -> None:
        log.info("The new worker is serving", extra=about)

    await supervisor.keep_running(supervisor.until_ended, on_failure, on_start)


async def run_workers(launch: Launch, count: int, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, then drain every worker."""
    stop = stop_on_signals()

    async def run(supervisors: list[Supervisor]) -> None:
        # Start one alone, so that a fault common to all of them is reported once.
        greeting = await _start(supervisors[0])
        for outcome in await asyncio.gather(*map(_start, supervisors[1:]), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        on_ready(f"{greeting}\n  Worker processes:   {count}")
        # Unlike `gather`, a cancelled group waits for all its tasks, which `stop` must not overlap.
        async with asyncio.TaskGroup() as group:
            for number, supervisor in enumerate(supervisors, 1):
                group.create_task(_keep_running(supervisor, number))

    with _reserved_port(launch.config) as port:
        supervisors = [
            Supervisor(_WORKER, _share_of(launch, port, index, count)) for index in range(count)
        ]
        running, stopped = asyncio.create_task(run(supervisors)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
            log.info("Stopping %d workers", count)
        finally:
            stopped.cancel()
            await asyncio.gather(*(each.stop() for each in supervisors))
