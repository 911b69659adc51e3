"""WebSocket frames. No other file builds or reads one by hand.

Nearly every request is one short, whole frame, which `short_message` reads directly. All else goes
to the `websockets` sans-I/O protocol. A connection keeps a `Parser` only while it is in the middle
of something: one that stayed would be a third of a player's memory.

The client's end is here too, for the load tool, which has to cost less than the hub it measures.
"""

import logging
import random
import struct
from collections.abc import Callable
from enum import Enum, auto

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from belote_hub.protocol.codecs import MAX_FRAME, Codec
from belote_hub.protocol.frames import HubFrame

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

PING = Frame(Opcode.PING, b"").serialize(mask=False)

_PROBE = b"probe"
PROBE = Frame(Opcode.PING, _PROBE).serialize(mask=False)
"""A ping whose pong can be told from the others."""

Message = tuple[bytes, bool]
"""Its bytes, and whether it is binary."""

# A frame's first byte is its opcode, plus 0x80 if it ends a message.
_FINAL, _WHOLE_TEXT, _WHOLE_BINARY, _CLOSE, _PING, _PONG = 0x80, 0x81, 0x82, 0x88, 0x89, 0x8A
_MASKED = 0x80
_HEADER = 6
_SHORT = 126
_SMALL, _MEDIUM, _LARGE = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


class Signal(Enum):
    """A frame that completes no message."""

    PROBE_ANSWERED = auto()
    OTHER = auto()


class FramePacker:
    """A codec and its WebSocket framing, so that a whole audience can share the finished bytes."""

    __slots__ = ("_encode", "_opcode", "codec")

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self._encode = codec.encode
        self._opcode = _WHOLE_BINARY if codec.binary else _WHOLE_TEXT

    def pack(self, frame: HubFrame) -> bytes:
        data = self._encode(frame)
        size = len(data)
        if size < 126:
            return _SMALL(self._opcode, size) + data
        if size < 1 << 16:
            return _MEDIUM(self._opcode, 126, size) + data
        return _LARGE(self._opcode, 127, size) + data


def short_message(data: bytes) -> Message | None:
    """The message, if `data` is exactly one final, masked data frame with a one-byte length.

    Text must be ASCII too, which spares the caller a check that it is UTF-8.
    """
    size = len(data) - _HEADER
    if 0 <= size < _SHORT and data[1] == _MASKED | size and _WHOLE_TEXT <= data[0] <= _WHOLE_BINARY:
        message, binary = apply_mask(data[_HEADER:], data[2:_HEADER]), data[0] == _WHOLE_BINARY
        if binary or message.isascii():
            return message, binary
    return None


class Parser:
    """Reads any frames from a client. It must be made at a frame's start, after the handshake."""

    def __init__(self, logger: logging.Logger) -> None:
        self.protocol = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME, logger=logger)
        self._unread = 0
        self._fragments: tuple[Opcode, bytearray] | None = None

    @property
    def between_messages(self) -> bool:
        return self._unread == 0 and self._fragments is None

    def feed(self, data: bytes) -> list[Message | Signal]:
        """One item for each frame."""
        self._unread += len(data)
        self.protocol.receive_data(data)
        return [self._read(f) for f in self.protocol.events_received() if isinstance(f, Frame)]

    def _read(self, frame: Frame) -> Message | Signal:
        opcode, data = frame.opcode, frame.data
        # A length written in more bytes than it needs is undercounted. The only harm is that
        # `between_messages` stays false, and the connection keeps this parser.
        self._unread -= _HEADER + (0 if len(data) < _SHORT else 2) + len(data)
        if opcode is Opcode.CONT and self._fragments is not None:
            opcode, data = self._fragments
            data += frame.data
        elif opcode not in (Opcode.TEXT, Opcode.BINARY):
            answered = opcode is Opcode.PONG and data == _PROBE
            return Signal.PROBE_ANSWERED if answered else Signal.OTHER
        elif not frame.fin:
            self._fragments = opcode, bytearray(data)
        if not frame.fin:
            return Signal.OTHER
        self._fragments = None
        return bytes(data), opcode is Opcode.BINARY

    def discard(self) -> None:
        # The protocol and its generator refer to each other, and would wait for the collector.
        self.protocol.parser.close()


# The client's end.


def client_message(data: bytes, binary: bool) -> bytes:
    """A frame of at most 65,535 bytes, which is more than the hub accepts."""
    return _masked(_WHOLE_BINARY if binary else _WHOLE_TEXT, data)


def client_ping() -> bytes:
    return _masked(_PING, b"")


def _masked(first: int, data: bytes) -> bytes:
    size, mask = len(data), random.randbytes(4)
    header = _SMALL(first, _MASKED | size) if size < _SHORT else _MEDIUM(first, _MASKED | 126, size)
    return header + mask + apply_mask(data, mask)


class ClientParser:
    """Reads a hub's frames and answers its pings. It trusts the hub, and checks nothing."""

    __slots__ = ("_fragments", "_on_close", "_on_message", "_unread", "_write")

    def __init__(
        self,
        on_message: Callable[[bytes], None],
        on_close: Callable[[int], None],
        write: Callable[[bytes], None],
    ) -> None:
        self._on_message, self._on_close, self._write = on_message, on_close, write
        self._unread = self._fragments = b""

    def feed(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        at, total = 0, len(data)
        while total - at >= 2:
            first, size, start = data[at], data[at + 1], at + 2
            if size >= _SHORT:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > total:
                break
            at = start + size
            if _WHOLE_TEXT <= first <= _WHOLE_BINARY:
                self._on_message(data[start:at])
            else:
                self._read_other(first, data[start:at])
        self._unread = data[at:]

    def _read_other(self, first: int, payload: bytes) -> None:
        if first == _PING:
            self._write(_masked(_PONG, payload))
        elif first == _CLOSE:
            self._on_close(int.from_bytes(payload[:2]))
        elif first != _PONG:
            # The hub never splits a message, but a proxy may.
            self._fragments += payload
            if first & _FINAL:
                whole, self._fragments = self._fragments, b""
                self._on_message(whole)
