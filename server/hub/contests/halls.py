"""Making contests, and reaching the ones that are live on this hub."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.community.guests import plain_name
from belote_hub.server.contest import entering
from belote_hub.server.contest import log as entries
from belote_hub.server.contest.changes import Change, Created, Renamed
from belote_hub.server.contest.state import Contest
from belote_hub.server.hub.contests.contest_log import ContestLog, log_name
from belote_hub.server.hub.contests.directory import Directory
from belote_hub.server.hub.contests.hall import Hall
from belote_hub.server.hub.new_codes import create_with_new_code
from belote_hub.server.hub.rooms import table_log
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE, create_log
from belote_hub.server.live.registry import Registry

MAX_FOLLOWERS = 2000
"""On one hub. Beyond this only those who have a part in the contest can follow it."""
_BATCH = 10


class Halls:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services, self._rooms = services, rooms
        self._hall_of: dict[Session, Hall] = {}
        self.of = self._hall_of.get
        """The contest that a connection follows."""
        self.directory = Directory(services)
        self.registry = Registry(services, log_name, self._new_hall)

    def _new_hall(self, code: str) -> Hall:
        free = self.registry.free
        return Hall(code, self._services, self._rooms, self.directory, self._hall_of, free)

    @asynccontextmanager
    async def visit(self, code: str) -> AsyncIterator[Hall]:
        """Bring this hub's copy of a contest level with the store, and keep it in memory.

        Its log is not left locked, so that nobody waits for it while one of its rooms is visited.
        """
        hall = self.registry.open(code)
        hall.log.hold()
        try:
            await hall.refresh()
            yield hall
        finally:
            hall.log.release()

    async def read(self, code: str) -> Contest | None:
        """A contest as it is stored. Unlike a visit, this starts nothing."""
        found, _ = await self._services.store.read(log_name(code))
        return entries.rebuild([entry.data for entry in found]) if found else None

    async def exists(self, code: str) -> bool:
        [head] = await self._services.store.heads([log_name(code)])
        return bool(head.id)

    async def create(self, contest: Contest, key: str | None) -> str:
        """Store a new contest and return its code. For a day, the same `key` gives the same one."""
        services, creator = self._services, contest.details.organisers[0]
        kind, first = ContestLog(services.timings), Created()

        async def store(code: str) -> bool:
            # People type either kind of code into one field.
            [room] = await services.store.heads([table_log.log_name(code)])
            coded = replace(contest, code=code)
            return not room.id and await create_log(log_name(code), kind, services, coded, first)

        async def is_ours(code: str) -> bool:
            found = await self.read(code)
            return found is not None and found.details.organisers[:1] == (creator,)

        code = await create_with_new_code(services.store, f"{creator}:contest", key, store, is_ours)
        await self.directory.remember(creator, code)
        return code

    # Followers. A connection follows one contest at most, whatever room it is in.

    def follow(self, session: Session, hall: Hall) -> None:
        if self._hall_of.get(session) is hall or session.closed:
            return
        crowded = len(hall.audience.spectators) >= MAX_FOLLOWERS
        if crowded and session.player not in hall.contest.names:
            raise Refusal(Code.CONTEST_FULL, "No more people can follow this contest")
        self.remove(session)
        hall.add(session)
        # A hall shares one address, and its ordinary places are needed by those yet to arrive.
        self._services.crowds.make_extra(session.link, session.player)

    def remove(self, session: Session) -> None:
        if (hall := self._hall_of.get(session)) is not None:
            hall.remove(session)

    def shows_room(self, session: Session, code: str | None) -> bool:
        """Whether it is a room of the latest round in the contest that the connection follows."""
        hall = self._hall_of.get(session)
        rounds = hall.contest.rounds[-1:] if hall else ()
        return any(table.room == code for round in rounds for table in round.tables)

    async def is_own(self, session: Session, code: str | None) -> bool:
        hall = self._hall_of.get(session)
        return bool(hall and hall.code == code) or code in await self.directory.of(session.player)

    def update_presence(self) -> None:
        for hall in self.registry:
            hall.update_presence()

    # Work that nobody asks for.

    def wake(self, code: str) -> None:
        if not self._services.stopping:
            self.registry.open(code).steward.tend_soon()

    async def adopt_untended(self) -> None:
        """Take up the contests whose hubs have all died. Loading one sets it going again."""
        for code in await self.directory.busy.due(_BATCH):
            try:
                async with self.visit(code) as hall:
                    busy = hall.is_busy
            except CANNOT_SERVE as error:
                # A newer hub may yet serve it, and a damaged one may be restored.
                busy = not isinstance(error, Refusal)
            await (self.directory.note_busy(code) if busy else self.directory.busy.remove(code))

    async def mark_program(self, player: str) -> None:
        for code in await self.directory.of(player):
            with suppress(*CANNOT_SERVE):
                async with self.visit(code) as hall:
                    await hall.commit(lambda contest: entering.mark_program(contest, player))

    async def rename(self, player: str, name: str | None) -> None:
        """Show `name` for the player in their contests. With none, they have been deleted."""
        shown = name or plain_name(player)

        def decide(contest: Contest) -> Change | None:
            if contest.names.get(player, shown) != shown:
                return Renamed(player, shown)
            return entering.after_deletion(contest, player) if name is None else None

        for code in await self.directory.of(player):
            with suppress(*CANNOT_SERVE):
                async with self.visit(code) as hall:
                    while await hall.commit(decide):
                        pass
            if name is None:
                await self.directory.forget(player, code)
