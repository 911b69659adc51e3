"""Who has just been removed. Only the hub that a spectator is on knows what they are watching."""

import secrets
from collections import deque
from collections.abc import Collection

from belote_hub.server.store.interface import Store

_LIFE = 15.0
"""Seconds: long enough for every hub to read the notice that goes with it."""
_REMEMBERED = 200


class Removals:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._taken: deque[bytes] = deque(maxlen=_REMEMBERED)

    async def note(self, player: str) -> None:
        await self._store.put(f"removed:{player}", secrets.token_bytes(8), ttl=_LIFE)

    async def take_among(self, players: Collection[str]) -> set[str]:
        """Each removal is given once, so that it does not follow a player to their next room."""
        keys = [f"removed:{player}" for player in players]
        found = zip(players, await self._store.get_many(keys), strict=True)
        new = {player: mark for player, mark in found if mark and mark not in self._taken}
        self._taken.extend(new.values())
        return set(new)
