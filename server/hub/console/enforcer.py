"""Carries out on this hub what the operator has decided, from the console or by a command."""

import logging
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from belote_hub.protocol.errors import Close, Refusal
from belote_hub.server.community.guests import plain_name
from belote_hub.server.contest import entering, tables
from belote_hub.server.formats import NewerFormat
from belote_hub.server.hub.admission import address_of, require_unbanned
from belote_hub.server.hub.console.census_taker import CensusTaker
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.operating import census, edicts
from belote_hub.server.operating.operator import CLOSE, CLOSE_CONTEST, REMOVE
from belote_hub.server.table import closing

log = logging.getLogger(__name__)

_BATCH = 20
_PUT_OFF = 10.0
"""Seconds for which an order that this hub is too old for is left to another."""


class Enforcer:
    def __init__(
        self, services: Services, rooms: Rooms, halls: Halls, sessions: Collection[Session]
    ) -> None:
        self._services, self._rooms, self._halls, self._sessions = services, rooms, halls, sessions
        self._operator = services.operator
        self.census = CensusTaker(services, rooms, halls, sessions)
        self._unfollowed: set[str] = set()

    async def look(self) -> None:
        await self.read_edicts()
        await self._follow()
        for order in await self._operator.orders.due(_BATCH):
            await self._carry_out(order)
        await self.census.look(watched=await self._services.store.get(census.WATCHED) is not None)

    # What holds for everybody.

    async def read_edicts(self) -> None:
        with suppress(NewerFormat):  # The last that this hub could read still hold.
            await self._adopt(await edicts.read_edicts(self._services.store))

    async def _adopt(self, now: edicts.Edicts) -> None:
        house = self._services.house
        before, notice = house.edicts, house.notice
        house.adopt(now, self._services.now())
        if house.notice != notice:
            for session in self._sessions:
                session.tell_notice(house.notice)
        if now.maintenance != before.maintenance:
            for room in self._rooms:
                room.update_presence()
            self._halls.update_presence()
        if now.words != before.words:
            await self._replace_forbidden_names()

    async def _replace_forbidden_names(self) -> None:
        community, words = self._services.community, self._services.house.words
        named = {s.player: s.name for s in self._sessions if s.player}
        for player, name in named.items():
            if name != plain_name(player) and words.forbids(name):
                with suppress(*CANNOT_SERVE):
                    await community.guests.rename(player, "")
                    await community.notices.post(player)

    # Orders, which any one hub carries out. Each is safe to do twice.

    async def _carry_out(self, order: str) -> None:
        verb, _, subject = order.partition(" ")
        ways = {CLOSE: self._close, CLOSE_CONTEST: self._close_contest, REMOVE: self._remove}
        carry_out = ways.get(verb)
        try:
            if carry_out is None:
                raise NewerFormat(f"the order {verb!r} is unknown")
            await carry_out(subject)
        except NewerFormat:
            return await self._operator.orders.plan(order, _PUT_OFF)
        except CANNOT_SERVE as error:
            log.warning("The operator's order %r is dropped: %s", order, error)
        return await self._operator.orders.remove(order)

    async def _close(self, code: str) -> None:
        """A game that was already over still counts."""
        async with self._rooms.visit(code) as (room, writer):
            await games.settle(self._services, writer)
            match = room.table.match
            await writer.commit(closing.close)
        if match is not None:
            await self._services.results.forget(match.id)
        await self._services.lobby.withdraw(code)

    async def _close_contest(self, code: str) -> None:
        async with self._halls.visit(code) as hall:
            await hall.steward.tend()
            for table in tables.unfinished(hall.contest).values():
                with suppress(Refusal):
                    await self._close(table.room)
            while await hall.commit(entering.close_down):
                pass
            await hall.steward.tend()

    async def _remove(self, player: str) -> None:
        lobby = self._services.lobby
        for code in await self._halls.directory.of(player):
            with suppress(*CANNOT_SERVE):
                async with self._halls.visit(code) as hall:
                    while await hall.commit(partial(entering.put_out, player=player)):
                        pass
                    await hall.steward.tend()
        for code in {*await lobby.rooms_of(player), *await lobby.hosted_by(player)}:
            await self._put_out(player, code)

    async def _put_out(self, player: str, code: str) -> None:
        with suppress(*CANNOT_SERVE):
            async with self._rooms.visit(code) as (room, writer):
                await writer.commit(lambda table: closing.put_out(table, player, room.presence))
            await self._services.lobby.give_up(player, code)

    # What only the hub that has a connection can do.

    def follow_profiles(self, players: Collection[str]) -> None:
        self._unfollowed.update(players)
        self._services.tasks.spawn(self._follow())

    async def _follow(self) -> None:
        """If the store fails, the next look tries again."""
        players, self._unfollowed = self._unfollowed, set()
        try:
            if players:
                await self._put_out_removed(players)
                await self._end_banned(players)
        except BaseException:
            self._unfollowed |= players
            raise

    async def _put_out_removed(self, players: Collection[str]) -> None:
        removed = await self._operator.removals.take_among(players)
        for session in [session for session in self._sessions if session.player in removed]:
            if (room := self._rooms.of(session)) is not None:
                await self._put_out(session.player, room.code)

    async def _end_banned(self, players: Collection[str]) -> None:
        if not (bans := await self._operator.bans.of_many(players)):
            return
        addresses = {ban.address for ban in bans.values()} - {None}
        for session in list(self._sessions):
            nearby = (
                addresses and session.player and address_of(self._services, session) in addresses
            )
            if session.player in bans or nearby:
                await self._end_if_banned(session)

    async def _end_if_banned(self, session: Session) -> None:
        player = session.player
        try:
            arrival = await self._services.community.arrivals.of(player)
            await require_unbanned(self._services, session, player, arrival)
        except Refusal:
            session.close()
            session.link.close(Close.ELSEWHERE, "Say hello again")
