"""The client's end of a WebSocket, cut down until it costs less than the hub that it measures."""

import asyncio
import os
import random
from base64 import b64encode
from typing import Protocol, cast
from urllib.parse import urlsplit

from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]

_MAX_HANDSHAKE = 32 * 1024
_TEXT, _BINARY, _CLOSE, _PING = map(int, (Opcode.TEXT, Opcode.BINARY, Opcode.CLOSE, Opcode.PING))


class Listener(Protocol):
    def on_connected(self, link: "Link") -> None: ...

    def on_open(self) -> None: ...

    def on_bytes(self, count: int) -> None: ...

    def on_message(self, data: bytes) -> None: ...

    def on_lost(self, reason: str) -> None: ...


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


class Link(asyncio.Protocol):
    __slots__ = ("_buffer", "_listener", "_open", "_parts", "_reason", "_request", "_transport")

    def __init__(self, listener: Listener, request: bytes) -> None:
        self._listener, self._request = listener, request
        self._buffer = self._parts = b""
        self._open = False
        self._reason = "connection lost"

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._listener.on_connected(self)
        self._transport.write(self._request)

    def connection_lost(self, error: Exception | None) -> None:
        self._listener.on_lost(self._reason)

    def data_received(self, data: bytes) -> None:
        self._listener.on_bytes(len(data))
        if self._buffer:
            data = self._buffer + data
        if not self._open:
            head, blank, rest = data.partition(b"\r\n\r\n")
            if not blank and b"HTTP/".startswith(data[:5]) and len(data) < _MAX_HANDSHAKE:
                self._buffer = data
                return
            status = head[9:12] if head.startswith(b"HTTP/1.") else b""
            if status != b"101":
                self.drop(f"HTTP {status.decode()}" if status.isdigit() else "not HTTP")
                return
            self._open, data = True, rest
            self._listener.on_open()
        self._buffer = data[self._read_frames(data) :]

    def _read_frames(self, data: bytes) -> int:
        """Returns how many bytes were used."""
        at, total = 0, len(data)
        while total - at >= 2:
            first, size, start = data[at], data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > total:
                break
            at = start + size
            if first == 0x80 | _TEXT or first == 0x80 | _BINARY:
                self._listener.on_message(data[start:at])
            else:
                self._on_rare_frame(first, data[start:at])
        return at

    def _on_rare_frame(self, first: int, payload: bytes) -> None:
        opcode = first & 0x0F
        if opcode == _PING:
            self.send(Opcode.PONG, payload)
        elif opcode == _CLOSE:
            self.drop(f"closed with {int.from_bytes(payload[:2])}")
        elif opcode < _CLOSE:
            # The hub never splits a message, but a proxy may.
            self._parts += payload
            if first & 0x80:
                whole, self._parts = self._parts, b""
                self._listener.on_message(whole)

    def send(self, opcode: int, data: bytes) -> int:
        """At most 65,535 bytes, which is more than the hub accepts. Returns the frame's size."""
        size, mask = len(data), random.randbytes(4)
        length = bytes((0x80 | size,)) if size < 126 else b"\xfe" + size.to_bytes(2)
        frame = bytes((0x80 | opcode,)) + length + mask + apply_mask(data, mask)
        if self._open and not self._transport.is_closing():
            self._transport.write(frame)
        return len(frame)

    def drop(self, reason: str) -> None:
        self._reason = reason
        self._transport.abort()
