"""Who has just been removed. Only the hub that a spectator is on knows what they are watching."""

from collections.abc import Collection

from belote_hub.server.store.interface import Store

_LIFE = 15.0
"""Seconds: long enough for every hub to read the notice that goes with it."""


class Removals:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, player: str) -> None:
        await self._store.put(f"removed:{player}", b"1", ttl=_LIFE)

    async def among(self, players: Collection[str]) -> set[str]:
        keys = [f"removed:{player}" for player in players]
        found = await self._store.get_many(keys) if keys else []
        return {player for player, noted in zip(players, found, strict=True) if noted}
