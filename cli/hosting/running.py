"""Runs one hub process: its limits, its greeting, its metrics and its signals."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from prometheus_client import start_http_server

from belote_hub.cli.hosting.logs import LogFormat
from belote_hub.server.hub.config import Config
from belote_hub.server.net.addresses import authority, is_loopback
from belote_hub.server.net.serving import CannotServe, Server, serving
from belote_hub.server.store.opening import redacted
from belote_hub.server.store.sqlite.backup_schedule import backing_up

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Launch:
    """A hub's configuration, and what the process around it needs."""

    config: Config
    log_format: LogFormat
    metrics_host: str
    metrics_port: int | None
    worker: int | None = None
    """The worker's number, from 1, if the hub is one of several."""


def run_on_best_loop(main: Coroutine[Any, Any, None]) -> None:
    try:
        import uvloop
    except ImportError:
        asyncio.run(main)
    else:
        uvloop.run(main)


def raise_file_limit() -> None:
    """Raise the limit on open files, since the usual 1,024 would limit the players."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in (hard, 10240):  # macOS calls its hard limit infinite, and refuses that.
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return None


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def _link_for_friends(config: Config, server: Server) -> str:
    if config.public_url:
        return config.public_url
    if config.trusted_proxies:
        return "your proxy's address"
    if is_loopback(config.host):
        return "none yet: only this machine can connect. To let them in, add --host 0.0.0.0"
    return server.hub.services.network_url or "none: this machine is on no network"


def greeting(config: Config, server: Server) -> str:
    return "\n".join(
        [
            "Belote Hub is ready.",
            f"  Play in a browser:  {server.http_url}",
            f"  Clients connect to: {server.url}",
            f"  Link for friends:   {_link_for_friends(config, server)}",
            f"  Games are kept in:  {redacted(config.store)}",
        ]
    )


def _serve_metrics(server: Server, host: str, port: int) -> None:
    try:
        start_http_server(port, host, server.hub.services.metrics.registry)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or "there is no such host"
        raise CannotServe(f"Cannot serve metrics on {authority(host, port)}: {reason}") from None


async def run_hub(launch: Launch, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, then drain. `on_ready` is given the greeting."""
    stop = stop_on_signals()
    raise_file_limit()
    async with serving(launch.config) as server, backing_up(launch.config.store):
        if launch.metrics_port is not None:
            _serve_metrics(server, launch.metrics_host, launch.metrics_port)
        server.hub.services.thinkers.warm_up()
        # What start-up made lives for ever, and play makes few cycles: collect it rarely.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        on_ready(greeting(launch.config, server))
        await stop.wait()
        if server.hub.sessions or launch.worker is None:
            log.info("Stopping: sending %d clients to another hub", len(server.hub.sessions))
