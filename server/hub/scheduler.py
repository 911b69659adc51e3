"""Does a room's duties when they fall due: deals, bots, clocks and the end of a game.

The hub that wrote the last entry acts first, and the others after a grace. If two act at once, the
conditional append lets only one succeed.
"""

import asyncio
import logging
from typing import TYPE_CHECKING

from belote_hub.protocol.errors import Refusal
from belote_hub.rules.cards import Move
from belote_hub.server.hub import duties
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table.agenda import Action, Due, next_due
from belote_hub.server.table.changes import Change
from belote_hub.server.table.playing import bot_seed
from belote_hub.server.table.state import TableState

if TYPE_CHECKING:
    from belote_hub.server.hub.room import Room

log = logging.getLogger(__name__)

_SLOW = 1.0
"""Seconds past its pause after which a bot is said to be thinking."""
_AFTER_A_FAULT = 5.0


class Scheduler:
    __slots__ = ("_duty", "_head", "_not_before", "_pending", "_room")

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._duty: Due | None = None
        self._head: object = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._not_before = 0.0

    @property
    def settling(self) -> bool:
        """A finished game's result is yet to be written, which must not wait for an audience."""
        return self._duty is not None and self._duty.action is Action.SETTLE

    def plan(self) -> None:
        room, services = self._room, self._room.services
        duty = next_due(room.table, room.presence, services.timings, services.config.pace)
        if duty is None and self._duty is None:
            return
        if duty and duty.action is not Action.SETTLE and not room.audience:
            duty = None
        if (duty, self._position()) == (self._duty, self._head):
            return
        self.stop()
        if duty is None or services.stopping:
            return
        self._duty, self._head = duty, self._position()
        now, ours = services.now(), room.wrote_last or not room.attendance.shared
        # Only this hub may know of the outage, and another is about to time the player out.
        if ours or duty.action is Action.CLOCK_AFTER_OUTAGE:
            # A bot thinks during its pause, so that the time it takes does not show.
            begin = now if duty.action is Action.BOT_MOVE else duty.at
        else:
            begin = max(duty.at, min(room.written_at, now)) + 1000 * services.timings.takeover
        wait = (max(begin, self._not_before) - now) / 1000
        if wait <= 0:
            self._begin(duty)
        else:
            self._pending = asyncio.get_running_loop().call_later(wait, self._begin, duty)

    def stop(self) -> None:
        if self._pending is not None:
            self._pending.cancel()
        self._duty = self._head = self._pending = None

    def _position(self) -> object:
        """Tells apart two duties that are otherwise alike, as they can be within a millisecond."""
        table = self._room.table
        return table.turn_number, table.deal, table.match

    def _begin(self, duty: Due) -> None:
        self._pending = self._room.services.tasks.spawn(self._do(duty))

    async def _do(self, duty: Due) -> None:
        room, services, position = self._room, self._room.services, self._head
        wait, passing = services.timings.retry, False
        try:
            move = await self._prepare(duty)
            # From here on nothing may cancel this task: its write could still be applied.
            self._pending = None

            def decide(table: TableState) -> Change | None:
                if self._duty is not duty or self._head is not position:
                    return None
                return duties.decide(room, duty, move)

            async with room:
                if self._duty is duty and room.head:
                    await room.commit(decide, fresh=True)
        except Unavailable:
            passing = True
        except Refusal:
            pass
        except Exception:
            log.exception("%s failed", duty.action.name, extra={"room": room.code})
            wait = _AFTER_A_FAULT
        else:
            if self._duty is not duty:
                return
        self._not_before = services.now() + 1000 * wait
        if self._pending is asyncio.current_task():
            self._pending = None
        if room.head and self._duty is not None:
            self.stop()
            if passing or room.audience:
                self.plan()
            room.free_if_idle()

    async def _prepare(self, duty: Due) -> Move | None:
        """All that is slow happens here, while the room is free to serve its players."""
        room, services = self._room, self._room.services
        if services.heartbeat.down or duty.action is Action.TIMEOUT:
            # Nobody loses a turn unless the store was well up to the deadline itself.
            await services.heartbeat.confirm()
        if duty.action in (Action.BOT_MOVE, Action.TIMEOUT):
            return await self._think(duty)
        await duties.write_ahead(room, duty)
        return None

    async def _think(self, duty: Due) -> Move:
        room, services, table = self._room, self._room.services, self._room.table
        assert duty.seat is not None and table.match is not None
        seat, loop = duty.seat, asyncio.get_running_loop()
        due = loop.time() + max(0.0, duty.at - services.now()) / 1000

        def say_thinking() -> None:
            services.tasks.spawn(room.announce({"event": "thinking", "seat": seat}))

        # A stand-in plays `basic`, so that letting the clock run out gains nothing.
        level = table.sitter(seat).level or "basic"
        slow = loop.call_at(due + _SLOW, say_thinking)
        try:
            view, seed, ranked = table.view(seat), bot_seed(table), table.match.ranked
            patient = ranked or table.kind == "daily"
            move = await services.thinkers.choose(level, view, seed, patient=patient)
        finally:
            slow.cancel()
        if (pause := due - loop.time()) > 0:
            await asyncio.sleep(pause)
        return move
