"""Finding rooms: the public list, and each player's own rooms."""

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
        await self._remember(f"seats:{player}", code)

    async def forget_seat(self, player: str, code: str, *, still_named: bool = False) -> None:
        """A room where the player is `still_named`, in its last game, must learn of a new name."""
        await self._store.remove_member(f"seats:{player}", code)
        if still_named:
            await self._remember_briefly(f"named:{player}", code)

    async def remember_hosting(self, player: str, code: str) -> None:
        await self._remember_briefly(f"hosts:{player}", code)

    async def give_up(self, player: str, code: str) -> None:
        seated = code in await self.rooms_of(player)
        await self.forget_seat(player, code, still_named=seated)
        await self._store.remove_member(f"hosts:{player}", code)

    async def forget(self, player: str, code: str) -> None:
        """Take a room off all of a player's lists."""
        for kind in ("seats", "hosts", "named"):
            await self._store.remove_member(f"{kind}:{player}", code)

    async def rooms_of(self, player: str) -> list[str]:
        """The rooms where a player holds a seat, newest first."""
        return await self._rooms(f"seats:{player}")

    async def hosted_by(self, player: str) -> list[str]:
        """The rooms that a player has hosted without a seat."""
        return await self._rooms(f"hosts:{player}")

    async def naming(self, player: str) -> list[str]:
        """The latest rooms that a player has left after playing there."""
        return await self._rooms(f"named:{player}")

    async def _remember(self, name: str, code: str) -> None:
        # Keep this longer than a room's life: other players renew the room, but not this list.
        await self._store.set_score(name, code, self._now(), ttl=4 * self._timings.private_life)

    async def _remember_briefly(self, name: str, code: str) -> None:
        """`hello` does not prune this list, so only its latest rooms are kept."""
        await self._remember(name, code)
        for surplus, _ in await self._store.page(name, MAX_LISTED, 2):
            await self._store.remove_member(name, surplus)

    async def _rooms(self, name: str) -> list[str]:
        codes = [code for code, _ in await self._store.page(name, 0, MAX_LISTED)]
        heads = await self._store.heads([log_name(code) for code in codes]) if codes else []
        for code, head in zip(codes, heads, strict=True):
            if not head.id:
                await self._store.remove_member(name, code)
        return [code for code, head in zip(codes, heads, strict=True) if head.id]
