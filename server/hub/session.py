"""One client: its requests, taken one at a time, and exactly one reply to each."""

import logging
from collections.abc import Awaitable, Iterable
from time import perf_counter
from typing import Protocol

from belote_hub.protocol.base import Answer, Request
from belote_hub.protocol.codecs import BadFrame
from belote_hub.protocol.errors import Close, Code, Refusal
from belote_hub.protocol.frames import (
    FailedFrame,
    FollowedFrame,
    NoticeFrame,
    ProfileFrame,
    ResultFrame,
)
from belote_hub.protocol.operating import AdminEnter, OperatorRequest
from belote_hub.protocol.replies import ErrorReply, Ok
from belote_hub.protocol.requests import Hello, Move, Ping, Ready
from belote_hub.server.formats import NewerFormat, Unreadable
from belote_hub.server.hub.doubt import Doubt
from belote_hub.server.hub.limits import request_bucket
from belote_hub.server.hub.link import Link
from belote_hub.server.hub.metrics import Metrics
from belote_hub.server.hub.workers import Workers
from belote_hub.server.store.interface import Corrupt, Unavailable

log = logging.getLogger(__name__)

_WITHOUT_HELLO = (Hello, Ping, AdminEnter, OperatorRequest)


class Dispatcher(Protocol):
    """What a session needs of the hub."""

    metrics: Metrics
    workers: Workers

    def dispatch(self, session: "Session", request: Request) -> Awaitable[Ok | None]: ...

    def room_code(self, session: "Session") -> str | None: ...


class Session:
    __slots__ = (
        "_held",
        "_hub",
        "_operating",
        "_results",
        "_too_old",
        "_updates",
        "allowance",
        "busy",
        "closed",
        "device",
        "doubt",
        "inbox",
        "known_rooms",
        "link",
        "name",
        "nonces",
        "packer",
        "player",
        "rules",
        "token",
        "unheard",
    )

    def __init__(self, link: Link, hub: Dispatcher) -> None:
        self.link, self.packer, self._hub = link, link.packer, hub
        self.player = self.name = self.token = self.device = ""
        self.nonces = self._updates = self.closed = self._too_old = False
        self._operating = False
        self.rules = 1
        """The latest version of the rules that the client has said that it knows."""
        self.known_rooms: tuple[str, ...] = ()
        """Where the player held a seat at `hello`."""
        self.unheard: tuple[str, ...] = ()
        """Whom the player has muted or blocked."""
        self.doubt: Doubt | None = None
        """Set when a failover takes back cards that this connection may have been shown."""
        self.allowance = request_bucket()
        self.inbox: tuple[tuple[bytes, bool], ...] = ()
        self.busy = False
        # While a request is being served, other output waits here, so that its reply goes first.
        self._held: list[bytes] | None = None
        self._results: tuple[bytes, ...] = ()

    def sign_in(self, player: str, name: str, token: str, rooms: Iterable[str] = ()) -> None:
        self.player, self.name, self.token, self.known_rooms = player, name, token, tuple(rooms)

    def sign_out(self) -> None:
        self.sign_in("", "", "")

    def tell_profile(self, frame: ProfileFrame) -> None:
        self.name = frame.name
        if self._updates:
            self.tell(frame)

    @property
    def is_known(self) -> bool:
        """It has said hello, or shown an operator's credential."""
        return bool(self.player) or self._operating

    def note_operator(self) -> None:
        self._operating = True

    def tell_notice(self, frame: NoticeFrame) -> None:
        if self._updates:
            self.tell(frame)

    def tell(self, frame: FollowedFrame) -> None:
        self.tell_packed(self.packer.pack(frame))

    def describe(self, device: str, *, nonces: bool, updates: bool, rules: int) -> None:
        self.device, self.nonces, self._updates = device or self.device, nonces, updates
        self.rules = max(self.rules, rules)

    def close(self) -> None:
        """Serve no more requests. One that has begun is finished."""
        self.closed = True

    def receive(self, data: bytes, binary: bool) -> None:
        self.inbox += ((data, binary),)
        if not self.busy:
            self.busy = True
            self._hub.workers.run(self._work)

    def show(self, data: bytes, urgent: bool = True) -> None:
        """Send a room's packed frame."""
        if self._held is None:
            self.link.write(data, urgent)
        else:
            self._held.append(data)

    def forget_held(self) -> None:
        """Drop the room's frames that wait for this request's reply: they are out of date."""
        if self._held:
            self._held.clear()

    def note_refusal(self) -> None:
        """The request being served is refused, because it may have been for lost cards."""
        if self.doubt is not None:
            self.doubt.note_refusal()
            # The probe goes before the reply, so its answer comes before the client's next try.
            self.link.probe()

    def on_probe_answered(self) -> None:
        """What comes now was sent after the refusal. A request that still waits here was not."""
        if self.doubt is not None and self.doubt.has_refused and not self.busy:
            self.doubt = None

    def send_result(self, request: Request, frame: ResultFrame) -> None:
        """Send the result of a slow request."""
        self.tell_packed(self.packer.pack(frame.with_id(request.id)))

    def tell_packed(self, data: bytes) -> None:
        """Send what is no part of a room's state, after the reply to a request being served."""
        if self._held is None:
            self.link.write(data)
        else:
            self._results += (data,)

    def send_failure(self, request: Request, error: Exception) -> None:
        self.send_result(request, FailedFrame.of(request, self._refusal_for(error)))
        if isinstance(error, NewerFormat):
            self.send_to_newer_hub()

    def send_to_newer_hub(self) -> None:
        """Close the connection, once any request that is being served has its reply."""
        self._too_old = True
        if self._held is None:
            self.link.close(Close.ELSEWHERE, "This hub is too old for what is stored")

    async def _work(self) -> None:
        try:
            while self.inbox and not self.closed:
                began, request, self._held = perf_counter(), None, []
                message, self.inbox = self.inbox[0], self.inbox[1:]
                try:
                    request = self._read(*message)
                    self._check_allowed(request)
                    reply = await self._hub.dispatch(self, request) or Ok()
                except Exception as error:
                    self._send_reply(self._error_reply(request, error))
                    continue
                if type(request) is Move:
                    # A move earns one request, so that a fast game has enough for its `ready`s.
                    self.allowance.give()
                    self._hub.metrics.move_latency.observe(perf_counter() - began)
                self._send_reply(reply.with_id(request.id))
        finally:
            self.busy = False

    def _error_reply(self, request: Request | None, error: Exception) -> ErrorReply:
        if request is None or type(request) is Move:
            self.allowance.take()
        reply = ErrorReply.of(self._refusal_for(error))
        self._hub.metrics.errors.labels(reply.code.value).inc()
        self._too_old |= isinstance(error, NewerFormat)
        if isinstance(error, BadFrame):
            return reply.with_id(error.id)
        return reply.with_id(None if request is None else request.id)

    def _send_reply(self, reply: Answer) -> None:
        """Send a reply and what waited for it, in one write, since each is a system call."""
        held, results, self._held, self._results = self._held or (), self._results, None, ()
        self.link.write(b"".join((self.packer.pack(reply), *results, *held)))
        if self._too_old:
            self.send_to_newer_hub()

    def _read(self, data: bytes, binary: bool) -> Request:
        codec = self.packer.codec
        if binary != codec.binary:
            wanted = "binary" if codec.binary else "text"
            raise BadFrame(f"With {codec.subprotocol}, send {wanted} frames")
        return codec.decode_request(data)

    def _check_allowed(self, request: Request) -> None:
        kind = type(request)
        if kind is not Move and not self.allowance.take() and kind is not Ready:
            raise Refusal(Code.RATE_LIMITED, "Too many requests: slow down")
        if not self.player and not isinstance(request, _WITHOUT_HELLO):
            raise Refusal(Code.HELLO_FIRST, "Say hello first")

    def _refusal_for(self, error: Exception) -> Refusal:
        """What the client is told of anything that went wrong."""
        if isinstance(error, Refusal):
            return error
        if isinstance(error, Unavailable):
            message = "The hub cannot reach its store: try again in a moment"
            return Refusal(Code.UNAVAILABLE, message)
        if isinstance(error, NewerFormat):
            return Refusal(Code.UNAVAILABLE, "A newer hub wrote this, and this one cannot read it")
        if isinstance(error, Unreadable | Corrupt):
            return Refusal(Code.ROOM_DAMAGED, "What is stored for this is damaged")
        log.error("A request failed", exc_info=error, extra={"room": self._hub.room_code(self)})
        return Refusal(Code.INTERNAL, "Something went wrong in the hub")
