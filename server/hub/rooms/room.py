"""A live room. It listens to the table's log, and passes on what happened in the right order:
presence is worked out, the audience is told, and the scheduler plans what is due next.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress

import msgspec

from belote_hub.protocol.events import Event, ReactionEvent
from belote_hub.protocol.frames import EventsFrame, HubFrame
from belote_hub.protocol.shapes import Listing
from belote_hub.rules.seats import Seat
from belote_hub.server.hub.doubt import Doubt, Position
from belote_hub.server.hub.link_keys import link_key
from belote_hub.server.hub.lobby import ANY_ADDRESS, Sponsor
from belote_hub.server.hub.rooms import games, jobs
from belote_hub.server.hub.rooms.door import Door
from belote_hub.server.hub.rooms.presence import presence_at
from belote_hub.server.hub.rooms.table_log import TableLog, TableWriter, log_name
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.audience import Audience
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE, ReplicatedLog
from belote_hub.server.live.note import Spectators
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.live.scheduler import Scheduler
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.table.changes import (
    Change,
    Claimed,
    Closed,
    Dealt,
    FixtureChanged,
    Moved,
    Readied,
    Settled,
    Undone,
    Voted,
)
from belote_hub.server.table.events import tell, tell_differences
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.seating import require_seat
from belote_hub.server.table.snapshot import room_listing, snapshot
from belote_hub.server.table.state import TableState

_SAME_PEOPLE = (Moved, Dealt, Readied, Claimed, Voted)
"""These never change who sits where, so presence need not be worked out again."""


class Room:
    def __init__(
        self,
        code: str,
        services: Services,
        kind: TableLog,
        room_of: dict[Session, "Room"],
        free: Callable[["Room"], None],
        wake_contest: Callable[[str], None],
    ) -> None:
        self.code, self.services, self._free = code, services, free
        self._wake_contest = wake_contest
        self.presence = NOBODY
        self.log = log = ReplicatedLog(log_name(code), kind, self, services)
        self.audience: Audience[Session] = Audience()
        self.keeper: PresenceKeeper[Session] = PresenceKeeper(log, self, services)
        self.door: Door[Room] = Door(self, log, self.audience, self.keeper, room_of)
        self.scheduler = Scheduler(log, self._next_job, self.audience, self.keeper, services)
        self._listed: Listing | None = None
        self._addresses: dict[str, str] = {}
        """Of the players and the host, if they came in through this hub."""
        self._about_to_ask: tuple[str, ...] = ()

    @property
    def table(self) -> TableState:
        return self.log.state

    def _next_job(self) -> jobs.TableJob | None:
        return jobs.next_job(self)

    def clock_has_run(self) -> int:
        """Milliseconds since the turn's clock last began to run; 0 if none is running."""
        table = self.table
        return 0 if table.deadline is None else monotonic() - self.log.times.monotonic(table.since)

    # Coming in. Call these with the log locked, once the table has a place for the session.

    def add_player(self, session: Session) -> None:
        seat = require_seat(self.table, session.player)
        if session not in self.audience.players and self._turn_came_twice(seat):
            # It may send again a move that it chose on another connection.
            session.doubt = Doubt(self.code, Position(self.table.turn_number), session.doubt)
        if self.door.let_in(session):
            self.audience.seat(session, seat)
            self.keeper.attach(session)
            self._send_snapshot(session)
            self.scheduler.plan()

    def _turn_came_twice(self, seat: Seat) -> bool:
        """Whether it is this seat's turn, and a lately lost tail had one of that number."""
        table, loss, services = self.table, self.keeper.loss, self.services
        if loss is None or table.turn != seat or table.turn_number > loss.reached:
            return False
        return abs(services.now() - loss.noticed_at) < 1000 * services.timings.resend_wait

    def add_spectator(self, session: Session) -> None:
        if self.door.let_in(session):
            self.audience.add_spectator(session)
            self._send_snapshot(session)
            self.scheduler.plan()

    @asynccontextmanager
    async def asking(self, writer: TableWriter, session: Session) -> AsyncIterator[None]:
        """Store the session's request for a seat inside this, and it then waits for the answer.

        The note names the asker first, so that no hub takes the request for a withdrawn one.
        """
        self._about_to_ask = (session.player,)
        try:
            await self.keeper.update(writer)
            yield
            self._add_asker(session)
        finally:
            self._about_to_ask = ()
            self.keeper.update_soon()

    def _add_asker(self, session: Session) -> None:
        if session in self.audience.players:
            return
        if session not in self.audience.spectators:
            if not self.door.let_in(session):
                return
            self.audience.add_knocker(session)
        self.audience.add_asker(session)
        # A repeated request may find that the answer was already yes.
        self.door.follow_table()
        self.scheduler.plan()

    # Telling the audience.

    def _snapshot_for(self, session: Session) -> HubFrame:
        seat, claim = self.audience.players.get(session), self.keeper.claim_of(session)
        return self._snapshot(seat, None if claim is None else claim.number)

    def _snapshot(self, seat: Seat | None, claim: int | None) -> HubFrame:
        shown = snapshot(self.table, self.presence, self.log.seq, seat, claim)
        key = link_key(self.services.store_secret, "room", self.code)
        return msgspec.structs.replace(shown, link_key=key)

    def _send_snapshot(self, session: Session) -> None:
        session.forget_held()
        self.audience.send(session, self._snapshot_for(session))

    def show_again(self, session: Session) -> None:
        if session in self.audience.players:
            self._send_snapshot(session)

    def _tell_everyone(self, events: list[Event]) -> None:
        self.audience.broadcast(EventsFrame(self.code, self.log.seq, events), {})

    def whisper(self, session: Session, event: Event) -> None:
        """Tell one player something that is not stored."""
        if session in self.audience.players:
            self.audience.send(session, EventsFrame(self.code, self.log.seq, [event]))

    async def announce(self, event: Event) -> None:
        """Tell the viewers on every hub something that is not stored."""
        if self.keeper.shared:
            await self.services.store.announce(self.log.name, msgspec.msgpack.encode(event))
        self._tell_news(event)

    def _tell_news(self, event: Event) -> None:
        """A phrase is kept from those who have muted its speaker."""
        speaker = self.table.player_at(event.seat) if isinstance(event, ReactionEvent) else None
        frame = EventsFrame(self.code, self.log.seq, [event])
        self.audience.broadcast_to(frame, lambda session: speaker not in session.unheard)

    # Presence.

    def _work_out_presence(self) -> None:
        heartbeat = self.services.heartbeat
        before = None if self.presence is NOBODY else self.presence
        healthy_since = max(heartbeat.healthy_since, self.log.failed_at)
        # A connection that died in an outage is noticed only once it has been silent for a while.
        now, cut_off_by = monotonic(), healthy_since + 1000 * self.services.timings.silent_after
        if before is None and self.log.times.monotonic(self.log.written_at) < healthy_since:
            cut_off_by = now
        note, is_alive = self.keeper.note, heartbeat.is_alive
        self.presence = presence_at(
            self.table, note, is_alive, before, now, healthy_since, cut_off_by
        )

    def update_presence(self) -> None:
        """Somebody came or went, or a hub or the store did."""
        if self.log.head:
            old = self.presence
            self._work_out_presence()
            table, new = self.table, self.presence
            if new != old and (events := tell_differences(table, old, table, new)):
                self._tell_everyone(events)
            self.scheduler.plan()

    def seated_players(self) -> Collection[str]:
        return self.table.people.values()

    def spectators_here(self) -> Spectators | None:
        count, host = len(self.audience.spectators), self.table.host
        if not count:
            return None
        return Spectators(count, host if self.audience.is_watching(host) else None)

    def askers_here(self) -> tuple[str, ...]:
        askers = {session.player for session in self.audience.askers}
        return tuple(sorted(askers.union(self._about_to_ask)))

    # The lobby and the game's opening. A failed update must not fail a change that is stored.

    async def on_note_written(self) -> None:
        with suppress(Unavailable):
            await self._update_listing()

    def on_committed(self, before: TableState, change: Change) -> Awaitable[None] | None:
        self.services.metrics.moves += type(change) is Moved
        if games.somebody_is_back(self.services, before, self.log.state):
            return self._note_return(before)
        if type(change) is Moved and (change.ending is None or not change.ending.game_over):
            return None
        return self._update_lobby(before)

    async def _note_return(self, before: TableState) -> None:
        await games.note_who_is_gone(self.services, self.table)
        await self._update_lobby(before)

    async def _update_lobby(self, before: TableState) -> None:
        with suppress(Unavailable):
            lobby, had, has = self.services.lobby, before.people.values(), self.seated_players()
            old, rules = before.rules, self.table.rules
            if rules != old and before.policy.listed:
                await lobby.withdraw(self.code)
                self._listed = None
            for player in set(had).difference(has):
                await lobby.forget_seat(player, self.code, still_named=self.table.match is not None)
            for player in has:
                # `take_seat` sees to those who seat themselves.
                new = player not in had
                if rules != old or (new and (before.is_asking(player) or before.fixture)):
                    await lobby.remember_seat(player, self.code, rules, instead_of=old)
            await self._update_listing()

    async def _update_listing(self, *, renew: bool = False) -> None:
        table, lobby = self.table, self.services.lobby
        if table.policy.listed and self.presence.online:
            listing = room_listing(table, self.presence)
            if renew or listing != self._listed:
                await lobby.advertise(listing, table.rules, self._sponsor())
                self._listed = listing
        elif table.policy.listed or self._listed is not None:
            await lobby.withdraw(self.code)
            self._listed = None

    def _sponsor(self) -> Sponsor:
        """The host, or else the first of the people who keep the room on the list."""
        table, online, services = self.table, self.presence.online, self.services
        people = (table.host, *table.people.values())
        player = next((each for each in people if each and each in online), min(online))
        if not services.config.max_per_address:
            return Sponsor(player, ANY_ADDRESS)
        address = self._addresses.get(player)
        return Sponsor(player, address and services.store_secret.keyed_hash("listing", address))

    def note_address(self, session: Session) -> None:
        """Call it before a player or the host comes online, which may put the room on the list."""
        people = (self.table.host, *self.table.people.values())
        self._addresses = {who: where for who, where in self._addresses.items() if who in people}
        self._addresses[session.player] = session.link.address

    def renew_soon(self) -> None:
        if self.table.policy.listed or self.keeper.renewal_due:
            self.services.tasks.spawn(self._renew())

    async def _renew(self) -> None:
        with suppress(*CANNOT_SERVE):
            async with self.log.lock() as writer:
                if self.log.head and self.audience:
                    await self.keeper.renew(writer)
                    # The list may be on a lost shard, which is no outage of this room's.
                    with suppress(Unavailable):
                        await self._update_listing(renew=True)

    # What the log tells its listener.

    def on_adopted(self, before: TableState, change: Change) -> None:
        code, seq, old = self.code, self.log.seq, self.presence
        if isinstance(change, Undone):
            self._show_afresh()
            return
        moved: Collection[Session] = ()
        if not isinstance(change, _SAME_PEOPLE):
            self._work_out_presence()
            moved = self.door.follow_table()
            self.keeper.update_soon()
            if isinstance(change, Settled | FixtureChanged | Closed):
                self._tell_contest()
        public, private = tell(before, self.log.state, change, old, self.presence)
        by_seat: dict[int, HubFrame] = {}
        for seat, events in private.items():
            by_seat[seat] = EventsFrame(code, seq, events)
        for session in moved:
            # No event says which seat is yours, so events would show another player in it.
            session.forget_held()
            by_seat[self.audience.players[session]] = self._snapshot_for(session)
        self.audience.broadcast(EventsFrame(code, seq, public), by_seat)
        self.scheduler.plan()

    def _show_afresh(self) -> None:
        """No event takes a card back, so everybody gets a snapshot. The spectators share theirs."""
        by_seat = {seat: self._snapshot_for(who) for who, seat in self.audience.players.items()}
        self.audience.broadcast(self._snapshot(None, None), by_seat)
        self.scheduler.plan()

    def on_loaded(self) -> None:
        self._read_note()
        self._work_out_presence()
        self.door.follow_table()
        if self.log.replaced is not None:
            self._doubt_answers_to(Position.of(self.log.replaced))
        for session in (*self.audience.players, *self.audience.spectators):
            self._send_snapshot(session)
        self.scheduler.plan()
        self._tell_contest()

    def _doubt_answers_to(self, shown: Position) -> None:
        """The players' requests may be on their way, and chosen for what they were last shown."""
        if shown.turn and not shown.leads_to(Position.of(self.table)):
            for session in self.audience.players:
                session.doubt = Doubt(self.code, shown, session.doubt)
            if shown.turn >= self.table.turn_number:
                self.keeper.note_loss(shown.turn)

    def _tell_contest(self) -> None:
        if (fixture := self.table.fixture) is not None:
            self._wake_contest(fixture.contest)

    async def before_note(self, note: bytes) -> None:
        await self.keeper.look_up_hubs(note)

    def on_note_changed(self) -> None:
        self._read_note()
        self.update_presence()

    def _read_note(self) -> None:
        for session in self.keeper.read_note():
            self.door.close_replaced(session)

    def on_news(self, news: bytes) -> None:
        if not self.log.head:
            return  # The room is still being loaded, so it has no table and nobody to tell.
        with suppress(msgspec.ValidationError):  # A newer hub may have news of other kinds.
            self._tell_news(msgspec.msgpack.decode(news, type=Event))

    def on_outage(self) -> None:
        self.update_presence()

    def on_lost(self, *, newer: bool) -> None:
        self.scheduler.stop()
        if newer:
            self.door.send_all_to_newer_hub()
        for session in self.audience.everyone():
            self.door.dismiss(session, "gone")

    def on_idle(self) -> None:
        self.scheduler.stop()
        self._free(self)
