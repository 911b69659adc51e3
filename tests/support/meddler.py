"""A loopback proxy between a JSON client and a hub, which changes or loses chosen frames."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from belote_hub.protocol.codecs import JSON

_UNTIMED = {"proxy": None, "open_timeout": None, "ping_interval": None}


class Cut(Exception):
    """Raised by a hook: the frame is lost, and the connection with it."""


class Meddler:
    """`up` and `down` see each frame, and return it, another, or None to lose it.

    A reply reaches `down` with the request that it answers; any other frame with None.
    """

    def __init__(self, hub):
        self.hub_url = hub.url
        self.up = lambda request: request
        self.down = lambda frame, request: frame
        self.requests = []
        self.open = asyncio.Event()
        """While this is clear, new connections hang."""
        self.open.set()
        self._clients = set()

    async def __aenter__(self):
        self._server = await serve(
            self._serve, "127.0.0.1", 0, subprotocols=[JSON], ping_interval=None
        )
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/ws"
        return self

    async def __aexit__(self, *_):
        self.open.set()
        self.cut()
        self._server.close()
        await self._server.wait_closed()

    def cut(self):
        for client in self._clients:
            client.transport.abort()

    async def close(self, code):
        await asyncio.gather(*(client.close(code) for client in self._clients))

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    async def _serve(self, client):
        self._clients.add(client)
        await self.open.wait()
        unanswered = []

        async def upward(hub):
            async for data in client:
                self.requests.append(json.loads(data))
                if request := self.up(json.loads(data)):
                    unanswered.append(request)
                    await hub.send(json.dumps(request))
            raise Cut

        async def downward(hub):
            async for data in hub:
                frame = json.loads(data)
                request = unanswered.pop(0) if frame["type"] in ("ok", "error") else None
                if frame := self.down(frame, request):
                    await client.send(json.dumps(frame))
            raise Cut

        with suppress(OSError):
            async with connect(self.hub_url, **_UNTIMED) as hub:
                try:
                    async with asyncio.TaskGroup() as both:
                        both.create_task(upward(hub))
                        both.create_task(downward(hub))
                except* (Cut, ConnectionClosed):
                    client.transport.abort()
        self._clients.discard(client)
