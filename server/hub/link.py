"""What the hub needs of a connection. The socket layer provides it, and so can a simulation."""

from typing import Protocol

from belote_hub.server.live.audience import Packer


class Link(Protocol):
    packer: Packer
    address: str
    """What the per-address limits count."""
    local: bool
    """The client is on the hub's own machine."""
    own_address: bool
    """The address is loopback or a trusted proxy's, so it may stand for any number of people."""

    def write(self, data: bytes, urgent: bool = True) -> None:
        """Send whole frames, in order, without waiting. What is not urgent may be sent later."""

    def probe(self) -> None:
        """Call `Session.on_probe_answered` once the client has received all that was written."""

    def close(self, code: int, reason: str) -> None: ...
