"""Values that are kept for a time and read newest first, such as reports."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store

T = TypeVar("T")

_TRIMMED = 4


class Journal(Generic[T]):
    """Each value is under the key `NAME:ID`, and the set `NAMEs` lists them."""

    def __init__(
        self, store: Store, now: Callable[[], int], format: ValueFormat[T], life: float
    ) -> None:
        self._store, self._now, self._format, self._life = store, now, format, life
        self._index = f"{format.name}s"

    def _key(self, id: str) -> str:
        return f"{self._format.name}:{id}"

    async def add(self, id: str, value: T) -> None:
        """One that has the id of an earlier one is a repeat, and changes nothing."""
        store, index = self._store, self._index
        await store.swap(self._key(id), None, self._format.pack(value), ttl=self._life)
        if await store.place(index, id) is None:
            # Above all earlier ones, even those of the same millisecond.
            newest = await store.page(index, 0, 1)
            score = max([self._now(), *(each.score + 1 for each in newest)])
            await store.set_score(index, id, score, ttl=self._life)
        oldest = await store.page(index, max(0, await store.size(index) - _TRIMMED), _TRIMMED)
        expired = (id for id, at in oldest if at < self._now() - 1000 * self._life)
        await together(*(store.remove_member(index, id) for id in expired))

    async def latest(self, count: int, start: int = 0) -> list[T]:
        return await self.find([id for id, _ in await self._store.page(self._index, start, count)])

    async def find(self, ids: Sequence[str]) -> list[T]:
        """Those that are still kept."""
        found = await self._store.get_many(list(map(self._key, ids))) if ids else []
        return [value for value in map(self._format.read_unless_damaged, found) if value]
