"""A loopback TCP proxy that loses what a test tells it to."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass


@dataclass(eq=False)
class Pipe:
    """One proxied connection. While a direction is dropped, neither end is told."""

    client: asyncio.StreamWriter
    server: asyncio.StreamWriter
    drop_requests: bool = False
    drop_replies: bool = False
    subscriber: bool = False
    """It has carried a Redis subscription."""

    def freeze(self):
        self.drop_requests = self.drop_replies = True

    def cut(self):
        self.client.transport.abort()
        self.server.transport.abort()


class TcpProxy:
    """`async with TcpProxy(port) as proxy`. New connections always start healthy.

    `disguise` rewrites what the server says.
    """

    def __init__(self, target_port, disguise=bytes):
        self.target_port, self._disguise = target_port, disguise
        self.pipes = []
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def cut(self):
        for pipe in self.pipes:
            pipe.cut()

    async def _serve(self, from_client, client):
        try:
            from_server, server = await asyncio.open_connection("127.0.0.1", self.target_port)
        except OSError:
            client.transport.abort()
            return
        pipe = Pipe(client, server)
        self.pipes.append(pipe)
        self._tasks.add(asyncio.current_task())
        await asyncio.gather(
            _carry(pipe, from_client, server), _carry(pipe, from_server, client, self._disguise)
        )
        self._tasks.discard(asyncio.current_task())
        self.pipes.remove(pipe)


async def _carry(pipe, reader, writer, rewrite=bytes):
    requests = writer is pipe.server
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            pipe.subscriber |= requests and b"SSUBSCRIBE" in data
            if not (pipe.drop_requests if requests else pipe.drop_replies):
                writer.write(rewrite(data))
                await writer.drain()
    pipe.cut()


async def pour(reader, writer):
    """Carries one direction of a connection, untouched, to its end."""
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
    writer.close()
