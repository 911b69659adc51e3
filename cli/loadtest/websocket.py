"""A WebSocket client without tasks or queues, so that it costs less than the hub it measures."""

import asyncio
import os
from base64 import b64encode
from typing import Protocol, cast
from urllib.parse import urlsplit

from belote_hub.server.net.framing import ClientParser, client_message

_MAX_HANDSHAKE = 32 * 1024


class SocketOwner(Protocol):
    def on_connected(self, socket: "LoadSocket") -> None: ...

    def on_open(self) -> None: ...

    def on_bytes(self, count: int) -> None: ...

    def on_message(self, data: bytes) -> None: ...

    def on_lost(self, reason: str, close_code: int | None) -> None: ...


def handshake(url: str, subprotocol: str) -> bytes:
    parts = urlsplit(url)
    lines = [
        f"GET {parts.path} HTTP/1.1",
        f"Host: {parts.netloc}",
        "Upgrade: websocket",
        "Connection: Upgrade",
        f"Sec-WebSocket-Key: {b64encode(os.urandom(16)).decode()}",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Protocol: {subprotocol}",
    ]
    return "\r\n".join([*lines, "", ""]).encode()


class LoadSocket(asyncio.Protocol):
    __slots__ = ("_ending", "_owner", "_parser", "_request", "_response", "_transport")

    def __init__(self, owner: SocketOwner, request: bytes) -> None:
        self._owner, self._request, self._response = owner, request, b""
        self._parser: ClientParser | None = None
        """The parser of incoming frames; None until the handshake is done."""
        self._ending: tuple[str, int | None] = "connection lost", None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._owner.on_connected(self)
        self._transport.write(self._request)

    def connection_lost(self, error: Exception | None) -> None:
        self._parser = None
        self._owner.on_lost(*self._ending)

    def data_received(self, data: bytes) -> None:
        self._owner.on_bytes(len(data))
        if self._parser is not None:
            self._parser.feed(data)
        else:
            self._read_response(self._response + data)

    def _read_response(self, data: bytes) -> None:
        head, blank, rest = data.partition(b"\r\n\r\n")
        if not blank and b"HTTP/".startswith(data[:5]) and len(data) < _MAX_HANDSHAKE:
            self._response = data
            return
        status = head[9:12] if head.startswith(b"HTTP/1.") else b""
        if status != b"101":
            self.drop(f"HTTP {status.decode()}" if status.isdigit() else "not HTTP")
            return
        self._parser = ClientParser(self._owner.on_message, self._on_close, self._write)
        self._owner.on_open()
        self._parser.feed(rest)

    def _on_close(self, code: int) -> None:
        self.drop(f"closed with {code}", code)

    def send(self, data: bytes, binary: bool) -> int:
        """Send one message, and return the frame's size."""
        frame = client_message(data, binary)
        self._write(frame)
        return len(frame)

    def _write(self, frame: bytes) -> None:
        if self._parser is not None and not self._transport.is_closing():
            self._transport.write(frame)

    def drop(self, reason: str, close_code: int | None = None) -> None:
        self._ending = reason, close_code
        self._transport.abort()
