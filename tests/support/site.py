"""A web site on loopback that has one hub in each of some folders, and can go down."""

import asyncio
from contextlib import suppress

from support.tcp_proxy import pour

_NO_HUB = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Site:
    """`async with Site(port, "/club/", "/") as site`. The first folder that fits is taken."""

    def __init__(self, hub_port, *folders):
        self.requests = []
        """Each one's path."""
        self._hub_port, self._folders = hub_port, folders or ("/",)
        self._outage = None
        self._carrying = {}

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._carrying)

    def cut(self):
        for client in self._carrying.values():
            client.transport.abort()

    def go_down(self, *, proxy_answers=False):
        self._outage = _NO_HUB if proxy_answers else b""
        self.cut()

    def come_back(self):
        self._outage = None

    async def _serve(self, reader, client):
        self._carrying[asyncio.current_task()] = client
        with suppress(OSError, asyncio.IncompleteReadError):
            await self._answer(await reader.readuntil(b"\r\n\r\n"), reader, client)
        client.close()
        del self._carrying[asyncio.current_task()]

    async def _answer(self, request, reader, client):
        path = request.split()[1].decode()
        self.requests.append(path)
        if self._outage is not None:
            client.write(self._outage)
            return
        folder = next(folder for folder in self._folders if path.startswith(folder))
        from_hub, to_hub = await asyncio.open_connection("127.0.0.1", self._hub_port)
        to_hub.write(request.replace(folder.encode(), b"/", 1))
        await asyncio.gather(pour(reader, to_hub), pour(from_hub, client))
