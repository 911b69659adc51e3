"""One client: it says hello, enters its room, and comes back whenever it is cut off."""

import asyncio
import os
from abc import ABC, abstractmethod

import msgspec

from belote_hub.cli.loadtest.frames import Frame
from belote_hub.cli.loadtest.link import Link, handshake
from belote_hub.cli.loadtest.stage import Stage
from belote_hub.client.retry import backoff

_CONNECT_WAIT = 10.0


class Guest(ABC):
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.present = False
        self._door = next(stage.doors)
        self._token: str | None = None
        self._link: Link | None = None
        self._pending: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._waits = backoff()
        self._been_in = False

    @abstractmethod
    def entry(self) -> dict[str, object]:
        """The request that takes this client into its room, or back into it."""

    def entered(self, reply: Frame) -> None:  # noqa: B027
        pass

    def follow(self, frame: Frame) -> None:  # noqa: B027
        """A snapshot or events."""

    def connect(self) -> None:
        self._pending = self.stage.loop.create_task(self._connect())

    def close(self) -> None:
        if self._pending is not None:
            self._pending.cancel()
        if self._link is not None:
            self._link.drop("done")

    def send(self, request: dict[str, object]) -> None:
        """Lost if there is no connection: the snapshot on return asks for it again."""
        if self._link is not None:
            wire = self.stage.wire
            self.stage.tally.bytes_sent += self._link.send(wire.opcode, wire.encode(request))

    async def _connect(self) -> None:
        stage, (url, host, port, tls) = self.stage, self._door
        link = Link(self, handshake(url, stage.wire.subprotocol))
        try:
            async with asyncio.timeout(_CONNECT_WAIT):
                await stage.loop.create_connection(lambda: link, host, port, ssl=tls)
        except OSError as error:
            plain = type(error).__module__ == "builtins" and error.errno
            reason = os.strerror(error.errno or 0) if plain else str(error) or "timed out"
            self.on_lost(f"cannot connect: {reason}")

    def on_connected(self, link: Link) -> None:
        self._link = link

    def on_open(self) -> None:
        self.stage.unreached.pop(self._door.url, None)
        self._greet()

    def _greet(self) -> None:
        self.send({"type": "hello", "id": "hello", "name": "Load", "token": self._token})

    def on_lost(self, reason: str) -> None:
        self._link = None
        if self._door.url in self.stage.unreached:
            self.stage.unreached[self._door.url] = reason
        self._set_present(False)
        self._try_again(reason)

    def _try_again(self, reason: str) -> None:
        """After a random, growing wait: clients that all came back at once would be a flood."""
        if self.stage.closed:
            return
        self.stage.tally.errors[reason] += 1
        if isinstance(self._pending, asyncio.TimerHandle):
            self._pending.cancel()
        again = self.connect if self._link is None else self._greet
        self._pending = self.stage.loop.call_later(next(self._waits), again)

    def _set_present(self, present: bool) -> None:
        self.stage.present += present - self.present
        self.present = present

    def on_bytes(self, count: int) -> None:
        self.stage.tally.bytes_received += count

    def on_message(self, data: bytes) -> None:
        try:
            frame = self.stage.wire.decode(data)
        except msgspec.DecodeError:
            self._try_again("unreadable frame")
            return
        kind = frame.type
        if kind == "events" or kind == "snapshot":
            self.follow(frame)
        elif kind == "ok":
            if frame.id == "hello":
                self._token = frame.token
                self.send({**self.entry(), "id": "enter"})
            elif frame.id == "enter":
                self.stage.tally.reconnections += self._been_in and not self.present
                self._been_in, self._waits = True, backoff()
                self._set_present(True)
                self.entered(frame)
        elif kind == "error" or kind == "left":
            self._try_again(frame.code[:40] or "sent away")


class Spectator(Guest):
    def __init__(self, stage: Stage, room: str) -> None:
        super().__init__(stage)
        self._room = room

    def entry(self) -> dict[str, object]:
        return {"type": "watch", "room": self._room}

    def on_message(self, data: bytes) -> None:
        if self.present:
            self.stage.tally.spectator_frames += 1
        else:
            super().on_message(data)
