"""Work that must be finished even if the hub that began it dies, and when to look at it next."""

import random
from collections.abc import Callable

from belote_hub.server.store.interface import Store

_BATCHES_READ = 4
"""A hub picks its batch at random from this many, so that hubs seldom do the same work."""


class Pending:
    def __init__(self, store: Store, now: Callable[[], int], name: str = "pending") -> None:
        self._store, self._now, self._name = store, now, name

    async def plan(self, item: str, seconds: float) -> None:
        # Sets put the highest score first.
        await self._store.set_score(self._name, item, -(self._now() + round(1000 * seconds)))

    async def remove(self, item: str) -> None:
        await self._store.remove_member(self._name, item)

    async def due(self, most: int) -> list[str]:
        """Up to `most` items that are due. The cost does not depend on how many wait."""
        now, first = self._now(), await self._store.page(self._name, 0, _BATCHES_READ * most)
        items = [item for item, score in first if -score <= now]
        return random.sample(items, min(most, len(items)))
