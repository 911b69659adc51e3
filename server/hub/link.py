"""What the hub needs of a connection. The socket layer provides it, and so can a simulation."""

import struct
from typing import Protocol

from belote_hub.server.protocol.base import Frame
from belote_hub.server.protocol.codecs import Codec

_SHORT, _MEDIUM, _LONG = (struct.Struct(form).pack for form in ("!BB", "!BBH", "!BBQ"))


class Wire:
    """A codec and its WebSocket framing, so that a whole audience can share the finished bytes."""

    __slots__ = ("_encode", "_opcode", "codec")

    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self._encode = codec.encode
        self._opcode = 0x82 if codec.binary else 0x81

    def pack(self, frame: Frame) -> bytes:
        data = self._encode(frame)
        size = len(data)
        if size < 126:
            return _SHORT(self._opcode, size) + data
        if size < 1 << 16:
            return _MEDIUM(self._opcode, 126, size) + data
        return _LONG(self._opcode, 127, size) + data


class Link(Protocol):
    wire: Wire
    address: str
    """What the per-address limits count."""
    local: bool
    """The client is on the hub's own machine."""

    def write(self, data: bytes, urgent: bool = True) -> None:
        """Whole frames, in order, without waiting. What is not urgent gives way to others."""

    def close(self, code: int, reason: str) -> None: ...
