"""Recovery keys, which restore a profile with no other device."""

import hmac
import secrets
from collections.abc import Callable
from hashlib import sha256

from belote_hub.protocol.codes import ALPHABET, RECOVERY_LENGTH, parse_recovery
from belote_hub.server.community.guests import Guest, Guests
from belote_hub.server.community.keyring import Keyring, bad_recovery
from belote_hub.server.community.tokens import Tokens, hashed

_GROUP = 4


class Recovery:
    def __init__(self, now: Callable[[], int], guests: Guests, tokens: Tokens) -> None:
        self._now, self._guests, self._tokens = now, guests, tokens

    async def make(self, player: str, token: str, old: str | None, seed: str | None) -> str:
        """A new key, as it is printed. The same `seed` and token give the same one."""
        await self._guests.require(player)
        shown = None if old is None else _hash_of(old)
        key = _spell(hmac.digest(token.encode(), (seed or secrets.token_hex(32)).encode(), sha256))
        await self._tokens.change(
            player, token, lambda keyring: keyring.with_key(hashed(key), shown, self._now())
        )
        await self._tokens.index_recovery(hashed(key), player)
        return "-".join(key[at : at + _GROUP] for at in range(0, RECOVERY_LENGTH, _GROUP))

    async def owner(self, typed: str) -> str | None:
        """The player whom `restore` would give."""
        mark = hashed(parse_recovery(typed) or "")
        player = await self._tokens.recovery_owner(mark)
        keys = (await self._tokens.keyring(player)).working_keys(self._now()) if player else ()
        return player if any(key.hash == mark for key in keys) else None

    async def restore(self, typed: str, device: str) -> tuple[Guest, str]:
        """The key's profile, and a new token for it."""
        mark, token = _hash_of(typed), secrets.token_urlsafe(32)

        def check(keyring: Keyring) -> None:
            if not any(key.hash == mark for key in keyring.working_keys(self._now())):
                raise bad_recovery()

        player = await self._tokens.recovery_owner(mark)
        if player is None or (guest := await self._guests.find(player)) is None:
            raise bad_recovery()
        await self._tokens.grant(token, player, device, check)
        return guest, token


def _hash_of(typed: str) -> str:
    if (key := parse_recovery(typed)) is None:
        raise bad_recovery()
    return hashed(key)


def _spell(random: bytes) -> str:
    number, base = int.from_bytes(random), len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(RECOVERY_LENGTH))
