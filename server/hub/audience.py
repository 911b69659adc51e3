"""The connections of one hub that are in one room, and sending to them."""

import asyncio
from collections import Counter
from collections.abc import Callable

from belote_hub.protocol.base import Frame
from belote_hub.server.hub.link import Packer
from belote_hub.server.hub.presence import Gallery
from belote_hub.server.hub.session import Role, Session
from belote_hub.server.table.events import Broadcast
from belote_hub.server.table.state import TableState


class Audience:
    __slots__ = ("_code", "_on_exit", "_untold", "_watching", "knockers", "players", "spectators")

    def __init__(self, code: str, on_exit: Callable[[], None]) -> None:
        self.players: list[Session] = []
        self.knockers: list[Session] = []
        self.spectators: dict[Session, None] = {}
        self._watching: Counter[str] = Counter()
        self._code, self._on_exit = code, on_exit
        self._untold: tuple[tuple[Frame, dict[Packer, bytes]], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.players or self.spectators or self.knockers)

    def everyone(self) -> list[Session]:
        return [*self.players, *self.spectators, *self.knockers]

    def gallery(self, host: str | None) -> Gallery | None:
        if not self.spectators:
            return None
        return Gallery(len(self.spectators), host if host in self._watching else None)

    def add(self, session: Session) -> None:
        if session.role is Role.WATCHING:
            self.tell_spectators()
            self.spectators[session] = None
            self._watching[session.player] += 1
        else:
            (self.players if session.role is Role.SEATED else self.knockers).append(session)

    def remove(self, session: Session) -> None:
        if session.role is Role.WATCHING:
            self.tell_spectators()
            del self.spectators[session]
            self._watching[session.player] -= 1
            if not self._watching[session.player]:
                del self._watching[session.player]
        else:
            (self.players if session.role is Role.SEATED else self.knockers).remove(session)
        session.room = session.role = session.seat = session.claim = None
        self._on_exit()

    def dismiss(self, session: Session, reason: str) -> None:
        self._last_word(session, {"type": "left", "room": self._code, "reason": reason})

    def _last_word(self, session: Session, frame: Frame) -> None:
        self.remove(session)
        session.show(session.link.packer.pack(frame))

    def broadcast(self, seq: int, telling: Broadcast) -> None:
        """Each audience's events are encoded once for each codec in use."""
        public, private = telling
        frame = {"type": "events", "room": self._code, "seq": seq, "events": public}
        packed: dict[Packer, bytes] = {}
        for session in self.players:
            packer = session.link.packer
            if session.seat in private:
                session.show(packer.pack({**frame, "events": private[session.seat]}))
            else:
                session.show(packed.get(packer) or packed.setdefault(packer, packer.pack(frame)))
        if self.spectators:
            # Going round a crowd takes milliseconds, and the mover's reply is yet to be written.
            if not self._untold:
                asyncio.get_running_loop().call_soon(self.tell_spectators)
            self._untold += ((frame, packed),)

    def tell_spectators(self) -> None:
        """Also called before a spectator comes, goes or gets a snapshot, to keep the order."""
        untold, self._untold = self._untold, ()
        for frame, packed in untold:
            for session in self.spectators:
                packer = session.link.packer
                session.show(
                    packed.get(packer) or packed.setdefault(packer, packer.pack(frame)), False
                )

    def reseat(self, table: TableState) -> list[Session]:
        """Follow a change of seats or settings. Returns the players who now sit elsewhere."""
        moved = []
        for session in list(self.players):
            seat = table.seat_of(session.player)
            if seat is None or table.sitter(seat).left:
                self.dismiss(session, "removed" if session.player in table.banned else "unseated")
            elif seat != session.seat:
                session.seat = seat
                moved.append(session)
        for session in list(self.knockers):
            if all(knock.player != session.player for knock in table.knocks):
                accepted = table.seat_of(session.player) is not None
                verdict = {"type": "verdict", "room": self._code, "accepted": accepted}
                self._last_word(session, verdict)
        if not table.settings.spectators or any(p in self._watching for p in table.banned):
            for session in list(self.spectators):
                if session.player in table.banned:
                    self.dismiss(session, "removed")
                elif not table.settings.spectators and session.player != table.host:
                    self.dismiss(session, "closed")
        return moved
