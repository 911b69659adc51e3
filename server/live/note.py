"""Who is connected to a log, across all hubs. It is stored beside the log, not in an entry.

Hubs of every release read and write this note, so it can only gain fields that have a default,
and that an older hub may drop.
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
    address: str = ""
    """A keyed hash of the connection's network address."""
    rules: int = 1
    """The latest version of the rules that the client knows."""

    def outranks(self, other: "Claim") -> bool:
        return (self.number, self.version, self.hub) > (other.number, other.version, other.hub)


class Spectators(Struct, frozen=True, array_like=True, gc=False):
    """The spectators on one hub."""

    count: int
    host: str | None
    """The host, if they are one of them."""
    named: tuple[str, ...] = ()
    """Those of them whom the other hubs must know by their ids."""


class Loss(Struct, frozen=True, array_like=True, gc=False):
    """A tail that viewers were shown, and that the store then lost."""

    reached: int
    """How far it went: for a table, its last turn's number."""
    noticed_at: int

    def merged(self, other: "Loss | None") -> "Loss":
        if other is None:
            return self
        return Loss(max(self.reached, other.reached), max(self.noticed_at, other.noticed_at))


class PresenceNote(Struct, frozen=True, gc=False):
    version: int = 0
    counter: int = 0
    """The highest claim number ever given for this log."""
    claims: dict[str, Claim] = {}
    """By player."""
    spectators: dict[str, Spectators] = field(default_factory=dict, name="galleries")
    """By hub."""
    askers: dict[str, tuple[str, ...]] = {}
    """By hub: the people who wait for an answer to a request to be let in."""
    loss: Loss | None = None
    """For a hub that never saw the tail, and to which one of those viewers reconnects."""

    @property
    def hubs(self) -> set[str]:
        claiming = {claim.hub for claim in self.claims.values() if claim.open}
        return claiming.union(self.spectators, self.askers)


_decode = msgspec.msgpack.Decoder(PresenceNote).decode
pack_note = msgspec.msgpack.Encoder().encode


def unpack_note(data: bytes) -> PresenceNote:
    """A damaged note reads as nobody present, and the hubs then write their own part again."""
    try:
        return _decode(data) if data else PresenceNote()
    except ValueError:
        return PresenceNote()
