"""One hub process, from its first line of output to its last signal."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from prometheus_client import start_http_server

from belote_hub.server.hub.config import Config
from belote_hub.server.net.addresses import authority
from belote_hub.server.net.serving import CannotServe, Server, serving
from belote_hub.server.store.opening import redacted

log = logging.getLogger(__name__)


def run_on_best_loop(main: Coroutine[Any, Any, None]) -> None:
    try:
        import uvloop
    except ImportError:
        asyncio.run(main)
    else:
        uvloop.run(main)


def raise_file_limit() -> None:
    """The usual soft limit of 1,024 open files would be the limit on players."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in (hard, 10240):  # macOS calls its hard limit infinite, and refuses that.
            with suppress(ValueError, OSError):
                return resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return None


def greeting(config: Config, server: Server) -> str:
    outside = config.public_url or server.hub.services.network_url
    friends = (
        outside or "none yet: only this machine can connect. To let them in, add --host 0.0.0.0"
    )
    return "\n".join(
        [
            "Belote Hub is ready.",
            f"  Play in a browser:  {server.http_url}",
            f"  Clients connect to: {server.url}",
            f"  Link for friends:   {friends}",
            f"  Games are kept in:  {redacted(config.store)}",
        ]
    )


async def run_hub(
    config: Config, metrics: tuple[str, int] | None, on_ready: Callable[[Server], None]
) -> None:
    """Serve until SIGTERM or Ctrl-C, then drain."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    raise_file_limit()
    async with serving(config) as server:
        if metrics is not None:
            host, port = metrics
            try:
                start_http_server(port, host, server.hub.services.metrics.registry)
            except OSError as error:
                place = authority(host, port)
                raise CannotServe(f"Cannot serve metrics on {place}: {error.strerror}") from None
        server.hub.services.thinkers.warm_up()
        # What start-up made lives for ever, and play makes few cycles: collect it rarely.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        on_ready(server)
        await stop.wait()
        log.info("Stopping: sending %d clients to another hub", len(server.hub.sessions))
