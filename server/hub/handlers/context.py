"""What a handler works with, and the first check that most of them make."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from belote_hub.protocol.codes import parse_code, parse_contest
from belote_hub.protocol.errors import Code, Refusal
from belote_hub.server.hub.console.enforcer import Enforcer
from belote_hub.server.hub.contests.contest_log import unknown_contest
from belote_hub.server.hub.contests.hall import Hall
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.link_keys import has_key
from belote_hub.server.hub.profile_watch import ProfileWatch
from belote_hub.server.hub.rooms.room import Room
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.rooms.table_log import TableWriter, not_in_a_room, unknown_room
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.conversations import Conversations
from belote_hub.server.hub.social.friends import FriendWatch
from belote_hub.server.table.compatibility import require_contests, require_rules


class Context:
    def __init__(
        self,
        services: Services,
        rooms: Rooms,
        halls: Halls,
        profiles: ProfileWatch,
        conversations: Conversations,
        friends: FriendWatch,
        enforcer: Enforcer,
    ) -> None:
        self.services = services
        self.rooms = rooms
        self.halls = halls
        self.profiles = profiles
        self.conversations = conversations
        self.friends = friends
        self.enforcer = enforcer
        self.matching = asyncio.Lock()
        """One quick-play request at a time, or a crowd would race for each table's four seats."""

    @asynccontextmanager
    async def visit(self, session: Session, typed: str) -> AsyncIterator[tuple[Room, TableWriter]]:
        """Lock the room whose code somebody typed. Guessing codes is limited."""
        code, wrong_codes = parse_code(typed), self.services.limits.wrong_codes
        # The limit is for a whole address, so it never applies to a room where the player sits.
        here = self.rooms.of(session)
        own = code in session.known_rooms or (here is not None and here.code == code)
        own = own or self.halls.shows_room(session, code)
        own = own or has_key(self.services.store_secret, "room", code, typed)
        spent = not own and wrong_codes.is_spent(session.link.address)
        if spent and not await self._is_invited(session, code):
            wrong_codes.check(session.link.address)
        try:
            if code is None:
                raise unknown_room()
            async with self.rooms.visit(code) as (room, writer):
                require_rules(room.table.rules, session.rules)
                yield room, writer
        except Refusal as refusal:
            # People type either kind of code into one field, and a page tries it as a room's first.
            guessed = refusal.code is Code.UNKNOWN_ROOM and not (own or spent)
            if guessed and not (code and await self.halls.exists(code)):
                wrong_codes.spend(session.link.address)
            raise

    async def _is_invited(self, session: Session, code: str | None) -> bool:
        circle, now = await self.services.community.circles.of(session.player), self.services.now()
        return code is not None and any(
            each.room == code and each.expires > now for each in circle.invitations
        )

    @asynccontextmanager
    async def attend(self, session: Session, typed: str) -> AsyncIterator[Hall]:
        """Follow the contest whose code somebody typed."""
        require_contests(session.rules)
        self.services.limits.contest_requests.spend(session.player)
        async with self.find_contest(session, typed) as hall:
            self.halls.follow(session, hall)
            yield hall

    @asynccontextmanager
    async def find_contest(self, session: Session, typed: str) -> AsyncIterator[Hall]:
        """Guessing codes is limited here too."""
        code, address = parse_contest(typed), session.link.address
        wrong_codes = self.services.limits.wrong_codes
        given = has_key(self.services.store_secret, "contest", code, typed)
        spent = not given and wrong_codes.is_spent(address)
        if spent and not await self.halls.is_own(session, code):
            wrong_codes.check(address)
        try:
            if code is None:
                raise unknown_contest()
            async with self.halls.visit(code) as hall:
                yield hall
        except Refusal as refusal:
            if refusal.code is Code.UNKNOWN_CONTEST and not given:
                wrong_codes.spend(address)
            raise

    def step_out(self, session: Session) -> None:
        """Take a connection out of all that it follows, as it closes or changes player."""
        self.rooms.remove(session)
        self.halls.remove(session)
        self.friends.remove(session)

    @contextmanager
    def signing_out(self, session: Session) -> Iterator[None]:
        """Around the ending of this connection's token, which would close it before its reply."""
        signed_in = session.player, session.name, session.token, session.known_rooms
        self.step_out(session)
        session.sign_out()
        try:
            yield
        except BaseException:
            session.sign_in(*signed_in)
            raise

    def seated_room(self, session: Session) -> Room:
        room = self.rooms.of(session)
        if room is None or session not in room.audience.players:
            raise Refusal(Code.NOT_SEATED, "You have no seat at a table")
        return room

    def shown_room(self, session: Session) -> Room:
        """The room in which a connection sits or watches."""
        if (room := self.rooms.shown_to(session)) is None:
            raise not_in_a_room()
        return room

    def hosted_room(self, session: Session) -> Room:
        if (room := self.rooms.shown_to(session)) is None:
            raise Refusal(Code.NOT_HOST, "You are not in a room")
        return room
