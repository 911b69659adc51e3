"""A hub on a port: open the store, listen, keep connections alive, and drain at the end."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from belote_hub.server.hub.config import Config
from belote_hub.server.hub.hub import Hub
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.net.addresses import authority, network_host
from belote_hub.server.net.connection import Connection, ListeningPort
from belote_hub.server.net.gate import Gate
from belote_hub.server.net.gathering import gather_requests
from belote_hub.server.net.outbox import Outbox
from belote_hub.server.store.interface import CannotOpen, Unavailable
from belote_hub.server.store.opening import open_store

_BACKLOG = 4096
"""After a restart every client comes back within seconds."""
_TICK_SLICE = 250
_CLOSING_WAIT = 1.0


class CannotServe(Exception):
    """The hub cannot start. The message is one line for the operator."""


@dataclass(frozen=True, slots=True)
class Server:
    hub: Hub
    host: str
    """The name by which this machine reaches the hub."""
    port: int

    @property
    def url(self) -> str:
        return f"ws://{authority(self.host, self.port)}/ws"

    @property
    def http_url(self) -> str:
        return f"http://{authority(self.host, self.port)}/"


def listen(config: Config) -> socket.socket:
    """Bind the port. It is done before the store opens, so a second hub is told "port in use"."""
    host, place = config.host, authority(config.host, config.port)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            (host, config.port),
            family=family,
            backlog=_BACKLOG,
            reuse_port=config.share_port,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            reason = f"port {config.port} is already in use; choose another with --port"
        else:
            reason = os.strerror(number) if number and number > 0 else "there is no such host"
        raise CannotServe(f"Cannot listen on {place}: {reason}") from None


@asynccontextmanager
async def serving(config: Config, now: Callable[[], int] = wall_clock) -> AsyncIterator[Server]:
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(config))
        try:
            store = await open_store(config.store, exclusive=True)
            stack.push_async_callback(store.close)
            hub = Hub(config, store, now)
            # `websockets` logs whole frames, tokens and cards included, when it is debugging.
            quiet = logging.getLogger("belote_hub.websockets")
            quiet.setLevel(logging.WARNING)
            port = ListeningPort(hub, Gate(hub), Outbox(), set(), quiet)
            stack.push_async_callback(_drain, port)
            await hub.start()
        except CannotOpen as error:
            raise CannotServe(str(error)) from None
        except Unavailable as error:
            raise CannotServe(f"Cannot write to the store: {error}") from None
        number = listener.getsockname()[1]
        if outside := network_host(config.host):
            hub.services.network_url = f"http://{authority(outside, number)}/"
        loop = asyncio.get_running_loop()
        # asyncio sets TCP_NODELAY only if the protocol is named. Without it a frame can wait 40 ms.
        named = socket.fromfd(listener.fileno(), listener.family, listener.type, socket.IPPROTO_TCP)
        server = await loop.create_server(lambda: Connection(port), sock=named, backlog=_BACKLOG)
        listener.close()
        stack.callback(server.close)
        hub.services.tasks.spawn(_keep_alive(port))
        hub.services.tasks.spawn(gather_requests(hub.workers, port.outbox, config.timings.gather))
        host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)
        ready = Server(hub, host, number)
        hub.services.own_url = ready.http_url
        yield ready


async def _keep_alive(port: ListeningPort) -> None:
    """One timer for all connections."""
    timings = port.hub.services.timings
    tick = min(1.0, timings.ping_after / 4, timings.hello_wait / 4)
    loop = asyncio.get_running_loop()
    while True:
        began, connections = loop.time(), list(port.connections)
        slices = range(0, len(connections), _TICK_SLICE)
        for place, first in enumerate(slices):
            await asyncio.sleep(began + tick * place / len(slices) - loop.time())
            for connection in connections[first : first + _TICK_SLICE]:
                if connection in port.connections:
                    connection.tick(tick)
        await asyncio.sleep(began + tick - loop.time())


async def _drain(port: ListeningPort) -> None:
    await port.hub.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(_CLOSING_WAIT):
            while port.connections:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
    for connection in list(port.connections):
        connection.drop()
    await asyncio.sleep(0)
