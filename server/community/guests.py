"""Guests: a public id, a name, and a token that is kept only as its hash."""

import secrets
from collections.abc import Callable
from hashlib import sha256

import msgspec

from belote_hub.server.protocol.errors import Code, Refusal
from belote_hub.server.store.interface import Store
from belote_hub.server.table.timings import DAY

LIFE = 400 * DAY


class Guest(msgspec.Struct, frozen=True):
    player: str
    name: str
    format: int = 1


class _Grant(msgspec.Struct, frozen=True):
    player: str
    renewed: int
    format: int = 1


def _token_key(token: str) -> str:
    return f"token:{sha256(token.encode()).hexdigest()}"


class Guests:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store = store
        self._now = now

    async def create(self, name: str) -> tuple[Guest, str]:
        """A new guest, and their token."""
        player = secrets.token_hex(8)
        guest = Guest(player, name or f"Guest {player[:4].upper()}")
        token = secrets.token_urlsafe(32)
        await self._save(guest)
        await self._grant(token, player)
        return guest, token

    async def recognise(self, token: str, name: str) -> Guest:
        """The token's owner, who takes `name` unless it is empty."""
        granted = await self._store.get(_token_key(token))
        grant = granted and msgspec.msgpack.decode(granted, type=_Grant)
        stored = grant and await self._store.get(f"guest:{grant.player}")
        if not grant or not stored:
            raise Refusal(Code.BAD_TOKEN, "That token is unknown or has expired")
        known = msgspec.msgpack.decode(stored, type=Guest)
        guest = Guest(known.player, name or known.name)
        renew = self._now() - grant.renewed > 1000 * DAY
        if renew or guest != known:
            await self._save(guest)
        if renew:
            await self._grant(token, guest.player)
        return guest

    async def _save(self, guest: Guest) -> None:
        await self._store.put(f"guest:{guest.player}", msgspec.msgpack.encode(guest), ttl=LIFE)

    async def _grant(self, token: str, player: str) -> None:
        grant = msgspec.msgpack.encode(_Grant(player, self._now()))
        await self._store.put(_token_key(token), grant, ttl=LIFE)
