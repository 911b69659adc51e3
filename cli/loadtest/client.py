"""One client of a load: it says hello, enters its room, and comes back when it is cut off."""

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import Callable

import msgspec

from belote_hub.cli.loadtest.codec import LoadFrame
from belote_hub.cli.loadtest.context import LoadContext
from belote_hub.cli.loadtest.websocket import LoadSocket, handshake
from belote_hub.client.reconnection import Next, Place, Reconnection, after_refusal, backoff

_CONNECT_WAIT = 10.0
_HELLO = {"type": "hello", "id": "hello", "name": "Load"}


class LoadClient(ABC):
    def __init__(self, context: LoadContext) -> None:
        self.context = context
        self.present = False
        """Whether the client is connected and in its room."""
        rules = context.options.rules
        hello = _HELLO if rules == 1 else {**_HELLO, "rules": rules}
        self._reconnection = Reconnection(context.endpoints, hello, next(context.first_endpoints))
        self._place: Place | None = None
        self._socket: LoadSocket | None = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._stopped = False
        self._refusals = 0

    @abstractmethod
    def first_request(self) -> dict[str, object]:
        """The request that takes this client into its room."""

    def on_entered(self, room: str) -> None:  # noqa: B027
        pass

    def on_room_frame(self, frame: LoadFrame) -> None:  # noqa: B027
        """Handle a snapshot or an `events` frame."""

    def connect(self) -> None:
        self._pending = self.context.loop.create_task(self._connect())

    def drop(self, reason: str) -> None:
        """Cut the connection, and count that as an error. A reconnect follows."""
        if self._socket is not None:
            self._socket.drop(reason)

    def stop(self, reason: str) -> None:
        """Cut the connection for good, and count that as an error."""
        self._stopped = True
        if self._pending is not None:
            self._pending.cancel()
        self.drop(reason)

    def send(self, request: dict[str, object]) -> None:
        """Send a request.

        Without a connection it is lost, and the next snapshot shows that it is due.
        """
        if self._socket is not None:
            codec = self.context.codec
            self.context.counts.bytes_sent += self._socket.send(codec.encode(request), codec.binary)

    async def _connect(self) -> None:
        context, (url, host, port, tls) = self.context, self._reconnection.address
        socket = LoadSocket(self, handshake(url, context.codec.subprotocol))
        try:
            async with asyncio.timeout(_CONNECT_WAIT):
                await context.loop.create_connection(lambda: socket, host, port, ssl=tls)
        except OSError as error:
            plain = type(error).__module__ == "builtins" and error.errno
            reason = os.strerror(error.errno or 0) if plain else str(error) or "timed out"
            self.on_lost(f"cannot connect: {reason}", None)

    def on_connected(self, socket: LoadSocket) -> None:
        self._socket = socket

    def on_open(self) -> None:
        self.context.unreached.pop(self._reconnection.address.url, None)
        self.send(self._reconnection.hello)

    def on_lost(self, reason: str, close_code: int | None) -> None:
        context, url = self.context, self._reconnection.address.url
        self._socket = None
        self._set_present(False)
        if context.closed:
            return
        if url in context.unreached:
            context.unreached[url] = reason
        context.counts.errors[reason] += 1
        wait = self._reconnection.lost(close_code, context.loop.time())
        if wait is not None and not self._stopped:
            self._after(wait, self.connect)

    def _after(self, wait: float, action: Callable[[], None]) -> None:
        if isinstance(self._pending, asyncio.TimerHandle):
            self._pending.cancel()
        self._pending = self.context.loop.call_later(wait, action)

    def _set_present(self, present: bool) -> None:
        self.context.present += present - self.present
        self.present = present

    def on_bytes(self, count: int) -> None:
        self.context.counts.bytes_received += count

    def on_message(self, data: bytes) -> None:
        try:
            frame = self.context.codec.decode(data)
        except msgspec.DecodeError:
            self.drop("unreadable frame")
            return
        kind = frame.type
        if kind == "events" or kind == "snapshot":
            self.on_room_frame(frame)
        elif kind == "ok":
            if frame.id == "hello":
                self._reconnection.welcomed(frame.token)
                self._enter()
            elif frame.id == "enter":
                self.context.counts.reconnections += self._place is not None and not self.present
                self._place, self._refusals = Place(frame.room, frame.claim), 0
                self._reconnection.succeeded(self.context.loop.time())
                self._set_present(True)
                self.on_entered(frame.room)
        elif kind == "error":
            self._on_refusal(frame)
        elif kind == "left":
            self.stop("sent away")

    def _enter(self) -> None:
        request = self._place.resume_request() if self._place else self.first_request()
        self.send({**request, "id": "enter"})

    def _on_refusal(self, frame: LoadFrame) -> None:
        reason, resuming = frame.code[:40], frame.id == "enter" and self._place is not None
        if not resuming and frame.id != "hello":
            # Entering again brings a snapshot, which shows what is still due.
            self.context.counts.errors[reason] += 1
            self._after(backoff(self._refusals), self._enter)
            self._refusals += 1
        elif after_refusal(frame.code, resuming=resuming) is Next.RECONNECT:
            self.drop(reason)
        else:
            self.stop(reason)


class Spectator(LoadClient):
    def __init__(self, context: LoadContext, room: str) -> None:
        super().__init__(context)
        self._room = room

    def first_request(self) -> dict[str, object]:
        return {"type": "watch", "room": self._room}

    def on_message(self, data: bytes) -> None:
        if self.present:
            self.context.counts.spectator_frames += 1
        else:
            super().on_message(data)
