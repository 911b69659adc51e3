"""A random value that all hubs of one store share, and that no other store has."""

import hmac
import secrets
from hashlib import sha256

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.community.tokens import LIFE
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable
from belote_hub.server.timings import DAY

_KEY = "store-secret"
_SECRET = ValueFormat("store secret", str)


class StoreSecret:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._secret = secrets.token_bytes(32)
        self._renewed = 0

    async def refresh(self, now: int) -> None:
        """Adopt the store's secret. A store that is new, or has come back empty, is given one."""
        for _ in range(MAX_CONFLICTS):
            data = await self._store.get(_KEY)
            known = _SECRET.read_unless_damaged(data)
            secret = known or secrets.token_hex(32)
            if not known or abs(now - self._renewed) > 1000 * DAY:
                if not await self._store.swap(_KEY, data, _SECRET.pack(secret), ttl=LIFE):
                    continue
                self._renewed = now
            self._secret = secret.encode()
            return
        raise Unavailable("the store's secret keeps changing")

    def keyed_hash(self, purpose: str, text: str = "", length: int = 12) -> str:
        """Hex digits, which tell nothing of the text to anybody who lacks the secret."""
        return hmac.new(self._secret, f"{purpose} {text}".encode(), sha256).hexdigest()[:length]
