"""Tells every hub of a profile that has changed, since connections and seats hold copies of it."""

from collections.abc import Callable

from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Ranked, Store
from belote_hub.server.timings import DAY

_NAME = "notices"
_KEPT = 200
_LIFE = 8 * DAY
"""Longer than an unused room is kept, in case no hub is running when a notice is posted."""


class Notices:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def post(self, player: str) -> None:
        # Above all earlier ones whatever the clock says, or it could pass for one already read.
        newest = await self._store.page(_NAME, 0, 1)
        score = max([self._now(), *(notice.score + 1 for notice in newest)])
        await self._store.set_score(_NAME, player, score, ttl=_LIFE)
        surplus = await self._store.page(_NAME, _KEPT, 4)
        await together(*(self._store.remove_member(_NAME, member) for member, _ in surplus))

    async def latest(self) -> list[Ranked]:
        return await self._store.page(_NAME, 0, _KEPT)
