"""Where each guest last came from, and since when they are known. A ban by address needs both."""

from collections.abc import Callable

from belote_hub.server.community.stored import ValueFormat
from belote_hub.server.formats import Stored
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

LIFE = 30 * DAY
_RENEW_AFTER = DAY


class Arrival(Stored, frozen=True, array_like=True):
    address: str | None
    """A keyed hash. None for loopback and for a trusted proxy's own, which everybody shares."""
    since: int
    made_then: bool
    """False for a guest that is older than `since`, by how much is not known."""
    renewed: int


_ARRIVAL = ValueFormat("arrival", Arrival)


def _key(player: str) -> str:
    return f"arrival:{player}"


class Arrivals:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def of(self, player: str) -> Arrival | None:
        return _ARRIVAL.read_unless_damaged(await self._store.get(_key(player)))

    async def note_new(self, player: str, address: str | None) -> None:
        await self._save(player, Arrival(address, self._now(), True, self._now()))

    async def note(self, player: str, address: str | None, last: Arrival | None) -> None:
        """`last` is what `of` gave."""
        now = self._now()
        if last is None:
            await self._save(player, Arrival(address, now, False, now))
        elif last.address != address or now - last.renewed > 1000 * _RENEW_AFTER:
            await self._save(player, Arrival(address, last.since, last.made_then, now))

    async def erase(self, player: str) -> None:
        await self._store.delete(_key(player))

    async def _save(self, player: str, arrival: Arrival) -> None:
        await self._store.put(_key(player), _ARRIVAL.pack(arrival), ttl=LIFE)
