"""Keeps connections, seats and entries true to their profiles, wherever one was changed."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from belote_hub.protocol.errors import Close
from belote_hub.protocol.frames import ProfileFrame
from belote_hub.server.community.tokens import hashed
from belote_hub.server.formats import NewerFormat
from belote_hub.server.hub.contests.halls import Halls
from belote_hub.server.hub.marking import mark_at_tables
from belote_hub.server.hub.renaming import rename_at_tables
from belote_hub.server.hub.rooms.rooms import Rooms
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.store.interface import Ranked

_BATCH = 50


class ProfileWatch:
    def __init__(
        self, services: Services, rooms: Rooms, halls: Halls, sessions: Collection[Session]
    ) -> None:
        self._services, self._rooms, self._halls, self._sessions = services, rooms, halls, sessions
        self._community = services.community
        self._notices_read: set[Ranked] = set()
        self._unchecked: list[Session] = []
        self._subscribers: list[Callable[[Collection[str]], None]] = []

    def subscribe(self, on_change: Callable[[Collection[str]], None]) -> None:
        """It is given the players whose profiles have changed or been deleted."""
        self._subscribers.append(on_change)

    async def look(self) -> None:
        await self._services.store_secret.refresh(self._services.now())
        await self.check_tokens()
        await self.follow_notices()

    async def announce(self, player: str) -> None:
        """The profile has changed. This hub follows at once, and the others at their next look."""
        await self._community.notices.post(player)
        await self._follow({player})

    async def follow_notices(self) -> None:
        latest = set(await self._community.notices.latest())
        if players := {player for player, _ in latest - self._notices_read}:
            await self._follow(players)
        self._notices_read = latest

    async def check_tokens(self) -> None:
        """Send back to `hello` those whose token the store has lost, as an emptied one has.

        Each look checks a few connections in turn, and goes on while it finds any.
        """
        self._unchecked = self._unchecked or list(self._sessions)
        while batch := self._unchecked[-_BATCH:]:
            tokens = {session: session.token for session in batch if session.token}
            missing = await self._community.tokens.missing(set(tokens.values()))
            del self._unchecked[-_BATCH:]
            for session in tokens:
                if session.token in missing:
                    _send_to_hello(session)
            if not missing:
                return

    async def _follow(self, players: set[str]) -> None:
        for on_change in self._subscribers:
            on_change(players)
        people = await self._community.guests.people(players)
        names = {player: person.name for player, person in people.items()}
        sessions: dict[str, list[Session]] = {player: [] for player in players}
        for session in self._sessions:
            if session.player in players:
                sessions[session.player].append(session)
        for player, own in sessions.items():
            asked_at = [room.code for session in own if (room := self._rooms.of(session))]
            if own:
                with suppress(NewerFormat):
                    await self._tell(player, names.get(player), own)
            await rename_at_tables(self._services, self._rooms, player, names.get(player), asked_at)
            await self._halls.rename(player, names.get(player))
            if player in people and people[player].program:
                await mark_at_tables(self._services, self._rooms, player, asked_at)
                await self._halls.mark_program(player)

    async def _tell(self, player: str, name: str | None, sessions: Sequence[Session]) -> None:
        tokens = self._community.tokens
        keyring = await tokens.keyring(player)
        circle = await self._community.circles.of(player)
        ended = await tokens.missing({session.token for session in sessions})
        for session in (session for session in sessions if session.player == player):
            if name is None or session.token in ended or not keyring.admits(hashed(session.token)):
                _send_to_hello(session)
            else:
                session.unheard = circle.unheard
                session.tell_profile(ProfileFrame(name, keyring.recovery(self._services.now())))


def _send_to_hello(session: Session) -> None:
    session.link.close(Close.ELSEWHERE, "This token has ended: say hello again")
