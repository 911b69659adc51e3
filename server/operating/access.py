"""Who may use the console: one-time links, and the credentials that they give.

All are in one key, as hashes, so that access is withdrawn in one step.
"""

import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.stored import ValueFormat, change_value
from belote_hub.server.community.tokens import hashed
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import HOUR

LINK_LIFE = 600.0
CREDENTIAL_LIFE = 12 * HOUR
_MOST = 50
_KEY = "operator:access"


class _Pass(Stored, frozen=True, array_like=True):
    hash: str
    expires: int


class _Passes(Stored, frozen=True):
    links: tuple[_Pass, ...] = ()
    credentials: tuple[_Pass, ...] = ()


_PASSES = ValueFormat("operators' access", _Passes)


class Granted(NamedTuple):
    secret: str
    expires: int


def _without(passes: tuple[_Pass, ...], secret: str) -> tuple[_Pass, ...]:
    return tuple(each for each in passes if not hmac.compare_digest(each.hash, hashed(secret)))


class Access:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def offer_link(self) -> Granted:
        link, stored = self._draw(LINK_LIFE)
        await self._change(lambda old: _Passes((*old.links, stored)[-_MOST:], old.credentials))
        return link

    async def enter(self, secret: str) -> Granted:
        """Spend a link's secret on a credential."""
        credential, stored = self._draw(CREDENTIAL_LIFE)

        def spend(old: _Passes) -> _Passes:
            if (links := _without(old.links, secret.strip().lower())) == old.links:
                message = "That link is used or has expired: `belote admin link` prints another"
                raise Refusal(Code.NOT_OPERATOR, message)
            return _Passes(links, (*old.credentials, stored)[-_MOST:])

        await self._change(spend)
        return credential

    async def require(self, credential: str) -> None:
        held = self._unexpired(_PASSES.read_unless_damaged(await self._store.get(_KEY))).credentials
        if _without(held, credential) == held:
            raise Refusal(Code.NOT_OPERATOR, "Only the operator may: see `belote admin link`")

    async def leave(self, credential: str) -> None:
        await self._change(lambda old: _Passes(old.links, _without(old.credentials, credential)))

    async def revoke_all(self) -> None:
        await self._store.delete(_KEY)

    def _draw(self, life: float) -> tuple[Granted, _Pass]:
        secret, expires = secrets.token_hex(24), self._now() + round(1000 * life)
        return Granted(secret, expires), _Pass(hashed(secret), expires)

    def _unexpired(self, passes: _Passes | None) -> _Passes:
        def kept(some: tuple[_Pass, ...]) -> tuple[_Pass, ...]:
            return tuple(each for each in some if each.expires > self._now())

        return _Passes(kept(passes.links), kept(passes.credentials)) if passes else _Passes()

    async def _change(self, change: Callable[[_Passes], _Passes]) -> None:
        def of_unexpired(old: _Passes) -> _Passes:
            return change(self._unexpired(old))

        await change_value(
            self._store, _KEY, _PASSES, _Passes(), of_unexpired, lambda _: CREDENTIAL_LIFE
        )
