"""A live contest. It listens to the contest's log, as a room does to a table's."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from belote_hub.protocol.contest_shapes import OwnPlace
from belote_hub.protocol.replies import ContestReply
from belote_hub.server.contest.changes import Attendance, Change
from belote_hub.server.contest.state import Contest
from belote_hub.server.hub.contests import jobs
from belote_hub.server.hub.contests.bulletin import Bulletin
from belote_hub.server.hub.contests.contest_log import ContestLog, LiveContest, log_name
from belote_hub.server.hub.contests.directory import Directory
from belote_hub.server.hub.contests.report import Report
from belote_hub.server.hub.contests.steward import Steward
from belote_hub.server.hub.link_keys import link_key
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.live.audience import Audience
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.live.log import CANNOT_SERVE, ReplicatedLog
from belote_hub.server.live.note import Spectators
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.live.scheduler import Scheduler


class Hall:
    def __init__(
        self,
        code: str,
        services: Services,
        rooms: Rooms,
        directory: Directory,
        hall_of: dict[Session, "Hall"],
        free: Callable[["Hall"], None],
    ) -> None:
        self.code, self.services, self.directory = code, services, directory
        self._hall_of, self._free = hall_of, free
        kind = ContestLog(services.timings)
        self.log: LiveContest = ReplicatedLog(log_name(code), kind, self, services)
        self.audience: Audience[Session] = Audience()
        self.keeper: PresenceKeeper[Session] = PresenceKeeper(self.log, self, services)
        next_job = partial(jobs.next_job, self)
        self.scheduler = Scheduler(self.log, next_job, self.audience, self.keeper, services)
        self.steward = Steward(self.log, services, rooms)
        self.organisers_left: int | None = None
        """When the last organiser went offline, by the monotonic clock. None while one is here."""
        self._bulletin = Bulletin(self, services, rooms.is_seated)
        self._here: frozenset[str] = frozenset()
        self._report: Report | None = None

    @property
    def contest(self) -> Contest:
        return self.log.state

    @property
    def link_key(self) -> str:
        return link_key(self.services.store_secret, "contest", self.code)

    @property
    def is_busy(self) -> bool:
        """Whether something must happen even if nobody comes."""
        return bool(self.contest.under_way or self.contest.next_round_at)

    async def refresh(self) -> None:
        async with self.log.lock() as writer:
            await writer.refresh()

    async def commit(self, decide: jobs.Decide) -> Change | None:
        async with self.log.lock() as writer:
            return await writer.commit(decide)

    # Followers.

    def add(self, session: Session) -> None:
        self._hall_of[session] = self
        self.log.hold()
        self.audience.add_spectator(session)
        self._bulletin.add(session)
        self.update_presence()

    def remove(self, session: Session) -> None:
        del self._hall_of[session]
        self.audience.remove(session)
        self._bulletin.remove(session)
        self.update_presence()
        self.log.release()

    def _current_report(self) -> Report:
        report = self._report
        if report is None or report.contest is not self.contest:
            report = self._report = Report(self.log, self.services.timings)
        return report

    def facts(self, round: int | None = None) -> ContestReply:
        state = self._current_report().state(self._here, self.steward.live_rooms(), round)
        return replace(state, link_key=self.link_key)

    def place_of(self, player: str) -> OwnPlace:
        return self._current_report().place_of(player)

    # Presence.

    def update_presence(self) -> None:
        """Somebody came or went, or a hub did, or the contest has changed."""
        if not self.log.head:
            return
        heartbeat, noted = self.services.heartbeat, self.keeper.note.spectators
        others = (hub for hub in noted if hub != heartbeat.hub_id and heartbeat.is_alive(hub))
        self._here = frozenset(self._named_here()).union(*(noted[hub].named for hub in others))
        if not self._here.isdisjoint(self.contest.details.organisers):
            self.organisers_left = None
        elif self.organisers_left is None:
            self.organisers_left = monotonic()
        self.keeper.update_soon()
        self.scheduler.plan()
        self._bulletin.note_change()

    def is_unattended(self) -> bool:
        """Whether no organiser has been online for so long that the entrants may go on alone."""
        since, services = self.contest.unattended_since, self.services
        if since is None or self.organisers_left is None:
            return False
        return services.now() - since >= 1000 * services.timings.organiser_wait

    def _named_here(self) -> set[str]:
        return self.contest.names.keys() & self.audience.watching()

    def seated_players(self) -> Collection[str]:
        return ()

    def spectators_here(self) -> Spectators | None:
        count = len(self.audience.spectators)
        return Spectators(count, None, tuple(sorted(self._named_here()))) if count else None

    def askers_here(self) -> tuple[str, ...]:
        return ()

    async def on_note_written(self) -> None:
        pass

    def renew_soon(self) -> None:
        self.services.tasks.spawn(self._renew())

    async def _renew(self) -> None:
        with suppress(*CANNOT_SERVE):
            async with self.log.lock() as writer:
                if self.log.head and self.is_busy:
                    await self.directory.note_busy(self.code)
                if self.log.head and self.audience:
                    await self.keeper.renew(writer)

    # What the log tells its listener.

    def on_adopted(self, before: Contest, change: Change) -> None:
        if isinstance(change, Attendance) and change.unattended_since is None:
            # Another hub has an organiser, whom its note may not name yet.
            self.organisers_left = None
        self._follow_contest()

    def on_committed(self, before: Contest, change: Change) -> None:
        pass

    def on_loaded(self) -> None:
        self.keeper.read_note()
        self._follow_contest()

    def _follow_contest(self) -> None:
        self.update_presence()
        if self.contest.under_way:
            self.steward.tend_soon()

    async def before_note(self, note: bytes) -> None:
        await self.keeper.look_up_hubs(note)

    def on_note_changed(self) -> None:
        self.keeper.read_note()
        self.update_presence()

    def on_news(self, news: bytes) -> None:
        pass

    def on_outage(self) -> None:
        pass

    def on_lost(self, *, newer: bool) -> None:
        self.scheduler.stop()
        for session in self.audience.everyone():
            self.remove(session)
            if newer:
                session.send_to_newer_hub()

    def on_idle(self) -> None:
        self._free(self)
