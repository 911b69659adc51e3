"""Tells every hub that a guest was hidden or deleted, for connections and seats hold names too."""

from collections.abc import Callable

from belote_hub.server.community.stored import together
from belote_hub.server.store.interface import Ranked, Store
from belote_hub.server.timings import DAY

_NAME = "notices"
_KEPT = 200
_LIFE = 8 * DAY
"""Longer than an unused room's, in case no hub is running."""


class Notices:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def post(self, player: str) -> None:
        await self._store.set_score(_NAME, player, self._now(), ttl=_LIFE)
        surplus = await self._store.page(_NAME, _KEPT, 4)
        await together(*(self._store.remove_member(_NAME, member) for member, _ in surplus))

    async def latest(self) -> list[Ranked]:
        return await self._store.page(_NAME, 0, _KEPT)
