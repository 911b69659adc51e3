"""Finding rooms: the public list, and each player's own rooms.

Each version of the rules has its own keys, so that no older hub lists a table in error.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from belote_hub.protocol.shapes import Listing
from belote_hub.rules.options import LATEST_RULES
from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings

MAX_LISTED = 50
_LOBBY = "lobby"
GUEST_SHARE, ADDRESS_SHARE = 3, 10
"""How many rooms of one guest, and of one address, are listed before anybody's surplus."""
ANY_ADDRESS = ""
_FREE_SEAT_FIRST = 10**13
_SURPLUS_LAST = -4 * _FREE_SEAT_FIRST


class Sponsor(NamedTuple):
    """Whose share of the list a room is part of."""

    player: str
    address: str | None
    """A keyed hash; `ANY_ADDRESS` if addresses are not limited; None if another hub knows it."""


def _key(name: str, rules: int) -> str:
    """The key for tables of that version of the rules."""
    return name if rules == 1 else f"rules-{rules}:{name}"


def _keys(name: str, known: int = LATEST_RULES) -> list[str]:
    return [_key(name, rules) for rules in range(1, min(known, LATEST_RULES) + 1)]


class Lobby:
    def __init__(self, store: Store, timings: Timings, now: Callable[[], int]) -> None:
        self._store, self._timings, self._now = store, timings, now

    async def advertise(self, listing: Listing, rules: int, sponsor: Sponsor) -> None:
        """List a table. The listing expires unless renewed, so a dead hub's tables drop off."""
        code, life, data = listing.room, 3 * self._timings.renew, msgspec.msgpack.encode(listing)
        score = self._now() + (_FREE_SEAT_FIRST if listing.free else 0)
        await self._store.put(_key(f"listing:{code}", rules), data, ttl=life)
        if not await self._is_within_shares(code, rules, sponsor, life):
            score += _SURPLUS_LAST
        await self._store.set_score(_key(_LOBBY, rules), code, score, ttl=life)
        # Another hub may have withdrawn it meanwhile.
        await self._drop_unlisted(_key(_LOBBY, rules), [code])

    async def _is_within_shares(self, code: str, rules: int, sponsor: Sponsor, life: float) -> bool:
        if not await self._take_share(f"listed-by:{sponsor.player}", GUEST_SHARE, code, life):
            return False
        if sponsor.address is None:
            listed = await self._store.place(_key(_LOBBY, rules), code)
            return listed is None or listed[1] > 0
        if sponsor.address == ANY_ADDRESS:
            return True
        return await self._take_share(f"listed-from:{sponsor.address}", ADDRESS_SHARE, code, life)

    async def _take_share(self, name: str, share: int, code: str, life: float) -> bool:
        """Whether the room is among the first in that set, which holds them oldest first."""
        store = self._store
        holders = dict(await store.page(name, 0, share))
        if code in holders:
            await store.set_score(name, code, holders[code], ttl=life)
            return True
        if len(holders) == share and not await self._drop_unlisted(name, list(holders)):
            return False
        await store.set_score(name, code, -self._now(), ttl=life)
        # Other rooms may have come for the same place meanwhile.
        if (found := await store.place(name, code)) and found[0] < share:
            return True
        await store.remove_member(name, code)
        return False

    async def _drop_unlisted(self, name: str, codes: list[str]) -> bool:
        """Take out of a set the rooms that are no longer listed. Returns whether there were any."""
        keys = [(code, key) for code in codes for key in _keys(f"listing:{code}")]
        found = await self._store.get_many([key for _, key in keys])
        listed = {code for (code, _), data in zip(keys, found, strict=True) if data is not None}
        await together(*(self._store.remove_member(name, c) for c in codes if c not in listed))
        return len(listed) < len(codes)

    async def withdraw(self, code: str) -> None:
        await together(*map(self._store.delete, _keys(f"listing:{code}")))
        await self._remove(_keys(_LOBBY), code)

    async def listings(self, known: int = LATEST_RULES) -> list[Listing]:
        """The public tables for a client that knows the rules up to this version."""
        listed = await self._best(_keys(_LOBBY, known))
        keys = [f"{name.removesuffix(_LOBBY)}listing:{code}" for name, code in listed]
        found = await self._store.get_many(keys) if keys else []
        listings = []
        for (name, code), data in zip(listed, found, strict=True):
            if data is None:
                await self._store.remove_member(name, code)
            else:
                with suppress(ValueError):  # It is damaged, or a newer hub's. It will run out.
                    listings.append(msgspec.msgpack.decode(data, type=Listing))
        return sorted(listings, key=lambda listing: not listing.free)

    async def remember_seat(
        self, player: str, code: str, rules: int, instead_of: int | None = None
    ) -> None:
        """The table's `rules` may have just changed, from the version `instead_of`."""
        await self._remember(_key(f"seats:{player}", rules), code)
        if instead_of is not None and instead_of != rules:
            await self._store.remove_member(_key(f"seats:{player}", instead_of), code)

    async def forget_seat(self, player: str, code: str, *, still_named: bool = False) -> None:
        """A room where the player is `still_named`, in its last game, must learn of a new name."""
        await self._remove(_keys(f"seats:{player}"), code)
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
        await self._remove([*_keys(f"seats:{player}"), f"hosts:{player}", f"named:{player}"], code)

    async def rooms_of(self, player: str, known: int = LATEST_RULES) -> list[str]:
        """The rooms where a player holds a seat, newest first."""
        return await self._rooms(*_keys(f"seats:{player}", known))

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

    async def _remove(self, names: list[str], code: str) -> None:
        await together(*(self._store.remove_member(name, code) for name in names))

    async def _best(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """The codes with the highest scores in these sets, each after its set's name."""
        pages = await together(*(self._store.page(name, 0, MAX_LISTED) for name in names))
        rows = [(name, row) for name, page in zip(names, pages, strict=True) for row in page]
        rows.sort(key=lambda named: -named[1].score)
        return [(name, row.member) for name, row in rows[:MAX_LISTED]]

    async def _rooms(self, *names: str) -> list[str]:
        found = await self._best(names)
        heads = await self._store.heads([log_name(code) for _, code in found]) if found else []
        alive: dict[str, None] = {}
        for (name, code), head in zip(found, heads, strict=True):
            if head.id:
                alive[code] = None
            else:
                await self._store.remove_member(name, code)
        return list(alive)
