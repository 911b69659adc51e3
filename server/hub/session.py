"""One client: its requests, taken one at a time, and exactly one reply to each."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from time import perf_counter
from typing import TYPE_CHECKING

from belote_hub.protocol.base import Frame, Request
from belote_hub.protocol.codecs import BadFrame
from belote_hub.protocol.errors import Close, Code, Refusal
from belote_hub.protocol.requests import Hello, Move, Ping, Ready
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.hub.limits import request_bucket
from belote_hub.server.hub.link import Link
from belote_hub.server.hub.metrics import Metrics
from belote_hub.server.hub.presence import Claim
from belote_hub.server.store.interface import Corrupt, Unavailable

if TYPE_CHECKING:
    from belote_hub.server.hub.room import Room

log = logging.getLogger(__name__)

Dispatch = Callable[["Session", Request], Awaitable[Frame | None]]

CANNOT_SERVE = (Refusal, NewerFormat, Unreadable, Corrupt)
"""A room says no, is gone or cannot be read. Trying again will not help."""


class Role(Enum):
    SEATED = auto()
    WATCHING = auto()
    KNOCKING = auto()


def as_refusal(error: Exception, room: str | None = None) -> Refusal:
    """What a client is told of anything that went wrong."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable):
        return Refusal(Code.UNAVAILABLE, "The hub cannot reach its store: try again in a moment")
    if isinstance(error, NewerFormat):
        return Refusal(Code.UNAVAILABLE, "A newer hub wrote this room, and this one cannot read it")
    if isinstance(error, Unreadable | Corrupt):
        return Refusal(Code.ROOM_DAMAGED, "What is stored for this is damaged")
    log.error("A request failed", exc_info=error, extra={"room": room})
    return Refusal(Code.INTERNAL, "Something went wrong in the hub")


class Session:
    __slots__ = (
        "_dispatch",
        "_held",
        "_loop",
        "_metrics",
        "_results",
        "allowance",
        "claim",
        "closed",
        "inbox",
        "known_rooms",
        "link",
        "name",
        "nonces",
        "player",
        "role",
        "room",
        "seat",
        "token",
        "worker",
    )

    def __init__(self, link: Link, dispatch: Dispatch, metrics: Metrics) -> None:
        self.link = link
        self.player = self.name = self.token = ""
        self.nonces = self.closed = False
        self.known_rooms: tuple[str, ...] = ()
        self.room: Room | None = None
        self.role: Role | None = None
        self.seat: int | None = None
        self.claim: Claim | None = None
        self.allowance = request_bucket()
        self.inbox: list[tuple[bytes, bool]] = []
        self.worker: asyncio.Task[None] | None = None
        self._dispatch, self._metrics = dispatch, metrics
        self._loop = asyncio.get_running_loop()  # Asking for it each time costs a system call.
        # While a request is being served, other output waits here, so that its reply goes first.
        self._held: list[bytes] | None = None
        self._results: tuple[Frame, ...] = ()

    def receive(self, data: bytes, binary: bool) -> None:
        self.inbox.append((data, binary))
        if self.worker is None:
            self.worker = self._loop.create_task(self._work())

    def show(self, data: bytes, urgent: bool = True) -> None:
        """Send a room's packed snapshot or events."""
        if self._held is None:
            self.link.write(data, urgent)
        else:
            self._held.append(data)

    def forget_held(self) -> None:
        """What a room said during this request is out of date: a snapshot follows, or nothing."""
        if self._held:
            self._held.clear()

    def send(self, frame: Frame) -> None:
        """Send the result of a slow request."""
        if self._held is None:
            self.link.write(self.link.packer.pack(frame))
        else:
            self._results += (frame,)

    def send_result(self, request: Request, frame: Frame) -> None:
        self.send(frame if request.id is None else {**frame, "id": request.id})

    def send_failure(self, request: Request, error: Exception) -> None:
        tag = request.__struct_config__.tag
        self.send_result(request, {"type": "failed", "request": tag, **as_refusal(error).fields()})

    async def _work(self) -> None:
        try:
            while self.inbox and not self.closed:
                await self._serve(*self.inbox.pop(0))
        finally:
            self.worker = None

    async def _serve(self, data: bytes, binary: bool) -> None:
        began, link, request, request_id = perf_counter(), self.link, None, None
        self._held = []
        elsewhere = False
        try:
            request = self._read(data, binary)
            request_id = request.id
            self._admit(request)
            fields = await self._dispatch(self, request)
            reply: Frame = {"type": "ok", **fields} if fields else {"type": "ok"}
            if type(request) is Move:
                # Playing earns requests, so that no game is too fast for its own `ready`.
                self.allowance.tokens += 1
                self._metrics.move_latency.observe(perf_counter() - began)
        except Exception as error:
            if request is None or type(request) is Move:
                self.allowance.take()
            if isinstance(error, BadFrame):
                request_id = error.id
            refusal = as_refusal(error, self.room.code if self.room else None)
            self._metrics.errors.labels(refusal.code.value).inc()
            reply = {"type": "error", **refusal.fields()}
            # Its traceback holds this frame: a flood of such cycles would bring on the collector.
            del refusal
            elsewhere = isinstance(error, NewerFormat)
        if request_id is not None:
            reply["id"] = request_id
        held, self._held = self._held, None
        if self._results:
            held[:0], self._results = map(link.packer.pack, self._results), ()
        # One write for all, because each write is a system call.
        link.write(link.packer.pack(reply) + b"".join(held))
        if elsewhere:
            link.close(Close.ELSEWHERE, "This hub is too old for the room")

    def _read(self, data: bytes, binary: bool) -> Request:
        codec = self.link.packer.codec
        if binary != codec.binary:
            wanted = "binary" if codec.binary else "text"
            raise BadFrame(f"With {codec.subprotocol}, send {wanted} frames")
        return codec.decode_request(data)

    def _admit(self, request: Request) -> None:
        kind = type(request)
        if kind is not Move and not self.allowance.take() and kind is not Ready:
            raise Refusal(Code.RATE_LIMITED, "Too many requests: slow down")
        if not self.player and kind is not Hello and kind is not Ping:
            raise Refusal(Code.HELLO_FIRST, "Say hello first")
