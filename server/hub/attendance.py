"""Keeps a room's presence note true of this hub's connections, and its public listing too."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from belote_hub.protocol.errors import Close, Code, Refusal
from belote_hub.server.hub import presence as notes
from belote_hub.server.hub.presence import Claim, PresenceNote
from belote_hub.server.hub.session import CANNOT_SERVE, Role, Session
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table.presence import Presence
from belote_hub.server.table.seating import free_seats
from belote_hub.server.table.snapshot import listing
from belote_hub.server.timings import HOUR

if TYPE_CHECKING:
    from belote_hub.server.hub.room import Room

_MAX_CONFLICTS = 50
_MAX_LOST_CLAIMS = 1000


def replaced() -> Refusal:
    return Refusal(Code.REPLACED, "This seat has been taken up on another connection")


class Attendance:
    __slots__ = ("_listed", "_room", "_tidying", "_touched", "_writing", "contents", "note")

    def __init__(self, room: "Room") -> None:
        self.contents, self.note = PresenceNote(), b""
        self._room = room
        self._writing = b""
        self._tidying = False
        self._touched = 0
        self._listed: dict[str, Any] | None = None

    @property
    def shared(self) -> bool:
        """Another live hub has people in this room."""
        heartbeat = self._room.services.heartbeat
        return any(hub != heartbeat.hub and heartbeat.is_alive(hub) for hub in self.contents.hubs)

    @property
    def has_written(self) -> bool:
        """Or has tried to, which may come to the same."""
        return bool(self._writing)

    @property
    def _life(self) -> float:
        return self._room.services.timings.life(private=self._room.table.private)

    def survey(self, before: Presence | None) -> Presence:
        room, heartbeat = self._room, self._room.services.heartbeat
        healthy_since = max(heartbeat.healthy_since, room.failed_at)
        now = room.services.now()
        return notes.survey(
            room.table, self.contents, heartbeat.is_alive, before, now, healthy_since
        )

    async def prepare(self, note: bytes) -> None:
        """Find out which of the note's hubs are alive, so that a first snapshot is already true."""
        if note != self.note:
            await self._room.services.heartbeat.look_up(notes.unpack(note).hubs)

    def adopt(self, note: bytes, *, tell: bool) -> None:
        if note != self.note:
            self._adopt(note, notes.unpack(note), tell=tell)

    def _adopt(
        self, note: bytes, presence: PresenceNote, *, tell: bool, claimant: Session | None = None
    ) -> None:
        room = self._room
        self.contents, self.note = presence, note
        for session in list(room.audience.players):
            claim = self.contents.claims.get(session.player)
            if (
                session is not claimant
                and claim
                and session.claim
                and claim.outranks(session.claim)
            ):
                room.audience.remove(session)
                session.link.close(Close.REPLACED, "A newer connection has the seat")
        if tell:
            room.look_again()
        self.tidy_soon()

    def hear(self, note: bytes) -> None:
        if note not in (self.note, self._writing):
            self._room.services.tasks.spawn(self._hear(note))

    async def _hear(self, note: bytes) -> None:
        async with self._room:
            # A publish can arrive after a read that already showed something newer.
            if self._room.head and notes.unpack(note).version > self.contents.version:
                self.adopt(note, tell=True)

    def check_resume(self, player: str, resume: int | None) -> None:
        """Somebody whose seat was only freed while they were away may sit down again."""
        claim, table = self.contents.claims.get(player), self._room.table
        given_away = table.seat_of(player) is None and not free_seats(table)
        if resume is not None and (given_away or (claim and claim.number > resume)):
            raise replaced()

    async def claim(self, session: Session, resume: int | None) -> None:
        """Make this connection the one that holds its player's seat."""
        room, player = self._room, session.player

        def claimed(now: PresenceNote) -> PresenceNote:
            if session.closed:
                raise Refusal(Code.UNAVAILABLE, "This connection is closing")
            if session.room is room and session.role is Role.SEATED:
                return now
            self.check_resume(player, resume)
            # A number a little above the counter was given out in a tail that the store has lost.
            number = now.counter + 1
            if resume is not None and resume <= now.counter + _MAX_LOST_CLAIMS:
                number = resume
            claim = Claim(number, self._next_version(), room.services.heartbeat.hub, session.nonces)
            claims = {**now.claims, player: claim}
            return replace(now, counter=max(now.counter, number), claims=claims)

        await self._write(claimed, claimant=session)

    def _next_version(self) -> int:
        """Never below the time, so that it outranks even the versions in a tail that was lost."""
        return max(self.contents.version + 1, self._room.services.now())

    def _true_of_us(self) -> PresenceNote:
        """The note, with this hub's part as it should be. Only our own claims are ever closed."""
        room, heartbeat, now = self._room, self._room.services.heartbeat, self.contents
        ours = {s.player: s.claim for s in room.audience.players if s.claim}
        claims = {
            player: replace(claim, open=False) if claim.hub == heartbeat.hub else claim
            for player, claim in now.claims.items()
        } | ours
        galleries = {hub: g for hub, g in now.galleries.items() if hub != heartbeat.hub}
        if gallery := room.audience.gallery(room.table.host):
            galleries[heartbeat.hub] = gallery
        counter = max([now.counter, *(claim.number for claim in ours.values())])
        return PresenceNote(now.version, counter, claims, galleries)

    async def write_truth(self, *, touch: bool = False) -> None:
        await self._write(lambda now: now, touch=touch)

    async def _write(
        self,
        change: Callable[[PresenceNote], PresenceNote],
        *,
        claimant: Session | None = None,
        touch: bool = False,
    ) -> None:
        room, services = self._room, self._room.services
        for _ in range(_MAX_CONFLICTS):
            wanted = change(self._true_of_us())
            if wanted == self.contents and not touch:
                return
            wanted = self._pruned(wanted)
            self._writing = note = notes.pack(wanted)
            stands = await services.store.swap_note(room.log, self.note, note, ttl=self._life)
            if stands == note:
                self._touched = services.now()
                self._adopt(note, wanted, tell=True, claimant=claimant)
                with suppress(Unavailable):
                    await self.advertise()
                return
            # Whoever wrote the note may have changed the seats first.
            await room.refresh()
        raise Unavailable("the room is too busy")

    def _pruned(self, presence: PresenceNote) -> PresenceNote:
        """An open claim stays even without a seat: the entry that gave one may be on its way."""
        people, is_alive = self._room.table.people.values(), self._room.services.heartbeat.is_alive
        return PresenceNote(
            self._next_version(),
            presence.counter,
            {
                p: c
                for p, c in presence.claims.items()
                if p in people or (c.open and is_alive(c.hub))
            },
            {hub: gallery for hub, gallery in presence.galleries.items() if is_alive(hub)},
        )

    def _is_untidy(self) -> bool:
        room = self._room
        return (
            bool(room.head) and not room.services.stopping and self._true_of_us() != self.contents
        )

    def tidy_soon(self) -> None:
        """Somebody may have come or gone. The room stays live until the note says so."""
        if not self._tidying:
            self._tidying = True
            self._room.users += 1
            self._room.services.tasks.spawn(self._tidy())

    async def _tidy(self) -> None:
        room, timings = self._room, self._room.services.timings
        try:
            while self._is_untidy():
                try:
                    async with room:
                        if self._is_untidy():
                            await self.write_truth()
                except Unavailable:
                    await asyncio.sleep(timings.retry)
                except CANNOT_SERVE:
                    return
                if room.audience.spectators:
                    await asyncio.sleep(timings.news_gap)
        finally:
            self._tidying = False
            room.release()

    async def advertise(self, *, again: bool = False) -> None:
        room, lobby = self._room, self._room.services.lobby
        if room.table.private and self._listed is None:
            return
        listed = not room.table.private and room.presence.online
        wanted = listing(room.table, room.presence) if listed else None
        if wanted is None:
            await lobby.withdraw(room.code)
        elif again or wanted != self._listed:
            await lobby.advertise(room.code, wanted)
        self._listed = wanted

    def renewal_due(self) -> bool:
        room = self._room
        return not room.table.private or self._touch_due()

    def _touch_due(self) -> bool:
        room = self._room
        return room.services.now() - self._touched > 1000 * min(self._life / 12, HOUR)

    async def renew(self) -> None:
        """A room that somebody sits in does not expire, however long nothing happens."""
        with suppress(*CANNOT_SERVE):
            async with self._room:
                if self._room.head and self._room.audience:
                    await self.write_truth(touch=self._touch_due())
                    await self.advertise(again=True)
