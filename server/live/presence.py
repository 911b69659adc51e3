"""Keeps this hub's part of a log's presence note true: its claims, spectators and askers."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any, Generic, Protocol

from msgspec.structs import replace

from belote_hub.server.live.audience import V
from belote_hub.server.live.log import CANNOT_SERVE, ReplicatedLog, Writer
from belote_hub.server.live.note import (
    Claim,
    Loss,
    PresenceNote,
    Spectators,
    pack_note,
    unpack_note,
)
from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import MAX_CONFLICTS, Unavailable
from belote_hub.server.timings import HOUR

_MAX_LOST_CLAIMS = 1000


class NoteSubject(Protocol):
    """What the presence note is about, such as a room."""

    def seated_players(self) -> Collection[str]:
        """Their claims stay in the note while they are offline."""

    def spectators_here(self) -> Spectators | None: ...

    def askers_here(self) -> tuple[str, ...]: ...

    async def on_note_written(self) -> None: ...


class PresenceKeeper(Generic[V]):
    __slots__ = (
        "_claims",
        "_log",
        "_loss",
        "_renewed_at",
        "_runtime",
        "_subject",
        "_updating",
        "_writing",
        "has_written",
        "note",
    )

    def __init__(
        self, log: ReplicatedLog[Any, Any], subject: NoteSubject, runtime: Runtime
    ) -> None:
        self.note = PresenceNote()
        self.has_written = False
        """A write that timed out counts, because it may have been applied."""
        self._log, self._subject, self._runtime = log, subject, runtime
        self._claims: dict[V, Claim] = {}
        self._loss: Loss | None = None
        self._updating = False
        self._renewed_at = 0
        self._writing: tuple[bytes, PresenceNote] | None = None
        """The note on its way to the store. Decoding it would copy every claim and name."""

    @property
    def shared(self) -> bool:
        """Another live hub has people here."""
        heartbeat = self._runtime.heartbeat
        return any(hub != heartbeat.hub_id and heartbeat.is_alive(hub) for hub in self.note.hubs)

    async def look_up_hubs(self, data: bytes) -> None:
        """Find out which of a note's hubs are alive, so that a first snapshot is already true."""
        await self._runtime.heartbeat.look_up(unpack_note(data).hubs)

    def read_note(self) -> list[V]:
        """Take in the log's note. Returns the viewers whose seats a newer claim has taken."""
        data, writing = self._log.note, self._writing
        self.note = note = writing[1] if writing and writing[0] == data else unpack_note(data)
        self.update_soon()
        return [
            viewer
            for viewer, ours in self._claims.items()
            if (claim := note.claims.get(viewer.player)) and claim.outranks(ours)
        ]

    def note_loss(self, reached: int) -> None:
        """This hub's viewers were shown a tail that the store has lost."""
        self._loss = Loss(reached, self._runtime.now()).merged(self._loss)
        self.update_soon()

    @property
    def loss(self) -> Loss | None:
        """What this hub or any other has seen lost."""
        return self._loss.merged(self.note.loss) if self._loss else self.note.loss

    def claim_of(self, viewer: V) -> Claim | None:
        return self._claims.get(viewer)

    def attach(self, viewer: V) -> None:
        """This viewer now holds its player's claim, which stays open until `detach`."""
        self._claims[viewer] = self.note.claims[viewer.player]

    def note_rules(self, viewer: V, rules: int) -> None:
        """The viewer has said again which version of the rules it knows."""
        if (claim := self._claims.get(viewer)) is not None and claim.rules != rules:
            self._claims[viewer] = replace(claim, rules=rules)
            self.update_soon()

    def detach(self, viewer: V) -> None:
        self._claims.pop(viewer, None)
        self.update_soon()

    async def claim(
        self,
        writer: Writer[Any, Any],
        viewer: V,
        *,
        resume: int | None,
        nonces: bool,
        address: str,
        rules: int,
        check: Callable[[], None],
    ) -> Claim:
        """Claim the viewer's seat for this hub. `check` may refuse, before each attempt."""

        def claimed(note: PresenceNote) -> PresenceNote:
            if viewer in self._claims:
                return note
            check()
            # A number a little above the counter was given out in a tail that the store has lost.
            number = note.counter + 1
            if resume is not None and resume <= note.counter + _MAX_LOST_CLAIMS:
                number = resume
            hub = self._runtime.heartbeat.hub_id
            claim = Claim(number, self._next_version(), hub, nonces, address=address, rules=rules)
            claims = {**note.claims, viewer.player: claim}
            return replace(note, counter=max(note.counter, number), claims=claims)

        await self._write(writer, claimed)
        return self.note.claims[viewer.player]

    async def update(self, writer: Writer[Any, Any]) -> None:
        """Write this hub's part of the note, if it is out of date."""
        await self._write(writer, lambda note: note)

    @property
    def renewal_due(self) -> bool:
        life = self._log.kind.life(self._log.state)
        # By the wall clock, since a log ages while this machine sleeps. It may be set back, too.
        return abs(self._runtime.now() - self._renewed_at) > 1000 * min(life / 12, HOUR)

    async def renew(self, writer: Writer[Any, Any]) -> None:
        """Keep a log that has an audience from expiring. Writing the note renews its life."""
        await self._write(writer, lambda note: note, even_unchanged=self.renewal_due)

    def update_soon(self) -> None:
        """Somebody may have come or gone. The log is held until the note says so."""
        if not self._updating:
            self._updating = True
            self._log.hold()
            self._runtime.tasks.spawn(self._update_while_out_of_date())

    async def _update_while_out_of_date(self) -> None:
        timings = self._runtime.timings
        try:
            while self._is_out_of_date():
                try:
                    async with self._log.lock() as writer:
                        if self._is_out_of_date():
                            await self.update(writer)
                except Unavailable:
                    await asyncio.sleep(timings.retry)
                except CANNOT_SERVE:
                    return
                if self._log.head and self._subject.spectators_here():
                    await asyncio.sleep(timings.news_gap)
        finally:
            self._updating = False
            self._log.release()

    def _is_out_of_date(self) -> bool:
        serving = bool(self._log.head) and not self._runtime.stopping
        return serving and self._with_our_part() != self.note

    def _with_our_part(self) -> PresenceNote:
        """The note, corrected for this hub's connections. A hub closes only its own claims."""
        note, us = self.note, self._runtime.heartbeat.hub_id
        ours = {viewer.player: claim for viewer, claim in self._claims.items()}
        claims = {
            player: replace(claim, open=False, address="") if claim.hub == us else claim
            for player, claim in note.claims.items()
        } | ours
        spectators = {hub: there for hub, there in note.spectators.items() if hub != us}
        if here := self._subject.spectators_here():
            spectators[us] = here
        askers = {hub: there for hub, there in note.askers.items() if hub != us}
        if asking := self._subject.askers_here():
            askers[us] = asking
        counter = max([note.counter, *(claim.number for claim in ours.values())])
        return PresenceNote(note.version, counter, claims, spectators, askers, self.loss)

    async def _write(
        self,
        writer: Writer[Any, Any],
        change: Callable[[PresenceNote], PresenceNote],
        *,
        even_unchanged: bool = False,
    ) -> None:
        for _ in range(MAX_CONFLICTS):
            wanted = change(self._with_our_part())
            if wanted == self.note and not even_unchanged:
                return
            self.has_written = True
            if await self._swap(writer, self._pruned(wanted)):
                self._renewed_at = self._runtime.now()
                await self._subject.on_note_written()
                return
        raise Unavailable("the note is too busy")

    async def _swap(self, writer: Writer[Any, Any], note: PresenceNote) -> bool:
        self._writing = (data := pack_note(note)), note
        try:
            return await writer.swap_note(data)
        finally:
            self._writing = None

    def _next_version(self) -> int:
        """A version is at least the time, so it outranks those in a tail that the store lost."""
        return max(self.note.version + 1, self._runtime.now())

    def _pruned(self, note: PresenceNote) -> PresenceNote:
        """An open claim stays even without a seat: the entry that gives one may be on its way."""
        seated, is_alive = self._subject.seated_players(), self._runtime.heartbeat.is_alive
        claims = {
            player: claim
            for player, claim in note.claims.items()
            if player in seated or (claim.open and is_alive(claim.hub))
        }
        spectators = {hub: there for hub, there in note.spectators.items() if is_alive(hub)}
        askers = {hub: there for hub, there in note.askers.items() if is_alive(hub)}
        version = self._next_version()
        return PresenceNote(version, note.counter, claims, spectators, askers, note.loss)
