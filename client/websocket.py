"""One socket to one hub: requests out, replies and other frames in."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from typing import Any, Self, TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.typing import Subprotocol

from belote_hub.client.address import HubAddress
from belote_hub.client.errors import HubError
from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import MAX_FRAME, Codec
from belote_hub.protocol.errors import Code

_log = logging.getLogger("belote_hub.client")
# At DEBUG, websockets logs every frame, and with them the token and the hand.
_socket_log = logging.getLogger("belote_hub.client.socket")
_socket_log.setLevel(logging.INFO)
_MAX_INCOMING = 16 << 20

OnFrame: TypeAlias = Callable[[Frame], None]


class SocketLost(Exception):
    """The socket is gone, or never opened. What became of a request on it is unknown."""

    def __init__(self, reason: str, close_code: int | None = None) -> None:
        super().__init__(reason)
        self.close_code = close_code


def _refusal(frame: Frame) -> HubError:
    return HubError(frame["code"], frame["message"], frame.get("rule"), reason=frame.get("reason"))


class HubSocket:
    def __init__(
        self, socket: ClientConnection, codec: Codec, timeout: float, on_frame: OnFrame
    ) -> None:
        self._socket = socket
        self._codec = codec
        self._timeout = timeout
        self._replies: deque[asyncio.Future[Frame | None]] = deque()
        self._listeners = [on_frame]
        """The listeners, each called with every frame that is not a reply."""
        self.reader = asyncio.create_task(self._read())
        """The task that reads frames. It ends when the socket does."""

    @classmethod
    async def open(
        cls, address: HubAddress, codec: Codec, timeout: float, on_frame: OnFrame
    ) -> Self:
        try:
            socket = await connect(
                address.url,
                subprotocols=[Subprotocol(codec.subprotocol)],
                compression=None,
                proxy=None if address.loopback else True,
                open_timeout=timeout,
                ping_interval=timeout,
                ping_timeout=timeout,
                close_timeout=min(timeout, 1),
                max_size=_MAX_INCOMING,
                logger=_socket_log,
            )
        except (OSError, WebSocketException, ValueError, ImportError) as error:
            raise SocketLost(_cause(error)) from error
        return cls(socket, codec, timeout, on_frame)

    @property
    def close_code(self) -> int | None:
        """The code with which the hub closed, if it has."""
        close = self._socket.protocol.close_rcvd
        return close.code if close else None

    async def ask(self, request: Frame) -> Frame:
        """Send a request and return its `ok`. Raises `HubError` or `SocketLost`."""
        data = self._codec.encode(request)
        if len(data) > MAX_FRAME:
            raise HubError(Code.BAD_MESSAGE.value, f"A request is at most {MAX_FRAME} bytes")
        if self.reader.done():
            raise SocketLost("the connection closed", self.close_code)
        # Replies come in the order of the requests, so a queue pairs them.
        waiting = asyncio.get_running_loop().create_future()
        self._replies.append(waiting)
        try:
            async with asyncio.timeout(self._timeout):
                await self._socket.send(data, text=not self._codec.binary)
                reply: Frame | None = await waiting
        except (TimeoutError, ConnectionClosed):
            self.abort()
            await asyncio.wait([self.reader])
            raise SocketLost("the hub did not answer", self.close_code) from None
        if reply is None:
            raise SocketLost("the connection closed", self.close_code)
        if reply["type"] == "error":
            raise _refusal(reply)
        return reply

    async def ask_slow(self, request: Frame, result: str, progress: OnFrame | None) -> Frame:
        """Send a slow request and return its later frame of type `result`.

        Other frames that echo the id go to `progress`.
        """
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Frame] = loop.create_future()

        def listen(frame: Frame) -> None:
            ours = frame.get("id") == request["id"]
            # A `verdict` has no id.
            final = (ours and frame["type"] == "failed") or (
                frame["type"] == result and (ours or "id" not in frame)
            )
            if final and not answer.done():
                answer.set_result(frame)
            elif ours and progress:
                loop.call_soon(progress, frame)

        self._listeners.append(listen)
        try:
            await self.ask(request)
            either: list[asyncio.Future[Any]] = [answer, self.reader]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._listeners.remove(listen)
        if not answer.done():
            raise SocketLost("the connection closed", self.close_code)
        if answer.result()["type"] == "failed":
            raise _refusal(answer.result())
        return answer.result()

    def abort(self) -> None:
        self._socket.transport.abort()

    async def close(self) -> None:
        try:
            await self._socket.close()
        finally:
            self.abort()
        await asyncio.wait([self.reader])

    async def _read(self) -> None:
        try:
            while True:
                self._receive(self._codec.decode(await self._socket.recv(decode=False)))
        except ConnectionClosed:
            pass
        except Exception:
            # The state may be half changed. A new connection brings a snapshot that replaces it.
            _log.exception("A frame from the hub could not be handled")
            self.abort()
        finally:
            for waiting in self._replies:
                if not waiting.done():
                    waiting.set_result(None)

    def _receive(self, frame: Frame) -> None:
        if frame["type"] not in ("ok", "error"):
            for listener in self._listeners:
                listener(frame)
        elif self._replies and not (waiting := self._replies.popleft()).done():
            waiting.set_result(frame)


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        status = error.response.status_code
        if status == 429:
            return "it has too many connections from this address"
        return f"it answered HTTP {status}, not as a hub does"
    if isinstance(error, ConnectionRefusedError) or "Connect call failed" in str(error):
        return "nothing is listening there"
    return "it did not answer" if isinstance(error, TimeoutError) else str(error)
