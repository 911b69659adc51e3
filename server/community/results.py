"""Finished games, each written once under its id."""

import msgspec

from belote_hub.server.store.interface import Store
from belote_hub.server.table.result import Result
from belote_hub.server.table.timings import DAY

LIFE = 90 * DAY


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def open(self, opening: Result) -> None:
        """Called, perhaps more than once, before a game's first deal."""

    async def close(self, result: Result) -> None:
        """Called, perhaps more than once and by several hubs, before the secret is revealed."""
        data = msgspec.msgpack.encode(result)
        await self._store.swap(f"result:{result.match.id}", None, data, ttl=LIFE)

    async def find(self, game: str) -> Result | None:
        data = await self._store.get(f"result:{game}")
        return None if data is None else msgspec.msgpack.decode(data, type=Result)
