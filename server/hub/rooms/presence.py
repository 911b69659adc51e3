"""Works out who is at a table, from its presence note and the hubs that are alive."""

from collections.abc import Callable, Iterable

from belote_hub.server.live.note import PresenceNote
from belote_hub.server.table.presence import NOBODY, Presence
from belote_hub.server.table.state import TableState


def presence_at(
    table: TableState,
    note: PresenceNote,
    is_alive: Callable[[str], bool],
    before: Presence | None,
    now: int,
    healthy_since: float,
    cut_off_by: float,
) -> Presence:
    """`before` is the last result, or None for a room that was just loaded.

    Whoever went offline by `cut_off_by` is taken to have lost the hub, and not to have left it.
    """
    people = table.people.values()
    claims = {
        player: claim
        for player, claim in note.claims.items()
        if claim.open and player in people and is_alive(claim.hub)
    }
    spectators = [there for hub, there in note.spectators.items() if is_alive(hub)]
    online = set(claims)
    if table.host and any(there.host == table.host for there in spectators):
        seat = table.seat_of(table.host)
        if seat is None or table.sitter(seat).left:
            online.add(table.host)
    away = before.away_since if before else {}
    away = {p: away.get(p, now) for p in (*people, table.host) if p and p not in online}
    cut_off = (before or NOBODY).cut_off
    offering = {player for player, claim in claims.items() if claim.nonces}
    presence = Presence(
        online=(everybody := _frozen(online)),
        spectators=sum(there.count for there in spectators),
        offering=everybody if offering == online else _frozen(offering),
        away_since=away or NOBODY.away_since,
        woke_at=(before or NOBODY).woke_at,
        healthy_since=healthy_since,
        addresses={player: claim.address for player, claim in claims.items()},
        asking=_frozen(p for hub, there in note.askers.items() if is_alive(hub) for p in there),
        cut_off=_frozen(p for p, since in away.items() if since <= cut_off_by or p in cut_off),
        rules={player: note.claims[player].rules for player in people if player in note.claims},
    )
    if before is not None and presence.present(table) and not before.present(table):
        return presence._replace(woke_at=now)
    return presence


def _frozen(players: Iterable[str]) -> frozenset[str]:
    """Even an empty set takes 216 bytes, so all rooms share one."""
    return frozenset(players) or NOBODY.online
