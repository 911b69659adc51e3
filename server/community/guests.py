"""Guests: a public id, a name, a career, and tokens that are kept only as their hashes.

A guest is one key, changed only by compare-and-set, so nothing can bring a deleted one back.
"""

import logging
import secrets
from collections.abc import Callable, Collection
from hashlib import sha256

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.career import Career
from belote_hub.server.community.stored import DamagedValue, ValueFormat, together
from belote_hub.server.formats import NewerFormat, Stored
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable
from belote_hub.server.timings import DAY

log = logging.getLogger(__name__)

LIFE = 400 * DAY


class Guest(Stored, frozen=True, omit_defaults=True):
    player: str
    name: str
    hidden: str | None = None
    """The name that an operator hid. While there is one, `name` cannot be changed."""
    career: Career = Career()


class _TokenOwner(Stored, frozen=True):
    player: str
    renewed: int


GUEST = ValueFormat("profile", Guest)
_TOKEN_OWNER = ValueFormat("token", _TokenOwner)


def guest_key(player: str) -> str:
    return f"guest:{player}"


def _token_key(token: str) -> str:
    return f"token:{sha256(token.encode(errors='replace')).hexdigest()}"


def plain_name(player: str) -> str:
    return f"Guest {player[:4].upper()}"


def bad_token() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "That token is unknown or has expired")


class Guests:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store = store
        self._now = now

    async def create(self, name: str) -> tuple[Guest, str]:
        """A new guest, and their token."""
        player, token = secrets.token_hex(8), secrets.token_urlsafe(32)
        guest = Guest(player, name or plain_name(player))
        saved = self._store.put(guest_key(player), GUEST.pack(guest), ttl=LIFE)
        await together(saved, self.grant(token, player))
        return guest, token

    async def recognise(self, token: str, name: str) -> Guest:
        """The token's owner, who takes `name` unless it is empty or theirs is hidden."""
        try:
            return await self._recognise(token, name)
        except DamagedValue as error:
            # Any other answer would keep this device from ever playing again, even as a new guest.
            log.error("%s, so its token is refused", error)
            raise bad_token() from None

    async def _recognise(self, token: str, name: str) -> Guest:
        grant = _TOKEN_OWNER.read(await self._store.get(_token_key(token)))
        if grant is None:
            raise bad_token()

        def renamed(guest: Guest) -> Guest:
            return replace(guest, name=name) if name and guest.hidden is None else guest

        renew = self._now() - grant.renewed > 1000 * DAY
        guest = await self._change(grant.player, renamed, renew=renew)
        if guest is None:
            raise bad_token()
        if renew:
            await self.grant(token, guest.player)
        return guest

    async def find(self, player: str) -> Guest | None:
        return GUEST.read(await self._store.get(guest_key(player)))

    async def require(self, player: str) -> Guest:
        """The guest, or `bad_token`: a connection can outlive its profile by a moment."""
        if (guest := await self.find(player)) is None:
            raise bad_token()
        return guest

    async def names(self, players: Collection[str]) -> dict[str, str]:
        """The names of those who exist.

        A damaged or newer profile gets a plain name, so that it keeps nobody from seeing a list.
        """
        found = await self._store.get_many(list(map(guest_key, players))) if players else []
        names = {}
        for player, data in zip(players, found, strict=True):
            if data is not None:
                try:
                    names[player] = GUEST.unpack(data).name
                except (DamagedValue, NewerFormat):
                    names[player] = plain_name(player)
        return names

    async def hide_name(self, player: str) -> Guest | None:
        def hidden(guest: Guest) -> Guest:
            return replace(guest, name=plain_name(player), hidden=guest.hidden or guest.name)

        return await self._change(player, hidden)

    async def allow_name(self, player: str) -> Guest | None:
        return await self._change(
            player, lambda guest: replace(guest, name=guest.hidden or guest.name, hidden=None)
        )

    async def grant(self, token: str, player: str) -> None:
        await self._store.put(
            _token_key(token), _TOKEN_OWNER.pack(_TokenOwner(player, self._now())), ttl=LIFE
        )

    async def delete(self, player: str, token: str) -> None:
        """Delete the guest and this token. Their other tokens stop working, and later expire."""
        await self.find(player)  # A profile that a newer hub wrote must raise, and stay.
        await together(self._store.delete(guest_key(player)), self._store.delete(_token_key(token)))

    async def _change(
        self, player: str, change: Callable[[Guest], Guest], *, renew: bool = False
    ) -> Guest | None:
        key = guest_key(player)
        for _ in range(MAX_CONFLICTS):
            if (data := await self._store.get(key)) is None:
                return None
            before = GUEST.unpack(data)
            after = change(before)
            if after == before and not renew:
                return after
            if await self._store.swap(key, data, GUEST.pack(after), ttl=LIFE):
                return after
        raise Unavailable("the profile is too busy")
