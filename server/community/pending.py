"""Work that must be finished even if the hub that began it dies, and when to look at it next."""

import random
from collections.abc import Callable

from belote_hub.server.store.interface import Store

NAME = "pending"
_CHOICE = 4
"""Hubs each take a random share of this many batches, so that they seldom do the same work."""


class Pending:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def plan(self, item: str, seconds: float) -> None:
        # Sets put the highest score first.
        await self._store.set_score(NAME, item, -(self._now() + round(1000 * seconds)))

    async def remove(self, item: str) -> None:
        await self._store.remove_member(NAME, item)

    async def due(self, most: int) -> list[str]:
        """Its cost does not depend on how many wait."""
        now, first = self._now(), await self._store.page(NAME, 0, _CHOICE * most)
        items = [item for item, score in first if -score <= now]
        return random.sample(items, min(most, len(items)))
