"""The chats that this hub's connections follow, and which lines each is shown."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import asdict

from belote_hub.protocol.frames import ChatFrame, HubFrame, LineFrame
from belote_hub.protocol.shapes import Person
from belote_hub.protocol.social_shapes import LineFacts
from belote_hub.server.community.chats import KEPT_LINES, ChatLine, chat_key
from belote_hub.server.hub.rooms.table_log import not_in_a_room
from belote_hub.server.hub.services import Services
from belote_hub.server.hub.session import Session
from belote_hub.server.hub.social.bell import Bell, ring_other_hubs
from belote_hub.server.hub.social.venues import Venue
from belote_hub.server.live.audience import Packer
from belote_hub.server.table.chatting import Earshot

_QUIET = 10.0
"""Seconds after which a chat is read again unasked, in case a ring was lost."""


class _Hearing(NamedTuple):
    """All that decides what a connection is shown. Connections that are alike share frames."""

    earshot: Earshot
    unheard: tuple[str, ...] = ()

    def hears(self, line: ChatLine) -> bool:
        public, playing = self.earshot
        kept_from_players = playing is not None and line.aside == playing
        return line.public == public and not kept_from_players and line.player not in self.unheard


class Conversation:
    def __init__(self, services: Services, venue: Venue) -> None:
        self._services, self.venue = services, venue
        self.bell = Bell(services, chat_key(venue.log), self._read)
        self.listeners: dict[Session, _Hearing] = {}
        self._lines: tuple[ChatLine, ...] = ()
        self.writers: dict[str, Person] = {}
        """Of the writers who still exist."""

    def lines_for(self, session: Session, *, muted_too: bool = False) -> list[LineFacts]:
        if (hearing := self._hearing(session)) is None:
            raise not_in_a_room()
        return self._shown(_Hearing(hearing.earshot) if muted_too else hearing, self._lines)

    def add(self, session: Session) -> None:
        """It is told what follows the lines that `lines_for` gives now."""
        if (hearing := self._hearing(session)) is not None:
            self.listeners[session] = hearing

    def _hearing(self, session: Session) -> _Hearing | None:
        earshot = self.venue.earshot(session)
        return None if earshot is None else _Hearing(earshot, session.unheard)

    def _shown(self, hearing: _Hearing, lines: Iterable[ChatLine]) -> list[LineFacts]:
        writers = self.writers
        heard = [line for line in lines if line.player in writers and hearing.hears(line)]
        return [
            LineFacts(
                x.id, **asdict(writers[x.player]), text=x.text, at=x.at, aside=x.aside is not None
            )
            for x in heard[-KEPT_LINES:]
        ]

    async def _read(self) -> None:
        lines = await self._services.community.chats.lines(self.venue.log)
        before = set(self._lines)
        writers = await self._services.guests.people({x.player for x in (*before, *lines)})
        added = [line for line in lines if line not in before]
        if added:
            # A copy of the table that lagged behind the writer's could show a player an aside.
            await self.venue.catch_up()
        renamed = any(writers.get(x.player) != self.writers.get(x.player) for x in before)
        self._lines, self.writers = lines, writers
        if added or renamed:
            self.tell(added, afresh=renamed)

    def tell(self, added: Collection[ChatLine] = (), *, afresh: bool = False) -> None:
        """Send the new lines; or all of them, to somebody for whom more than that has changed."""
        packed: dict[tuple[_Hearing, bool, Packer], bytes] = {}
        for session, before in list(self.listeners.items()):
            if (hearing := self._hearing(session)) is None:
                del self.listeners[session]
                continue
            self.listeners[session], whole = hearing, afresh or hearing != before
            if (key := (hearing, whole, session.packer)) not in packed:
                packed[key] = b"".join(
                    map(session.packer.pack, self._frames(hearing, added, whole))
                )
            if packed[key]:
                session.tell_packed(packed[key])

    def _frames(self, hearing: _Hearing, added: Iterable[ChatLine], whole: bool) -> list[HubFrame]:
        room, contest = self.venue.room, self.venue.contest
        if whole:
            return [ChatFrame(room, contest, self._shown(hearing, self._lines))]
        return [
            LineFrame(**asdict(x), room=room, contest=contest) for x in self._shown(hearing, added)
        ]


class Conversations:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._live: dict[str, Conversation] = {}

    def __len__(self) -> int:
        return len(self._live)

    async def open(self, venue: Venue) -> Conversation:
        """A chat as it is now stored. It is freed at the next look, unless somebody follows it."""
        if (conversation := self._live.get(venue.log)) is None:
            conversation = self._live[venue.log] = Conversation(self._services, venue)
        await conversation.bell.read_now()
        return conversation

    async def announce(self, venue: Venue) -> None:
        """A line has been stored."""
        if (conversation := self._live.get(venue.log)) is not None:
            conversation.bell.ring()
        await ring_other_hubs(self._services, chat_key(venue.log))

    def tell(self, session: Session) -> None:
        """Whom this connection hears has changed."""
        for conversation in self._live.values():
            if session in conversation.listeners:
                conversation.tell()

    def follow_profiles(self, players: Collection[str]) -> None:
        """These players have changed their names, or been deleted."""
        for conversation in self._live.values():
            if not conversation.writers.keys().isdisjoint(players):
                conversation.bell.ring()

    async def look(self) -> None:
        """Follow what changes without a line: a game's end, a seat, a mute, a leaver."""
        for log, conversation in list(self._live.items()):
            conversation.tell()
            if not (conversation.listeners or conversation.bell.busy):
                del self._live[log]
                conversation.bell.close()
            elif conversation.bell.is_stale(_QUIET):
                conversation.bell.ring()
