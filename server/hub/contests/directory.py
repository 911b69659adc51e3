"""Finding contests: each player's own, and those with work that no hub may be doing."""

from belote_hub.server.community.pending import Pending
from belote_hub.server.hub.services import Services

MAX_REMEMBERED = 50


class Directory:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self.busy = Pending(services.store, services.now, "busy-contests")

    async def remember(self, player: str, code: str) -> None:
        """Do it before the player is given their part, so that a new name always reaches it."""
        name, timings = f"contests:{player}", self._services.timings
        # Others renew the contest but not this list, so it is kept longer.
        life = 2 * timings.finished_contest_life
        await self._store.set_score(name, code, self._services.now(), ttl=life)
        for surplus, _ in await self._store.page(name, MAX_REMEMBERED, 2):
            await self._store.remove_member(name, surplus)

    async def forget(self, player: str, code: str) -> None:
        await self._store.remove_member(f"contests:{player}", code)

    async def of(self, player: str) -> list[str]:
        """Newest first."""
        return [code for code, _ in await self._store.page(f"contests:{player}", 0, MAX_REMEMBERED)]

    async def note_busy(self, code: str) -> None:
        """A round or a break is running. Unless this is said again in time, any hub takes it up."""
        await self.busy.plan(code, 2 * self._services.timings.renew)
