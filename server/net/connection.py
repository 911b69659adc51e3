"""One TCP connection: the `websockets` sans-I/O protocol, driven straight from the event loop.

There is no task and no timer for an idle connection, and both its input and its output are bounded.
"""

import asyncio
import logging
from typing import NamedTuple, cast

from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from belote_hub.server.hub.hub import Hub
from belote_hub.server.hub.link import Wire
from belote_hub.server.hub.session import Session
from belote_hub.server.net.addresses import Address, household, parse_address
from belote_hub.server.net.gate import Gate, select_subprotocol
from belote_hub.server.net.outbox import Outbox
from belote_hub.server.protocol.codecs import MAX_FRAME
from belote_hub.server.protocol.errors import Close

MAX_OUTPUT = 1 << 20
"""Bytes queued for a client that does not read, before it is cut. It resumes by snapshot."""
_MAX_HANDSHAKE = 32 * 1024
_MAX_INBOX = 8
_SLICE = 256
"""Bytes parsed at a time. One read can hold thousands of tiny frames, and would stall the loop."""
_FLOOD_PAUSE = 0.02
_LINGER = 2.0
"""Seconds for the client to read our last words and close its side."""


class Port(NamedTuple):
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
        "_fragments",
        "_handshake",
        "_output",
        "_peer",
        "_port",
        "_protocol",
        "_queued",
        "_quiet",
        "_session",
        "_socket_of",
        "_transport",
        "address",
        "local",
        "wire",
    )
    wire: Wire
    address: str
    local: bool

    def __init__(self, port: Port) -> None:
        self._port = port
        self._protocol = ServerProtocol(
            select_subprotocol=select_subprotocol, max_size=MAX_FRAME, logger=port.logger
        )
        self._session: Session | None = None
        self._peer: Address | None = None
        self._socket_of: str | None = None
        self._output: list[bytes] = []
        self._queued: bool | None = None
        """How urgently the outbox was asked to flush, if it was."""
        self._backlog: bytearray | None = None
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._handshake = 0
        self._age = self._quiet = 0.0
        self._closing: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._port.connections.add(self)
        self._peer = parse_address((transport.get_extra_info("peername") or [""])[0])
        if not self._port.gate.proxies.trusts(self._peer):
            address = household(self._peer)
            if self._port.hub.services.limits.sockets.acquire(address):
                self._socket_of = address
            else:
                self.abort("address")

    def connection_lost(self, error: Exception | None) -> None:
        self._end_session()
        self._port.connections.discard(self)
        if self._socket_of is not None:
            self._port.hub.services.limits.sockets.release(self._socket_of)
        self._backlog = None
        self._output.clear()
        # The parser and the protocol refer to each other, and would wait for the collector.
        self._protocol.parser.close()

    def _end_session(self) -> None:
        if self._closing is None:
            self._closing = self._age
        if (session := self._session) is not None:
            self._session = None
            self._port.hub.services.limits.connections.release(self.address)
            self._port.hub.disconnect(session)

    # Input.

    def data_received(self, data: bytes) -> None:
        self._quiet = 0.0
        session = self._session
        if self._backlog is not None:
            self._backlog += data
        elif session is None:
            self._feed_without_session(data)
        elif len(data) <= _SLICE and session.allowance.tokens >= 1 and not session.inbox:
            self._feed(data)
        else:
            self._hold_back(data)

    def _feed_without_session(self, data: bytes) -> None:
        if self._closing is not None:
            return
        # Only the request: frames that were sent hard on its heels go the ordinary way.
        request, end, rest = data.partition(b"\r\n\r\n")
        self._handshake += len(request)
        if self._handshake > _MAX_HANDSHAKE:
            self.abort("handshake")
            return
        self._feed(request + end)
        if rest:
            self.data_received(rest)

    def _hold_back(self, data: bytes) -> None:
        self._backlog = bytearray(data)
        self._transport.pause_reading()
        self._pump_soon()

    def _pump_soon(self) -> None:
        session, loop = self._session, asyncio.get_running_loop()
        if session and (len(session.inbox) > _MAX_INBOX or session.allowance.is_empty()):
            loop.call_later(_FLOOD_PAUSE, self._pump)
        else:
            loop.call_soon(self._pump)

    def _pump(self) -> None:
        backlog, session = self._backlog, self._session
        if backlog is None or self._transport.is_closing():
            return
        self._quiet = 0.0
        if session is None:
            backlog.clear()
        elif len(session.inbox) <= _MAX_INBOX:
            self._feed(bytes(backlog[:_SLICE]))
            del backlog[:_SLICE]
        if backlog:
            self._pump_soon()
        elif not self._transport.is_closing():
            self._backlog = None
            self._transport.resume_reading()

    def _feed(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_request(event)
        if protocol.writes:
            self._send_protocol_output()

    def _on_request(self, request: Request) -> None:
        response, admission = self._port.gate.answer(self._protocol, request, self._peer)
        if not self._protocol.eof_sent:
            self._protocol.send_response(response)
        if admission is not None:
            self.wire, self.address, self.local = admission
            self._session, self._age = self._port.hub.connect(self), 0.0
            # The parser would hold on to the request for as long as the connection lasts.
            request.headers.clear()

    def _on_frame(self, frame: Frame) -> None:
        session, opcode, data = self._session, frame.opcode, frame.data
        if session is None:
            return
        if opcode is Opcode.CONT and self._fragments is not None:
            opcode, data = self._fragments
            data += frame.data
        if not frame.fin or opcode not in (Opcode.TEXT, Opcode.BINARY):
            session.allowance.take()
            if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
                self._fragments = opcode, bytearray(data)
            return
        self._fragments, message = None, bytes(data)
        if opcode is Opcode.TEXT and not message.isascii():
            try:
                message.decode()
            except UnicodeDecodeError:
                self.close(Close.NOT_UTF8, "A text frame must be UTF-8")
                return
        session.receive(message, opcode is Opcode.BINARY)

    # Output.

    def write(self, data: bytes, urgent: bool = True) -> None:
        if self._closing is None:
            self._output.append(data)
            if self._queued is None or (urgent and not self._queued):
                self._queued = urgent
                self._port.outbox.add(self, urgent)

    def flush(self) -> None:
        output, transport, self._queued = self._output, self._transport, None
        if output and not transport.is_closing():
            transport.write(output[0] if len(output) == 1 else b"".join(output))
            # uvloop sends at the end of this turn, so what it holds now includes this write.
            if transport.get_write_buffer_size() > MAX_OUTPUT and self._session:
                self.abort("not reading")
        output.clear()

    def _send_protocol_output(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self.write(data)
                continue
            self.flush()
            self._end_session()
            if not self._transport.is_closing():
                self._transport.write_eof()

    def close(self, code: int, reason: str) -> None:
        if self._closing is None and self._protocol.state is State.OPEN:
            self._protocol.fail(code, reason)
        self._send_protocol_output()

    def abort(self, reason: str) -> None:
        self._port.hub.services.metrics.dropped.labels(reason).inc()
        self.drop()

    def drop(self) -> None:
        self._end_session()
        self._transport.abort()

    def tick(self, seconds: float) -> None:
        """Counts ticks instead of reading a clock, so that a hub that was stopped blames nobody."""
        timings, session, was_quiet = self._port.hub.services.timings, self._session, self._quiet
        self._age += seconds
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
        elif not session.player and self._age > timings.hello_wait:
            if session.worker or self._port.hub.services.pulse.down:
                self._age = 0.0
            else:
                self.close(Close.NO_HELLO, "No hello in time")
        elif was_quiet < timings.ping_after <= self._quiet:
            self._protocol.send_ping(b"")
            self._send_protocol_output()
