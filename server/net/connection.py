"""One TCP connection, driven straight from the event loop.

There is no task and no timer for an idle connection, and both its input and its output are bounded.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, cast

from websockets.server import ServerProtocol

from belote_hub.protocol.errors import Close
from belote_hub.server.hub.hub import Hub
from belote_hub.server.hub.session import Session
from belote_hub.server.live.audience import Packer
from belote_hub.server.net.addresses import IpAddress, limit_key, parse_ip
from belote_hub.server.net.framing import PING, PROBE, Parser, Signal, short_message
from belote_hub.server.net.gate import Gate, select_subprotocol
from belote_hub.server.net.outbox import Outbox
from belote_hub.server.net.request_head import END, MAX_HEAD, BadHead, has_body, read_head

MAX_OUTPUT = 1 << 20
"""Bytes queued for a client that does not read, before it is cut. It resumes by snapshot."""
_MAX_INBOX = 8
_SLICE = 256
"""Bytes parsed at a time. One read can hold thousands of tiny frames, and would stall the loop."""
_FLOOD_SLICE = 64
"""Bytes parsed between pauses, for a client that is over its rate limit. A move still fits."""
_FLOOD_PAUSE = 0.02
_LINGER = 2.0
"""Seconds for the client to read our close frame and close its side."""


class ListeningPort(NamedTuple):
    """What the connections of one listening port share."""

    hub: Hub
    gate: Gate
    outbox: Outbox
    connections: set["Connection"]
    logger: logging.Logger


class Connection(asyncio.Protocol):
    __slots__ = (
        "_age",
        "_backlog",
        "_closing",
        "_counted_address",
        "_deferred",
        "_parser",
        "_port",
        "_quiet",
        "_request",
        "_session",
        "_transport",
        "address",
        "local",
        "own_address",
        "packer",
    )
    packer: Packer
    address: str
    local: bool
    own_address: bool

    def __init__(self, port: ListeningPort) -> None:
        self._port = port
        self._request = b""
        self._session: Session | None = None
        self._counted_address: str | None = None
        self._parser: Parser | None = None
        self._backlog: bytearray | None = None
        self._deferred: list[bytes] | None = None
        self._age = self._quiet = 0.0
        self._closing: float | None = None

    @property
    def _peer(self) -> IpAddress | None:
        return parse_ip((self._transport.get_extra_info("peername") or [""])[0])

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_OUTPUT)
        self._port.connections.add(self)
        if not self._port.gate.proxies.trusts(peer := self._peer):
            address = limit_key(peer)
            if self._port.hub.services.limits.sockets.acquire(address):
                self._counted_address = address
            else:
                self.abort("address")

    def eof_received(self) -> None:
        # The transport closes next, but a client that has only stopped sending can still read.
        self._port.outbox.write_pending()

    def connection_lost(self, error: Exception | None) -> None:
        self._end_session()
        self._port.connections.discard(self)
        if self._counted_address is not None:
            self._port.hub.services.limits.sockets.release(self._counted_address)
        self._backlog = None

    def _end_session(self) -> None:
        if self._closing is None:
            self._closing = self._age
        if self._parser is not None:
            self._parser.discard()
        session, self._session, self._parser, self._deferred = self._session, None, None, None
        if session is not None:
            self._port.hub.disconnect(session)

    # Input.

    def data_received(self, data: bytes) -> None:
        self._quiet = 0.0
        session = self._session
        if session is None:
            self._read_request(data)
        elif self._backlog is not None:
            self._backlog += data
        elif len(data) <= _SLICE and session.allowance.tokens >= 1 and not session.inbox:
            self._feed(session, data)
        else:
            self._start_backlog(data)

    def _read_request(self, data: bytes) -> None:
        if self._closing is not None:
            return
        head, end, rest = (self._request + data).partition(END)
        if not end and len(head) < MAX_HEAD + len(END):
            self._request = head
            return
        self._request = b""
        whole = self._answer(head)
        if rest:
            self.data_received(rest)
        elif whole and self._closing is not None:
            # No more is coming, so the socket need not linger and count against its address.
            self._transport.close()

    def _answer(self, head: bytes) -> bool:
        """Returns whether the head was the whole request."""
        port, whole = self._port, False
        protocol = ServerProtocol(select_subprotocol=select_subprotocol, logger=port.logger)
        try:
            request = read_head(head)
        except BadHead as bad:
            port.hub.services.metrics.dropped.labels("handshake").inc()
            refusal = protocol.reject(bad.status, f"{bad.text}\n")
            if head.startswith(b"HEAD "):
                refusal.body = b""
            protocol.send_response(refusal)
        else:
            whole = not has_body(request)
            response, admission = port.gate.answer(protocol, request, self._peer)
            protocol.send_response(response)
            if admission is not None:
                self.packer, self.address, self.local, self.own_address = admission
                if self.address == self._counted_address:
                    self._counted_address = self.address  # One copy is enough.
                self._session, self._age = port.hub.connect(self), 0.0
        self._send(protocol.data_to_send())
        protocol.parser.close()
        return whole

    def _start_backlog(self, data: bytes) -> None:
        self._backlog = bytearray(data)
        self._transport.pause_reading()
        self._read_backlog_soon()

    def _read_backlog_soon(self) -> None:
        session, loop = self._session, asyncio.get_running_loop()
        if session and (len(session.inbox) > _MAX_INBOX or session.allowance.is_empty()):
            loop.call_later(_FLOOD_PAUSE, self._read_backlog)
        else:
            loop.call_soon(self._read_backlog)

    def _read_backlog(self) -> None:
        backlog, session = self._backlog, self._session
        if backlog is None or self._transport.is_closing():
            return
        self._quiet = 0.0
        if session is None:
            backlog.clear()
        elif len(session.inbox) <= _MAX_INBOX:
            size = _SLICE if session.allowance.tokens >= 1 else _FLOOD_SLICE
            self._feed(session, bytes(backlog[:size]))
            del backlog[:size]
        if backlog:
            self._read_backlog_soon()
        elif not self._transport.is_closing():
            self._backlog = None
            self._transport.resume_reading()

    def _feed(self, session: Session, data: bytes) -> None:
        if self._parser is None and (message := short_message(data)):
            session.receive(*message)
            return
        parser = self._parser = self._parser or Parser(self._port.logger)
        for item in parser.feed(data):
            if isinstance(item, Signal):
                session.allowance.take()
                if item is Signal.PROBE_ANSWERED:
                    session.on_probe_answered()
            elif self._session is not None:
                self._deliver(session, *item)
        self._send(parser.protocol.data_to_send())
        if parser.between_messages:
            parser.discard()
            self._parser = None

    def _deliver(self, session: Session, data: bytes, binary: bool) -> None:
        if not binary:
            try:
                data.decode()
            except UnicodeDecodeError:
                self.close(Close.NOT_UTF8, "A text frame must be UTF-8")
                return
        session.receive(data, binary)

    # Output.

    def write(self, data: bytes, urgent: bool = True) -> None:
        if self._closing is not None:
            return
        if self._deferred is not None:
            self._deferred.append(data)
            if urgent:
                self._flush()
        elif not urgent:
            self._deferred = [data]
            self._port.outbox.flush_later(self._flush)
        else:
            self._port.outbox.write_soon(self._transport, data)

    def probe(self) -> None:
        self.write(PROBE)

    def _flush(self) -> None:
        if deferred := self._deferred:
            self._deferred = None
            self.write(b"".join(deferred))

    def pause_writing(self) -> None:
        # Cut it later: this is called inside a write, perhaps while a room loops over its viewers.
        asyncio.get_running_loop().call_soon(self._cut_off)

    def _cut_off(self) -> None:
        if self._session is not None:
            self.abort("not reading")

    def _send(self, output: Iterable[bytes]) -> None:
        """Write the `websockets` protocol's output. Empty bytes mean that it has finished."""
        for data in output:
            if data:
                self.write(data)
            elif self._closing is None:
                self._end_session()
                self._port.outbox.write_pending()
                if not self._transport.is_closing():
                    # If the client has just gone, asyncio raises here; the next read ends it.
                    with suppress(OSError):
                        self._transport.write_eof()

    def close(self, code: int, reason: str) -> None:
        if self._closing is None:
            parser = Parser(self._port.logger)
            parser.protocol.fail(code, reason)
            self._send(parser.protocol.data_to_send())
            parser.discard()

    def abort(self, reason: str) -> None:
        self._port.hub.services.metrics.dropped.labels(reason).inc()
        self.drop()

    def drop(self) -> None:
        self._end_session()
        self._transport.abort()

    def tick(self, seconds: float) -> None:
        """Ping or drop a quiet connection.

        It counts ticks and reads no clock, so time in which the hub was suspended drops nobody.
        """
        timings, session, was_quiet = (
            self._port.hub.services.timings,
            self._session,
            self._quiet,
        )
        # After `delete_profile` a client must say hello again, and gets the full time to do so.
        self._age = 0.0 if session and session.is_known else self._age + seconds
        self._quiet += seconds
        if self._closing is not None:
            # A page may take a while to reach a slow phone.
            sending = self._transport.get_write_buffer_size()
            if self._age - self._closing > (timings.silent_after if sending else _LINGER):
                self.drop()
        elif session is None:
            if self._age > timings.hello_wait:
                self.abort("handshake")
        elif self._quiet > timings.silent_after:
            self.abort("silent")
        elif not session.is_known and self._age > timings.hello_wait:
            if session.busy or self._port.hub.services.heartbeat.down:
                self._age = 0.0
            else:
                self.close(Close.NO_HELLO, "No hello in time")
        elif was_quiet < timings.ping_after <= self._quiet:
            self.write(PING)
