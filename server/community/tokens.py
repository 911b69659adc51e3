"""Tokens and recovery keys: whose they are, granting them and ending them.

Only their hashes are stored. A token's key has the first release's format, so that its hubs can
share the store; all that is newer is in the profile's `Keyring`.
"""

from collections.abc import Callable, Collection
from hashlib import sha256
from typing import NamedTuple

from belote_hub.protocol.errors import BadToken, Code, Refusal, TokenFault
from belote_hub.server.community.keyring import Device, Keyring
from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable
from belote_hub.server.timings import DAY

LIFE = 400 * DAY
_RENEW_AFTER = 1000 * DAY
"""A day, in milliseconds."""


class _Owner(Stored, frozen=True):
    player: str
    renewed: int


class _Ending(Stored, frozen=True):
    reason: TokenFault


_TOKEN_OWNER = ValueFormat("token", _Owner)
_RECOVERY_OWNER = ValueFormat("recovery key", _Owner)
_ENDING = ValueFormat("ended token", _Ending)
_KEYRING = ValueFormat("keyring", Keyring)


class Holder(NamedTuple):
    """Who has shown a good token."""

    player: str
    keyring: Keyring
    due: bool
    """It is time to renew the life of the token, and of all that it opens."""


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def holder(self, token: str) -> Holder:
        mark = hashed(token)
        data, ending = await self._store.get_many([f"token:{mark}", f"ended:{mark}"])
        if ending is not None:
            raise BadToken(_ENDING.unpack(ending).reason)
        if (owner := _TOKEN_OWNER.read(data)) is None:
            raise BadToken("unknown")
        if not (keyring := await self.keyring(owner.player)).admits(mark):
            raise BadToken("signed_out")
        return Holder(owner.player, keyring, self._now() - owner.renewed > _RENEW_AFTER)

    async def missing(self, tokens: Collection[str]) -> set[str]:
        """Those of the tokens that the store does not have."""
        keys = [f"token:{hashed(token)}" for token in tokens]
        found = await self._store.get_many(keys) if keys else []
        return {token for token, data in zip(tokens, found, strict=True) if data is None}

    async def keyring(self, player: str) -> Keyring:
        return _keyring(await self._store.get(f"keyring:{player}"))

    async def grant_first(self, token: str, player: str, device: str) -> None:
        keyring = Keyring().with_device(hashed(token), device, self._now())
        saved = self._store.put(f"keyring:{player}", _KEYRING.pack(keyring), ttl=LIFE)
        await together(saved, self._save(token, player))

    async def grant(
        self, token: str, player: str, device: str, check: Callable[[Keyring], None]
    ) -> None:
        """Let one more device in, unless `check` refuses the keyring as it is at that instant."""

        def add(keyring: Keyring) -> Keyring:
            check(keyring)
            return keyring.with_device(hashed(token), device, self._now())

        await self._change(player, add)
        await self._save(token, player)

    async def succeed(self, player: str, token: str, successor: str) -> None:
        """Let a device in under a token of its own choice too, so that it can end its old one."""
        try:
            taken = (await self.holder(successor)).player != player
        except BadToken as refusal:
            taken = refusal.reason != "unknown"
        if taken:
            raise Refusal(Code.BAD_MESSAGE, "The new `token` has been used before: draw another")
        old, new = hashed(token), hashed(successor)
        await self.change(player, token, lambda keyring: keyring.with_twin(old, new, self._now()))
        await self._save(successor, player)

    async def note_use(self, token: str, holder: Holder, device: str) -> None:
        mark, player = hashed(token), holder.player
        known = holder.keyring.device(mark)
        if holder.due or known is None or device not in ("", known.name):
            await self.change(player, token, lambda old: old.with_device(mark, device, self._now()))
        if holder.due:
            keys = holder.keyring.working_keys(self._now())
            renewals = (self.index_recovery(key.hash, player) for key in keys)
            await together(self._save(token, player), *renewals)

    async def change(self, player: str, token: str, change: Callable[[Keyring], Keyring]) -> None:
        """Change the keyring for the holder of `token`, who may have just been signed out."""

        def checked(keyring: Keyring) -> Keyring:
            if not keyring.admits(hashed(token)):
                raise BadToken("signed_out")
            return change(keyring)

        await self.holder(token)
        await self._change(player, checked)

    async def sign_out(
        self, player: str, token: str, chosen: Callable[[Device], bool], *, close: bool
    ) -> None:
        """End the chosen devices' tokens, and with `close` all that are not listed."""
        devices = filter(chosen, (await self.holder(token)).keyring.devices)
        # The tokens end first, so that a repeat after a failure still finds them listed.
        await self._end([device.token for device in devices], "signed_out")
        await self._change(player, lambda keyring: keyring.without(chosen, close=close))

    async def erase(self, player: str, token: str = "") -> None:
        """End all that opened a deleted profile. A token that was never listed expires."""
        keyring = await self.keyring(player)
        marks = {device.token for device in keyring.devices} | ({hashed(token)} if token else set())
        keys = (self._store.delete(f"recovery:{key.hash}") for key in keyring.keys)
        await together(self._end(marks, "deleted"), *keys)
        await self._store.delete(f"keyring:{player}")

    async def index_recovery(self, mark: str, player: str) -> None:
        owner = _RECOVERY_OWNER.pack(_Owner(player, self._now()))
        await self._store.put(f"recovery:{mark}", owner, ttl=LIFE)

    async def recovery_owner(self, mark: str) -> str | None:
        """Whose key this is, or once was: the keyring says whether it still works."""
        owner = _RECOVERY_OWNER.read(await self._store.get(f"recovery:{mark}"))
        return None if owner is None else owner.player

    async def _save(self, token: str, player: str) -> None:
        owner = _TOKEN_OWNER.pack(_Owner(player, self._now()))
        await self._store.put(f"token:{hashed(token)}", owner, ttl=LIFE)

    async def _end(self, marks: Collection[str], reason: TokenFault) -> None:
        ending = _ENDING.pack(_Ending(reason))
        await together(*(self._store.put(f"ended:{mark}", ending, ttl=LIFE) for mark in marks))
        await together(*(self._store.delete(f"token:{mark}") for mark in marks))

    async def _change(self, player: str, change: Callable[[Keyring], Keyring]) -> None:
        key = f"keyring:{player}"
        for _ in range(MAX_CONFLICTS):
            data = await self._store.get(key)
            if await self._store.swap(key, data, _KEYRING.pack(change(_keyring(data))), ttl=LIFE):
                return
        raise Unavailable("the profile is too busy")


def _keyring(data: bytes | None) -> Keyring:
    """A damaged one is begun again, or it would lock the profile's owner out."""
    return _KEYRING.read_unless_damaged(data) or Keyring()
