"""Each player's games, newest first. It is also the proof that a game has been counted."""

from collections.abc import Callable

from belote_hub.server.community.calendar import KEPT
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store

TRIM_EVERY = 16
"""Games between trims. A trim removes up to four times as many, so old ones never pile up."""
_BATCH = 200


def _name(player: str) -> str:
    return f"games:{player}"


class History:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    def keeps(self, ended: float) -> bool:
        return ended > self._now() - 1000 * KEPT

    async def add(self, player: str, game: str, ended: int) -> None:
        await self._store.set_score(_name(player), game, ended, ttl=KEPT)

    async def has(self, player: str, game: str) -> bool:
        return await self._store.place(_name(player), game) is not None

    async def page(self, player: str, count: int, after: str | None = None) -> list[str]:
        start = 0
        if after is not None:
            # Only the oldest games are removed, so if `after` is gone, so are all older ones.
            if (place := await self._store.place(_name(player), after)) is None:
                return []
            start = place[0] + 1
        return [game for game, _ in await self._store.page(_name(player), start, count)]

    async def trim(self, player: str) -> None:
        name, most = _name(player), 4 * TRIM_EVERY
        oldest = await self._store.page(name, max(0, await self._store.size(name) - most), most)
        stale = (game for game, ended in oldest if not self.keeps(ended))
        await together(*(self._store.remove_member(name, game) for game in stale))

    async def erase(self, player: str) -> bool:
        """Remove one batch of a player's games. Returns whether none is left."""
        name = _name(player)
        games = await self._store.page(name, 0, _BATCH)
        await together(*(self._store.remove_member(name, game) for game, _ in games))
        return len(games) < _BATCH
