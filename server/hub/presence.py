"""Who is connected to a room, across all hubs. It is the note beside the log, not an entry."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from belote_hub.server.table.presence import Presence
from belote_hub.server.table.state import TableState


class Claim(Struct, frozen=True, array_like=True, gc=False):
    """One connection's hold on a player's seat."""

    number: int
    version: int
    """Of the note that it was made in: a resumed claim keeps its number, yet is the newer."""
    hub: str
    nonces: bool
    open: bool = True

    def outranks(self, other: "Claim") -> bool:
        return (self.number, self.version, self.hub) > (other.number, other.version, other.hub)


class Gallery(Struct, frozen=True, array_like=True, gc=False):
    """The spectators on one hub."""

    size: int
    host: str | None
    """The room's host, if they are one of them."""


class PresenceNote(Struct, frozen=True, gc=False):
    version: int = 0
    counter: int = 0
    """The highest claim number ever given in this room."""
    claims: dict[str, Claim] = {}
    galleries: dict[str, Gallery] = {}

    @property
    def hubs(self) -> set[str]:
        return {claim.hub for claim in self.claims.values() if claim.open} | set(self.galleries)


_decode = msgspec.msgpack.Decoder(PresenceNote).decode
pack = msgspec.msgpack.Encoder().encode


def unpack(note: bytes) -> PresenceNote:
    """A damaged note reads as nobody present, and the hubs then write their own part again."""
    try:
        return _decode(note) if note else PresenceNote()
    except ValueError:
        return PresenceNote()


def survey(
    table: TableState,
    note: PresenceNote,
    is_alive: Callable[[str], bool],
    before: Presence | None,
    now: int,
    healthy_since: int,
) -> Presence:
    """The presence that follows `before`, which is None for a room that was just loaded."""
    people = table.people.values()
    claims = {
        player: claim
        for player, claim in note.claims.items()
        if claim.open and player in people and is_alive(claim.hub)
    }
    galleries = [gallery for hub, gallery in note.galleries.items() if is_alive(hub)]
    online = set(claims)
    if table.host and any(gallery.host == table.host for gallery in galleries):
        seat = table.seat_of(table.host)
        if seat is None or table.sitter(seat).left:
            online.add(table.host)
    away = before.away_since if before else {}
    presence = Presence(
        online=frozenset(online),
        spectators=sum(gallery.size for gallery in galleries),
        offering=frozenset(player for player, claim in claims.items() if claim.nonces),
        away_since={p: away.get(p, now) for p in (*people, table.host) if p and p not in online},
        woke_at=before.woke_at if before else 0,
        healthy_since=healthy_since,
    )
    if before is not None and presence.present(table) and not before.present(table):
        return presence._replace(woke_at=now)
    return presence
