"""The connections of one hub that follow one log, and sending frames to them."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Generic, Protocol, TypeVar

from belote_hub.protocol.codecs import Codec
from belote_hub.protocol.frames import HubFrame


class Packer(Protocol):
    """Turns a frame into the bytes to write. Connections with the same codec share one."""

    codec: Codec

    def pack(self, frame: HubFrame) -> bytes: ...


class Viewer(Protocol):
    player: str
    packer: Packer

    def show(self, data: bytes, urgent: bool = True) -> None: ...


V = TypeVar("V", bound=Viewer)


class Audience(Generic[V]):
    """Anybody may read its public fields. Only its own methods write them."""

    __slots__ = ("_unsent", "_watching", "askers", "knockers", "players", "spectators")

    def __init__(self) -> None:
        self.players: dict[V, int] = {}
        """With their seats."""
        self.spectators: dict[V, None] = {}
        self.knockers: tuple[V, ...] = ()
        """They have asked to be let in, and are shown nothing."""
        self.askers: tuple[V, ...] = ()
        """All who wait for such an answer: the knockers, and spectators who have asked."""
        self._watching: Counter[str] = Counter()
        self._unsent: tuple[tuple[HubFrame, dict[Packer, bytes]], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.players or self.spectators or self.knockers)

    def everyone(self) -> list[V]:
        return [*self.players, *self.spectators, *self.knockers]

    def is_watching(self, player: str | None) -> bool:
        return player in self._watching

    def watching(self) -> Collection[str]:
        """The spectators' players."""
        return self._watching.keys()

    def seat(self, viewer: V, seat: int) -> None:
        self.players[viewer] = seat

    def add_spectator(self, viewer: V) -> None:
        self._flush()
        self.spectators[viewer] = None
        self._watching[viewer.player] += 1

    def add_knocker(self, viewer: V) -> None:
        self.knockers += (viewer,)

    def add_asker(self, viewer: V) -> None:
        if viewer not in self.askers:
            self.askers += (viewer,)

    def remove_asker(self, viewer: V) -> None:
        self.askers = tuple(other for other in self.askers if other is not viewer)

    def remove(self, viewer: V) -> None:
        self.remove_asker(viewer)
        self.players.pop(viewer, None)
        self.knockers = tuple(other for other in self.knockers if other is not viewer)
        if viewer in self.spectators:
            self._flush()
            del self.spectators[viewer]
            self._watching[viewer.player] -= 1
            if not self._watching[viewer.player]:
                del self._watching[viewer.player]

    def send(self, viewer: V, frame: HubFrame) -> None:
        """Send a frame to one viewer, after every broadcast before it."""
        if viewer in self.spectators:
            self._flush()
        viewer.show(viewer.packer.pack(frame))

    def broadcast(self, frame: HubFrame, by_seat: Mapping[int, HubFrame]) -> None:
        """Send `frame`, encoded once for each codec. The seats in `by_seat` get theirs instead."""
        packed: dict[Packer, bytes] = {}
        for viewer, seat in self.players.items():
            packer = viewer.packer
            if seat in by_seat:
                viewer.show(packer.pack(by_seat[seat]))
            else:
                viewer.show(packed.get(packer) or packed.setdefault(packer, packer.pack(frame)))
        if self.spectators:
            # A crowd takes milliseconds to send to, so it waits until the mover has their reply.
            if not self._unsent:
                asyncio.get_running_loop().call_soon(self._flush)
            self._unsent += ((frame, packed),)

    def broadcast_to(self, frame: HubFrame, wants: Callable[[V], bool]) -> None:
        """Send `frame` to the players and spectators who want it."""
        viewers = [*self.players, *self.spectators]
        if all(map(wants, viewers)):
            self.broadcast(frame, {})
            return
        self._flush()
        packed = {packer: packer.pack(frame) for packer in {viewer.packer for viewer in viewers}}
        for viewer in filter(wants, viewers):
            viewer.show(packed[viewer.packer], viewer in self.players)

    def _flush(self) -> None:
        """Send the spectators what they are owed."""
        unsent, self._unsent = self._unsent, ()
        for frame, packed in unsent:
            for viewer in self.spectators:
                packer = viewer.packer
                data = packed.get(packer) or packed.setdefault(packer, packer.pack(frame))
                viewer.show(data, False)
