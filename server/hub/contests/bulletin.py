"""What a contest's followers on this hub are told, and when.

Somebody at a table is told at once, but only of what calls for their attention. The others are told
of every change, at most once in `Timings.bulletin_gap`.
"""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

from msgspec.structs import asdict, replace

from belote_hub.protocol.contest_shapes import OwnPlace
from belote_hub.protocol.frames import ContestFrame
from belote_hub.protocol.replies import ContestReply
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.clocks import monotonic

_SLICE = 4
"""Frames encoded in one turn of the loop."""
_BREATH = 0.05
"""Seconds between two looks, so that a burst of changes is worked out once."""


class Source(Protocol):
    """What a bulletin needs of its hall."""

    def facts(self) -> ContestReply:
        """As they are for somebody who has no part in the contest."""

    def place_of(self, player: str) -> OwnPlace: ...


class _Told(NamedTuple):
    edition: int = 0
    essentials: object = None
    at: float = -math.inf


class Bulletin:
    def __init__(
        self, source: Source, services: Services, is_seated: Callable[[Session], bool]
    ) -> None:
        self._source, self._services, self._is_seated = source, services, is_seated
        self._told: dict[Session, _Told] = {}
        self._facts: ContestReply | None = None
        self._edition = 0
        self._changed = asyncio.Event()
        self._running = False

    def add(self, session: Session) -> None:
        self._told[session] = _Told()
        self.note_change()
        if not self._running:
            self._running = True
            self._services.tasks.spawn(self._run())

    def remove(self, session: Session) -> None:
        del self._told[session]
        if not self._told:
            self.note_change()

    def note_change(self) -> None:
        self._changed.set()

    async def _run(self) -> None:
        try:
            while self._told:
                await asyncio.sleep(_BREATH)
                self._changed.clear()
                wait = await self._send_due() if self._told else 0
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._changed.wait()
        finally:
            self._running = False

    async def _send_due(self) -> float:
        """Returns the seconds until the next look. Scores change without the hall being told."""
        facts, gap = self._source.facts(), self._services.timings.bulletin_gap
        if facts != self._facts:
            self._facts, self._edition = facts, self._edition + 1
        frame, wait, sent = ContestFrame(**asdict(facts)), gap, 0
        places = {session: self._source.place_of(session.player) for session in self._told}
        for session, place in places.items():
            if (told := self._told.get(session)) is None:
                continue
            essentials, now = (facts.phase, facts.round, facts.notice, place), monotonic()
            seated = self._is_seated(session)
            if essentials == told.essentials and (seated or told.edition == self._edition):
                continue
            if not seated and (left := gap - (now - told.at) / 1000) > 0:
                wait = min(wait, left)
                continue
            self._told[session] = _Told(self._edition, essentials, now)
            session.tell(replace(frame, you=place))
            if (sent := sent + 1) % _SLICE == 0:
                await asyncio.sleep(0)
        return wait
