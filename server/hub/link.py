"""What the hub needs of a connection. The socket layer provides it, and so can a simulation."""

from typing import Protocol

from belote_hub.protocol.base import Frame
from belote_hub.protocol.codecs import Codec


class Packer(Protocol):
    """Turns a frame into the bytes to write. Connections with the same codec share one."""

    codec: Codec

    def pack(self, frame: Frame) -> bytes: ...


class Link(Protocol):
    packer: Packer
    address: str
    """What the per-address limits count."""
    local: bool
    """The client is on the hub's own machine."""

    def write(self, data: bytes, urgent: bool = True) -> None:
        """Whole frames, in order, without waiting. What is not urgent gives way to others."""

    def close(self, code: int, reason: str) -> None: ...
