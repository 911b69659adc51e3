"""Who is connected to a log, across all hubs. It is stored beside the log, not in an entry.

Hubs of every release read and write this note, so its shape cannot change.
"""

import msgspec
from msgspec import Struct, field


class Claim(Struct, frozen=True, array_like=True, gc=False):
    """One connection's hold on a player's seat."""

    number: int
    version: int
    """The note's version when it was made. A resumed claim keeps its number, and wins by this."""
    hub: str
    nonces: bool
    open: bool = True

    def outranks(self, other: "Claim") -> bool:
        return (self.number, self.version, self.hub) > (other.number, other.version, other.hub)


class Spectators(Struct, frozen=True, array_like=True, gc=False):
    """The spectators on one hub."""

    count: int
    host: str | None
    """The host, if they are one of them."""


class PresenceNote(Struct, frozen=True, gc=False):
    version: int = 0
    counter: int = 0
    """The highest claim number ever given for this log."""
    claims: dict[str, Claim] = {}
    """By player."""
    spectators: dict[str, Spectators] = field(default_factory=dict, name="galleries")
    """By hub."""

    @property
    def hubs(self) -> set[str]:
        return {claim.hub for claim in self.claims.values() if claim.open} | set(self.spectators)


_decode = msgspec.msgpack.Decoder(PresenceNote).decode
pack_note = msgspec.msgpack.Encoder().encode


def unpack_note(data: bytes) -> PresenceNote:
    """A damaged note reads as nobody present, and the hubs then write their own part again."""
    try:
        return _decode(data) if data else PresenceNote()
    except ValueError:
        return PresenceNote()
