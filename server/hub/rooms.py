"""The rooms that are live on this hub: loaded on first use, freed with the last."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import count, islice, takewhile
from zlib import crc32

from msgspec.structs import replace

from belote_hub.protocol.codes import new_code
from belote_hub.server.hub import presence
from belote_hub.server.hub.lobby import log_name
from belote_hub.server.hub.room import Room
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import CANNOT_SERVE
from belote_hub.server.store.interface import Entry, Unavailable
from belote_hub.server.table import log as entries
from belote_hub.server.table.changes import Opened
from belote_hub.server.table.state import TableState
from belote_hub.server.timings import DAY

log = logging.getLogger(__name__)

_UNSHARED_CHECKS = 5
"""A room that only this hub has people in is checked this many times less often."""
_BATCH = 100


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._live: dict[str, Room] = {}
        self._followed: set[str] = set()
        self._departed: dict[str, int] = {}
        """When this hub freed each room that it has yet to look back at, oldest first."""

    def __len__(self) -> int:
        return len(self._live)

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._live.values()))

    @asynccontextmanager
    async def visit(self, code: str) -> AsyncIterator[Room]:
        """Be inside the room, with its copy level with the store."""
        room = self._live.get(code)
        if room is None:
            room = self._live[code] = Room(code, self._services, self._free)
        async with room:
            if code not in self._followed:
                # Before reading, so that nothing can fall between the read and the subscription.
                await self._services.store.follow(room.log, room)
                self._followed.add(code)
            await room.refresh()
            yield room

    def _free(self, room: Room) -> None:
        room.scheduler.stop()
        if self._live.get(room.code) is room:
            del self._live[room.code]
            self._followed.discard(room.code)
            self._services.store.unfollow(room.log)
            if room.attendance.has_written:
                self._departed.pop(room.code, None)
                self._departed[room.code] = self._services.now()
        room.head = b""

    async def create(self, table: TableState, key: str | None = None, *, keep: float = DAY) -> str:
        """Store a new room and return its code. For `keep` seconds, a key gives the same room."""
        store = self._services.store
        name = f"made:{table.creator}:{table.day or table.kind}:{(key or '').encode().hex()}"
        while True:
            code = new_code()
            if key is not None and not await store.swap(name, None, code.encode(), ttl=keep):
                code = (await store.get(name) or b"").decode()
                if not code:
                    continue
            if await self._open(replace(table, code=code)):
                return code
            if key is not None:
                async with self.visit(code) as room:
                    if room.table.creator == table.creator:
                        return code
                await store.swap(name, code.encode(), None)

    async def _open(self, table: TableState) -> bool:
        services = self._services
        body = entries.body_for(1, table, Opened(), services.now())
        entry = Entry(1, services.entry_id(), b"", entries.pack(body))
        life = services.timings.life(private=table.private)
        return await services.store.append(log_name(table.code), entry, ttl=life)

    def look_again(self) -> None:
        for room in self:
            try:
                room.look_again()
            except Exception:
                # The heartbeat calls this, and one room must not stop it for all.
                log.exception("The room cannot be surveyed", extra={"room": room.code})

    async def keep(self) -> None:
        """A publish can be lost, so compare quiet rooms with the store now and then."""
        services, timings = self._services, self._services.timings
        rounds_to_renew = max(1, round(timings.renew / timings.check))
        for round_number in count():
            await asyncio.sleep(timings.check)
            rooms = [room for room in self if room.head]
            services.heartbeat.keep_only(
                {h for room in rooms for h in room.attendance.contents.hubs}
            )
            for first in range(0, len(rooms), _BATCH):
                # Each room renews in a round of its own, so that they do not all come at once.
                batch = rooms[first : first + _BATCH]
                turn = round_number % rounds_to_renew
                renewing = [r for r in batch if crc32(r.code.encode()) % rounds_to_renew == turn]
                with suppress(Unavailable):
                    await self._check([r for r in batch if r in renewing or self._is_quiet(r)])
                for room in renewing:
                    if room.head and room.attendance.renewal_due():
                        services.tasks.spawn(room.attendance.renew())
                await asyncio.sleep(0)
            with suppress(Unavailable):
                await self._look_back()

    async def _look_back(self) -> None:
        """A lost tail or a late write can reopen our claims in a room that we have freed.

        No other hub may close them, and their players would look online for as long as we live.
        """
        services, departed = self._services, self._departed
        before = services.now() - 1000 * services.timings.renew
        while due := list(islice(takewhile(lambda c: departed[c] <= before, departed), _BATCH)):
            heads = await services.store.heads([log_name(code) for code in due])
            for code, head in zip(due, heads, strict=True):
                if (
                    code not in self._live
                    and services.heartbeat.hub in presence.unpack(head.note).hubs
                ):
                    with suppress(*CANNOT_SERVE):
                        async with self.visit(code) as room:
                            await room.attendance.write_truth()
                if departed[code] <= before:
                    del departed[code]

    def _is_quiet(self, room: Room) -> bool:
        services = self._services
        quiet = (services.now() - max(room.changed_at, room.checked_at)) / 1000
        if room.doubtful or quiet >= _UNSHARED_CHECKS * services.timings.check:
            return True
        return quiet >= services.timings.check / 2 and room.attendance.shared

    async def _check(self, rooms: list[Room]) -> None:
        services = self._services
        if not rooms or services.heartbeat.down:
            return
        heads = await services.store.heads([room.log for room in rooms])
        for room, head in zip(rooms, heads, strict=True):
            if room.doubtful or head != (room.head, room.attendance.note):
                services.tasks.spawn(room.check())
            else:
                room.checked_at = services.now()
