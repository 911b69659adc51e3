"""Reading WebSocket frames.

Nearly every request is one short, whole frame, which `short_message` reads directly. All else goes
to the `websockets` sans-I/O protocol. A connection keeps a `Parser` only while it is in the middle
of something: one that stayed would be a third of a player's memory.
"""

import logging
import struct

from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from belote_hub.protocol import base
from belote_hub.protocol.codecs import MAX_FRAME, Codec

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

PING = Frame(Opcode.PING, b"").serialize(mask=False)

Message = tuple[bytes, bool]
"""Its bytes, and whether it is binary."""

_WHOLE_TEXT, _WHOLE_BINARY, _MASKED = 0x81, 0x82, 0x80
_HEADER = 6
_SHORT = 126
_SMALL, _MEDIUM, _LARGE = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


class FramePacker:
    """A codec and its WebSocket framing, so that a whole audience can share the finished bytes."""

    __slots__ = ("_encode", "_opcode", "codec")

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self._encode = codec.encode
        self._opcode = 0x82 if codec.binary else 0x81

    def pack(self, frame: base.Frame) -> bytes:
        data = self._encode(frame)
        size = len(data)
        if size < 126:
            return _SMALL(self._opcode, size) + data
        if size < 1 << 16:
            return _MEDIUM(self._opcode, 126, size) + data
        return _LARGE(self._opcode, 127, size) + data


def short_message(data: bytes) -> Message | None:
    """The message, if `data` is exactly one final, masked data frame with a one-byte length."""
    size = len(data) - _HEADER
    if 0 <= size < _SHORT and data[1] == _MASKED | size and _WHOLE_TEXT <= data[0] <= _WHOLE_BINARY:
        return apply_mask(data[_HEADER:], data[2:_HEADER]), data[0] == _WHOLE_BINARY
    return None


class Parser:
    """Takes over at a frame's start, on a connection that is open."""

    def __init__(self, logger: logging.Logger) -> None:
        self.protocol = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME, logger=logger)
        self._unread = 0
        self._fragments: tuple[Opcode, bytearray] | None = None

    @property
    def between_messages(self) -> bool:
        return self._unread == 0 and self._fragments is None

    def feed(self, data: bytes) -> list[Message | None]:
        """One item for each frame: None for a control frame, or a fragment other than the last."""
        self._unread += len(data)
        self.protocol.receive_data(data)
        return [self._read(f) for f in self.protocol.events_received() if isinstance(f, Frame)]

    def _read(self, frame: Frame) -> Message | None:
        opcode, data = frame.opcode, frame.data
        # A length written in more bytes than it needs is undercounted, so the parser just stays.
        self._unread -= _HEADER + (0 if len(data) < _SHORT else 2) + len(data)
        if opcode is Opcode.CONT and self._fragments is not None:
            opcode, data = self._fragments
            data += frame.data
        elif opcode not in (Opcode.TEXT, Opcode.BINARY):
            return None
        elif not frame.fin:
            self._fragments = opcode, bytearray(data)
        if not frame.fin:
            return None
        self._fragments = None
        return bytes(data), opcode is Opcode.BINARY

    def discard(self) -> None:
        # The protocol and its generator refer to each other, and would wait for the collector.
        self.protocol.parser.close()
