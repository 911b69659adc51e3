"""One hub: its sessions, rooms and contests, from start to drain. It knows nothing of sockets."""

from collections.abc import Awaitable, Callable

from belote_hub.protocol.base import Request
from belote_hub.protocol.errors import Close
from belote_hub.protocol.replies import Ok
from belote_hub.protocol.requests import Ping
from belote_hub.server.hub.chores import repeat
from belote_hub.server.hub.config import Config
from belote_hub.server.hub.console.enforcer import Enforcer
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.handlers.context import Context
from belote_hub.server.hub.handlers.routes import ROUTES
from belote_hub.server.hub.link import Link
from belote_hub.server.hub.profile_watch import ProfileWatch
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.conversations import Conversations
from belote_hub.server.hub.social.friends import FriendWatch
from belote_hub.server.hub.sweeper import Sweeper
from belote_hub.server.hub.workers import Workers
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.store.interface import Store

_DRAIN = 2.0
"""Seconds that requests in flight get to finish."""


class Hub:
    def __init__(self, config: Config, store: Store, now: Callable[[], int] = wall_clock) -> None:
        self.services = services = Services(config, store, now)
        self.rooms = Rooms(services, lambda contest: self.halls.wake(contest))
        self.halls: Halls = Halls(services, self.rooms)
        self.sessions: set[Session] = set()
        self.workers = Workers()
        self.sweeper = Sweeper(services, self.rooms)
        self.profiles = ProfileWatch(services, self.rooms, self.halls, self.sessions)
        self.conversations, self.friends = Conversations(services), FriendWatch(services)
        self.profiles.subscribe(self.conversations.follow_profiles)
        self.profiles.subscribe(self.friends.follow_profiles)
        self.enforcer = Enforcer(services, self.rooms, self.halls, self.sessions)
        self.profiles.subscribe(self.enforcer.follow_profiles)
        self._context = Context(
            services,
            self.rooms,
            self.halls,
            self.profiles,
            self.conversations,
            self.friends,
            self.enforcer,
        )
        services.heartbeat.subscribe(self.rooms.update_presence)
        services.heartbeat.subscribe(self.halls.update_presence)
        self.metrics = metrics = services.metrics
        metrics.connections.set_function(self.sessions.__len__)
        metrics.rooms.set_function(self.rooms.__len__)
        metrics.store_up.set_function(lambda: not services.heartbeat.down)
        metrics.bot_queue.set_function(lambda: services.thinkers.queued)
        metrics.bot_fallbacks.set_function(lambda: services.thinkers.fallbacks)
        metrics.bot_decisions.set_function(lambda: services.thinkers.decisions)

    @property
    def healthy(self) -> bool:
        services = self.services
        return not (services.heartbeat.down or services.stopping or services.thinkers.stuck)

    async def start(self) -> None:
        await self.services.heartbeat.confirm()
        await self.services.store_secret.refresh(self.services.now())
        await self.enforcer.read_edicts()
        self.services.tasks.spawn(repeat(self.services, self.enforcer.look))
        self.services.tasks.spawn(self.services.heartbeat.run())
        self.services.tasks.spawn(self.rooms.registry.run())
        self.services.tasks.spawn(self.halls.registry.run())
        self.services.tasks.spawn(self.sweeper.run())
        self.services.tasks.spawn(repeat(self.services, self.halls.adopt_untended))
        self.services.tasks.spawn(repeat(self.services, self.profiles.look))
        self.services.tasks.spawn(repeat(self.services, self.conversations.look))
        self.services.tasks.spawn(repeat(self.services, self.friends.look))

    def connect(self, link: Link) -> Session:
        session = Session(link, self)
        self.sessions.add(session)
        self.services.crowds.add(link)
        return session

    def disconnect(self, session: Session) -> None:
        """The player keeps their seat: only `leave` gives it up."""
        session.close()
        self.sessions.discard(session)
        self.services.crowds.remove(session.link)
        self._context.step_out(session)

    def room_code(self, session: Session) -> str | None:
        room = self.rooms.of(session)
        return None if room is None else room.code

    def dispatch(self, session: Session, request: Request) -> Awaitable[Ok | None]:
        if self.services.heartbeat.down and type(request) is not Ping:
            return self._dispatch_if_recovered(session, request)
        return ROUTES[type(request)](self._context, session, request)

    async def _dispatch_if_recovered(self, session: Session, request: Request) -> Ok | None:
        await self.services.heartbeat.confirm()
        return await ROUTES[type(request)](self._context, session, request)

    async def close(self) -> None:
        """Answer what was being served, then send every client to another hub."""
        services = self.services
        services.begin_stopping()
        for room in self.rooms:
            room.scheduler.stop()
        for hall in self.halls.registry:
            hall.scheduler.stop()
        for session in self.sessions:
            session.close()
        await self.workers.finish(_DRAIN)
        for session in list(self.sessions):
            session.link.close(Close.ELSEWHERE, "This hub is stopping")
        self.workers.cancel()
        await services.tasks.close()
        await services.thinkers.close()
        await services.heartbeat.stop()
