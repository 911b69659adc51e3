"""Finishes what dead hubs and absent players left undone.

Every hub sweeps. All that a sweep does is safe to do twice, so they need not share it out.
"""

import asyncio
import logging

from belote_hub.server.community import calendar, erasing
from belote_hub.server.community.stored import DamagedValue
from belote_hub.server.hub.chores import repeat
from belote_hub.server.hub.rooms import games
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.rooms.table_log import log_name
from belote_hub.server.hub.services import Services
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table import log as entries
from belote_hub.server.table import ranking
from belote_hub.server.table.result import Result
from belote_hub.server.table.state import TableState

log = logging.getLogger(__name__)

BATCH = 25
_BETWEEN_BATCHES = 0.05
"""Seconds between full batches, which leaves most of the loop to live tables."""


class Sweeper:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services, self._rooms = services, rooms
        self._community = services.community

    async def run(self) -> None:
        await repeat(self._services, self._sweep_all)

    async def _sweep_all(self) -> None:
        while await self.sweep() == BATCH:  # noqa: ASYNC110
            await asyncio.sleep(_BETWEEN_BATCHES)

    async def sweep(self) -> int:
        """Do one batch of the pending work that is due, and return its size."""
        items = await self._community.pending.due(BATCH)
        await together(*map(self._do_or_put_off, items))
        return len(items)

    async def _do_or_put_off(self, item: str) -> None:
        """Do one item. One that this hub cannot do is put off, so that it never blocks the rest."""
        try:
            if item.startswith(erasing.PREFIX):
                await self._community.eraser.finish(item.removeprefix(erasing.PREFIX))
            else:
                await self._check_game(item)
            return
        except Unavailable:
            raise
        except CANNOT_SERVE as error:
            log.warning("Pending work on %s is put off: %s", item, error)
        except Exception:
            log.exception("Pending work on %s failed", item)
        await self._community.pending.plan(item, self._community.first_look)

    async def _check_game(self, game: str) -> None:
        services, results = self._services, self._community.results
        try:
            opening, finished = await results.progress(game)
        except DamagedValue:
            log.error("The result of game %s is damaged, so it is not counted", game)
            opening = finished = None
        if finished is not None:
            return await results.close(finished.result)
        if opening is None:
            return await results.forget(game)
        # Reading the log, unlike visiting the room, neither subscribes nor renews anything.
        found, head = await services.store.read(log_name(opening.room))
        if not head.id:
            ended = opening.abandoned(services.now())
            return await (results.forget(game) if ended is None else results.close(ended))
        table = entries.rebuild([entry.data for entry in found])
        if table.match is None or table.match.id != game:
            # The game was just settled and the next has begun, or the store lost its start.
            return await results.forget(game)
        if table.match.ended is not None:
            return await results.close(Result.of(table))
        return await self._look_again_later(opening, table, entries.unpack(found[-1].data).at)

    async def _look_again_later(self, opening: Result, table: TableState, changed: int) -> None:
        """Plan the next look at a game: later the idler it is, but before its room can expire."""
        services, community, now = self._services, self._community, self._services.now()
        longest = table.policy.life(services.timings, playing=True) / 3
        wait = max(community.first_look, min((now - changed) / 1000, longest))
        if (until := community.days.ranked_until(table)) is not None:
            if now < until:
                wait = min(wait, (until - now) / 1000)
            else:
                async with self._rooms.visit(table.code) as (_, writer):
                    await games.check_day(services, writer)
        # A machine that has just woken does not know that it slept until the next beat.
        await services.heartbeat.confirm()
        whole_since = max(services.heartbeat.healthy_since, services.heartbeat.failed_at)
        no_outage = now - opening.match.started <= monotonic() - whole_since
        idle = now - changed >= 1000 * community.first_look
        gone = ranking.deserters(table, walked_away=idle and no_outage)
        blame, match = (gone, table.game.spared), opening.match
        if blame != (match.gone, match.spared) or now - match.started > 1000 * calendar.KEPT / 2:
            await community.results.keep_open(match.id, *blame)
        await community.pending.plan(opening.match.id, wait)
