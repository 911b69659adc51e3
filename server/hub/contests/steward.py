"""Looks after the tables of a contest's round: opens their rooms, and carries news both ways.

While a round is under way, a hub that has the contest keeps all its unfinished rooms in memory. So
they play on with nobody at them, and their scores need no messages of their own. Every step is safe
to take twice, and so any number of hubs can take it.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from belote_hub.protocol.codes import new_code
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.contest import tables
from belote_hub.server.contest.changes import Called, Change, Rehoused
from belote_hub.server.contest.state import Contest
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.hub.contests.contest_log import LiveContest
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Corrupt, Unavailable

_BATCH = 8
"""Rooms visited at once. Other tables' moves get in between the batches."""


class Steward:
    def __init__(self, log: LiveContest, services: Services, rooms: Rooms) -> None:
        self._log, self._services, self._rooms = log, services, rooms
        self._held: dict[str, Room] = {}
        self._tending = asyncio.Lock()
        self._called = asyncio.Event()
        self._running = False

    def live_rooms(self) -> list[Room]:
        return [room for room in self._held.values() if room.log.head]

    def tend_soon(self) -> None:
        """Go round the tables, and then now and again until the round is over."""
        self._called.set()
        if not self._running and not self._services.stopping:
            self._running = True
            self._log.hold()
            self._services.tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._called.is_set() or self._has_work():
                self._called.clear()
                with suppress(Unavailable):
                    await self._go_round(fresh=False)
                if self._has_work():
                    with suppress(TimeoutError):
                        async with asyncio.timeout(self._services.timings.check):
                            await self._called.wait()
        except CANNOT_SERVE:
            pass  # The contest is lost, and its hall has been told.
        finally:
            self._running = False
            self._release_finished()
            self._log.release()

    def _has_work(self) -> bool:
        return bool(self._log.head and self._log.state.under_way and not self._services.stopping)

    async def tend(self, *, fresh: bool = False) -> None:
        """Go round the tables now. If `fresh`, read each from the store. Hold the log meanwhile."""
        try:
            await self._go_round(fresh=fresh)
        finally:
            self._release_finished()
            if self._has_work() and not self._running:
                self.tend_soon()

    async def _go_round(self, *, fresh: bool) -> None:
        async with self._tending:
            if not self._log.head:
                async with self._log.lock() as writer:
                    await writer.refresh()
            unfinished = tables.unfinished(self._log.state).items()
            due = [table.room for _, table in unfinished if fresh or self._needs_visit(table.room)]
            for first in range(0, len(due), _BATCH):
                await together(*map(self._tend_table, due[first : first + _BATCH]))
            if self._log.state.drawn:
                await self._commit(self._call_players)
            self._release_finished()

    def _needs_visit(self, code: str) -> bool:
        if (room := self._held.get(code)) is None or not room.log.head:
            return True
        contest, table = self._log.state, room.table
        return bool(
            table.phase == "over" or tables.orders(contest, table) or tables.news(contest, table)
        )

    def _call_players(self, contest: Contest) -> Called | None:
        opened = contest.drawn and all(table.room in self._held for table in contest.drawn.tables)
        return Called() if opened else None

    async def _tend_table(self, code: str) -> None:
        try:
            room = await self._visit(code)
        except NewerFormat:
            return  # A newer hub looks after it.
        except (Unreadable, Corrupt):
            room = None
            await self._commit(partial(tables.write_off, room=code))
        if room is None:
            await self._commit(partial(_rehouse, room=code))
            return
        while room.log.head and tables.news(self._log.state, room.table):
            await self._commit(partial(tables.news, table=room.table))

    async def _visit(self, code: str) -> Room | None:
        """Hold the room, which is made if need be, and give it its orders.

        None if another room has its code.
        """
        try:
            async with self._rooms.visit(code) as (room, writer):
                if tables.number_of(self._log.state, room.table) is None:
                    return None
                if code not in self._held:
                    room.log.hold()
                    self._held[code] = room
                await writer.commit(lambda table: tables.orders(self._log.state, table))
                await games.settle(self._services, writer)
                return room
        except Refusal as refusal:
            if refusal.code is not Code.UNKNOWN_ROOM:
                raise
        return await self._visit(code) if await self._open(code) else None

    async def _open(self, code: str) -> bool:
        """False if the contest no longer wants that room."""
        services, contest = self._services, self._log.state
        if (number := tables.housed_in(contest, code)) is None:
            return False
        table = tables.new_table(contest, number, services.now(), services.timings.table_wait)
        remember = partial(services.lobby.remember_seat, code=code, rules=table.rules)
        await self._rooms.store(table)
        await together(*map(remember, table.people.values()))
        return True

    async def _commit(self, decide: Callable[[Contest], Change | None]) -> None:
        async with self._log.lock() as writer:
            await writer.commit(decide)

    def _release_finished(self) -> None:
        tables_left = tables.unfinished(self._log.state).values() if self._has_work() else ()
        for code in self._held.keys() - {table.room for table in tables_left}:
            self._held.pop(code).log.release()


def _rehouse(contest: Contest, room: str) -> Rehoused | None:
    number = tables.housed_in(contest, room)
    return None if number is None else Rehoused(number, new_code())
