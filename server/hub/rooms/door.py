"""Lets this hub's connections into a room and out of it. A connection is in one room at most."""

from typing import Generic, Protocol, Self, TypeVar

from belote_hub.protocol.errors import Close
from belote_hub.protocol.frames import LeftFrame, LeftReason, VerdictFrame
from belote_hub.server.hub.session import Session
from belote_hub.server.live.audience import Audience
from belote_hub.server.live.log import ReplicatedLog
from belote_hub.server.live.presence import PresenceKeeper
from belote_hub.server.table.changes import Change
from belote_hub.server.table.state import TableState


class HasDoor(Protocol):
    """What a door needs of its room."""

    code: str

    @property
    def door(self) -> "Door[Self]": ...


R = TypeVar("R", bound=HasDoor)


class Door(Generic[R]):
    __slots__ = ("_audience", "_keeper", "_log", "_room", "_room_of")

    def __init__(
        self,
        room: R,
        log: ReplicatedLog[TableState, Change],
        audience: Audience[Session],
        keeper: PresenceKeeper[Session],
        room_of: dict[Session, R],
    ) -> None:
        """`room_of` says which room each session is in, and is shared by all of a hub's doors."""
        self._room, self._room_of = room, room_of
        self._log, self._audience, self._keeper = log, audience, keeper

    def let_in(self, session: Session) -> bool:
        """Take a session out of its last room and into this one. False if it has closed."""
        if (before := self._room_of.get(session)) is not None:
            before.door.remove(session)
        session.forget_held()
        self._keeper.update_soon()
        if not session.closed:
            self._room_of[session] = self._room
            self._log.hold()
        return not session.closed

    def remove(self, session: Session) -> None:
        """The session is told nothing, and its player keeps any seat."""
        del self._room_of[session]
        self._audience.remove(session)
        self._keeper.detach(session)
        self._log.release()

    def dismiss(self, session: Session, reason: LeftReason) -> None:
        self.remove(session)
        self._audience.send(session, LeftFrame(self._room.code, reason))

    def close_replaced(self, session: Session) -> None:
        self.remove(session)
        session.link.close(Close.REPLACED, "A newer connection has the seat")

    def send_all_to_newer_hub(self) -> None:
        for session in self._audience.everyone():
            self.remove(session)
            session.send_to_newer_hub()

    def _turn_away(self, session: Session, reason: LeftReason) -> None:
        """An asker waits for a verdict, and somebody who is shown the table for `left`."""
        asked, shown = session in self._audience.askers, session not in self._audience.knockers
        self.remove(session)
        if asked:
            self._audience.send(session, VerdictFrame(self._room.code, False))
        if shown:
            self._audience.send(session, LeftFrame(self._room.code, reason))

    def follow_table(self) -> list[Session]:
        """Put out whoever the table no longer has a place for. Returns who changed seats."""
        table, audience, moved = self._log.state, self._audience, []
        if table.closed:
            for session in audience.everyone():
                self._turn_away(session, "shut")
        if (rules := table.rules) > 1:
            for session in audience.everyone():
                if session.rules < rules:
                    self._turn_away(session, "closed")
        for session, old_seat in list(audience.players.items()):
            seat = table.seat_of(session.player)
            if seat is None or table.sitter(seat).left:
                self.dismiss(session, "removed" if session.player in table.banned else "unseated")
            elif seat != old_seat:
                audience.seat(session, seat)
                moved.append(session)
        for session in audience.askers:
            if not table.is_asking(session.player):
                self.remove(session)
                accepted = table.seat_of(session.player) is not None
                audience.send(session, VerdictFrame(self._room.code, accepted))
        if not table.settings.spectators or any(map(audience.is_watching, table.banned)):
            for session in list(audience.spectators):
                if session.player in table.banned:
                    self.dismiss(session, "removed")
                elif not table.settings.spectators and session.player != table.host:
                    self.dismiss(session, "closed")
        return moved
