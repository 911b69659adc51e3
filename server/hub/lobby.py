"""Finding rooms: the public list, and the rooms where a player holds a seat."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from belote_hub.protocol.shapes import Listing
from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings

MAX_LISTED = 50
_LOBBY = "lobby"
_FREE_SEAT_FIRST = 10**13


class Lobby:
    def __init__(self, store: Store, timings: Timings, now: Callable[[], int]) -> None:
        self._store, self._timings, self._now = store, timings, now

    async def advertise(self, listing: Listing) -> None:
        """List a table. The listing expires unless renewed, so a dead hub's tables drop off."""
        code, life = listing.room, 3 * self._timings.renew
        score = self._now() + (_FREE_SEAT_FIRST if listing.free else 0)
        await self._store.put(f"listing:{code}", msgspec.msgpack.encode(listing), ttl=life)
        await self._store.set_score(_LOBBY, code, score, ttl=life)

    async def withdraw(self, code: str) -> None:
        await self._store.delete(f"listing:{code}")
        await self._store.remove_member(_LOBBY, code)

    async def listings(self) -> list[Listing]:
        codes = [code for code, _ in await self._store.page(_LOBBY, 0, MAX_LISTED)]
        found = await self._store.get_many([f"listing:{code}" for code in codes]) if codes else []
        listings = []
        for code, data in zip(codes, found, strict=True):
            if data is None:
                await self._store.remove_member(_LOBBY, code)
            else:
                with suppress(ValueError):  # It is damaged, or a newer hub's. It will run out.
                    listings.append(msgspec.msgpack.decode(data, type=Listing))
        return listings

    async def remember_seat(self, player: str, code: str) -> None:
        # Keep this longer than a room's life: other players renew the room, but not this list.
        life = 4 * self._timings.private_life
        await self._store.set_score(f"seats:{player}", code, self._now(), ttl=life)

    async def forget_seat(self, player: str, code: str) -> None:
        await self._store.remove_member(f"seats:{player}", code)

    async def rooms_of(self, player: str) -> list[str]:
        """The rooms where a player holds a seat, newest first."""
        codes = [code for code, _ in await self._store.page(f"seats:{player}", 0, MAX_LISTED)]
        heads = await self._store.heads([log_name(code) for code in codes]) if codes else []
        for code, head in zip(codes, heads, strict=True):
            if not head.id:
                await self.forget_seat(player, code)
        return [code for code, head in zip(codes, heads, strict=True) if head.id]
