"""Making rooms, and reaching the ones that are live on this hub."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager

from msgspec.structs import replace

from belote_hub.server.hub.new_codes import create_with_new_code
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.table_log import TableLog, TableWriter, log_name
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import create_log
from belote_hub.server.live.registry import Registry
from belote_hub.server.table.changes import Change, Opened
from belote_hub.server.table.state import TableState

log = logging.getLogger(__name__)


class Rooms:
    def __init__(self, services: Services, wake_contest: Callable[[str], None]) -> None:
        """`wake_contest` is given a contest's code when one of its tables has news for it."""
        self._wake_contest = wake_contest
        self._services, self._kind = services, TableLog(services.timings)
        self._room_of: dict[Session, Room] = {}
        self.of = self._room_of.get
        """The room in which a connection sits, watches or knocks."""
        self.registry = Registry(services, log_name, self._new_room)

    def _new_room(self, code: str) -> Room:
        free, wake = self.registry.free, self._wake_contest
        return Room(code, self._services, self._kind, self._room_of, free, wake)

    def __len__(self) -> int:
        return len(self.registry)

    def __iter__(self) -> Iterator[Room]:
        return iter(self.registry)

    def is_seated(self, session: Session) -> bool:
        room = self.of(session)
        return room is not None and session in room.audience.players

    def shown_to(self, session: Session) -> Room | None:
        """The room in which a connection sits or watches. Somebody who knocks is shown nothing."""
        room = self.of(session)
        return None if room is None or session in room.audience.knockers else room

    def remove(self, session: Session) -> None:
        """Take a connection out of its room, if it is in one. Its player keeps any seat."""
        if (room := self.of(session)) is not None:
            room.door.remove(session)
        session.forget_held()

    @asynccontextmanager
    async def visit(self, code: str) -> AsyncIterator[tuple[Room, TableWriter]]:
        """Lock a room's log, and bring this hub's copy level with the store."""
        room = self.registry.open(code)
        async with room.log.lock() as writer:
            await writer.refresh()
            yield room, writer

    async def create(self, table: TableState, key: str | None = None) -> str:
        """Store a new room and return its code. For a day, the same `key` gives the same room."""

        async def is_ours(code: str) -> bool:
            async with self.visit(code) as (room, _):
                return room.table.creator == table.creator

        return await create_with_new_code(
            self._services.store,
            f"{table.creator}:{table.day or table.kind}",
            key,
            lambda code: self.store(replace(table, code=code)),
            is_ours,
        )

    async def store(self, table: TableState) -> bool:
        """Store a new room, unless its code is taken."""
        first: Change = Opened()
        return await create_log(log_name(table.code), self._kind, self._services, table, first)

    def update_presence(self) -> None:
        for room in self:
            try:
                room.update_presence()
            except Exception:
                # The heartbeat calls this, and one room must not stop it for all.
                log.exception("Presence cannot be worked out", extra={"room": room.code})
