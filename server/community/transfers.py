"""One-time codes that carry a profile to another device."""

import hmac
import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple, Self

from msgspec.structs import replace

from belote_hub.protocol.codes import parse_id
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.guests import Guest, Guests
from belote_hub.server.community.keyring import Keyring
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.community.tokens import Tokens, hashed
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store

LIFE = 600


class _Offer(Stored, frozen=True):
    player: str
    expires: int
    taken: str | None = None
    """The hash of the token that it gave."""


_OFFER = ValueFormat("transfer", _Offer)


def _bad_transfer() -> Refusal:
    return Refusal(Code.BAD_TRANSFER, "That transfer link is wrong, used or expired: make another")


class _Claim(NamedTuple):
    """A transfer code in the hands of one guest."""

    code: str
    """Its hash."""
    token: str
    """What it would give. It is derived, so that a repeat gives the same without storing it."""

    @classmethod
    def of(cls, typed: str, own_token: str) -> Self:
        if (code := parse_id(typed, "transfer")) is None:
            raise _bad_transfer()
        return cls(hashed(code), hmac.new(own_token.encode(), code.encode(), sha256).hexdigest())

    def check(self, keyring: Keyring) -> None:
        if not keyring.honours(self.code):
            raise _bad_transfer()


class Transfers:
    def __init__(
        self, store: Store, now: Callable[[], int], guests: Guests, tokens: Tokens
    ) -> None:
        self._store, self._now, self._guests, self._tokens = store, now, guests, tokens

    async def offer(self, player: str, token: str) -> tuple[str, int]:
        """The code, and when it expires."""
        await self._guests.require(player)
        code, offer = secrets.token_hex(10), _Offer(player, self._now() + 1000 * LIFE)
        await self._tokens.change(player, token, lambda keyring: keyring.with_offer(hashed(code)))
        await self._store.put(f"transfer:{hashed(code)}", _OFFER.pack(offer), ttl=LIFE)
        return code, offer.expires

    async def peek(self, typed: str, own_token: str) -> Guest:
        """The profile that `redeem` would give."""
        claim = _Claim.of(typed, own_token)
        offer = _OFFER.read(await self._store.get(f"transfer:{claim.code}"))
        guest = await self._owner(offer, (None, hashed(claim.token)))
        claim.check(await self._tokens.keyring(guest.player))
        return guest

    async def redeem(self, typed: str, own_token: str, device: str) -> tuple[Guest, str]:
        """The profile, and a new token for it."""
        claim = _Claim.of(typed, own_token)
        key, mark = f"transfer:{claim.code}", hashed(claim.token)
        data = await self._store.get(key)
        offer = _OFFER.read(data)
        if offer is not None and offer.taken is None:
            await self._store.swap(key, data, _OFFER.pack(replace(offer, taken=mark)), ttl=LIFE)
            offer = _OFFER.read(await self._store.get(key))
        guest = await self._owner(offer, (mark,))
        await self._tokens.grant(claim.token, guest.player, device, claim.check)
        return guest, claim.token

    async def _owner(self, offer: _Offer | None, takers: tuple[str | None, ...]) -> Guest:
        if offer is None or offer.taken not in takers or offer.expires < self._now():
            raise _bad_transfer()
        if (guest := await self._guests.find(offer.player)) is None:
            raise _bad_transfer()
        return guest
