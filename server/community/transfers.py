"""One-time codes that carry a profile to another device."""

import hmac
import secrets
from collections.abc import Callable
from hashlib import sha256

from msgspec.structs import replace

from belote_hub.protocol.community import parse_id
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.guests import Guest, Guests
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store

LIFE = 600


class _Offer(Stored, frozen=True):
    player: str
    expires: int
    taken: str | None = None
    """The hash of the token that it gave."""


_OFFER = ValueFormat("transfer", _Offer)


def _hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _bad_transfer() -> Refusal:
    return Refusal(Code.BAD_TRANSFER, "That transfer link is wrong, used or expired: make another")


class Transfers:
    def __init__(self, store: Store, now: Callable[[], int], guests: Guests) -> None:
        self._store, self._now, self._guests = store, now, guests

    async def offer(self, player: str) -> tuple[str, int]:
        """The code, and when it expires."""
        await self._guests.require(player)
        code, offer = secrets.token_hex(10), _Offer(player, self._now() + 1000 * LIFE)
        await self._store.put(f"transfer:{_hashed(code)}", _OFFER.pack(offer), ttl=LIFE)
        return code, offer.expires

    async def redeem(self, typed: str, own_token: str) -> tuple[Guest, str]:
        """The profile, and a new token for it."""
        if (code := parse_id(typed, "transfer")) is None:
            raise _bad_transfer()
        # The token is derived, not drawn, so that a repeat gives the same one without storing it.
        token = hmac.new(own_token.encode(), code.encode(), sha256).hexdigest()
        key, mark = f"transfer:{_hashed(code)}", _hashed(token)
        data = await self._store.get(key)
        offer = _OFFER.read(data)
        if offer is not None and offer.taken is None:
            await self._store.swap(key, data, _OFFER.pack(replace(offer, taken=mark)), ttl=LIFE)
            offer = _OFFER.read(await self._store.get(key))
        if offer is None or offer.taken != mark or offer.expires < self._now():
            raise _bad_transfer()
        if (guest := await self._guests.find(offer.player)) is None:
            raise _bad_transfer()
        await self._guests.grant(token, guest.player)
        return guest, token
