"""Many calls at once on one redis-py connection.

redis-py connects, logs in and reads the replies. Its `Redis` client is not used, because that takes
a socket and a timeout for each concurrent call, and a pool that is spent refuses the next. Here any
number of calls share one write, and one timer watches them all. A `RedisSocket` never reconnects
and never sends anything twice.
"""

import asyncio
import os
import ssl
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import InvalidResponse, RedisError, ResponseError

from belote_hub.server.store.interface import Timeouts, Unavailable
from belote_hub.server.store.redis.url import Address, Login

Callback = Callable[[Any], None]
"""Is given the reply, or a `ResponseError`, or `Unavailable` if the socket broke first."""

# `Connection.pack_command` ends in this call too, after two Python passes that triple its cost.
pack = cast(Callable[[tuple[bytes | str | int | float, ...]], bytes], hiredis.pack_command)
PING = pack(("PING",))

# Silence is counted in ticks, not seconds, so that a stall of our own is not blamed on Redis.
TICK = 0.25
IDLE_TICKS = 4
"""An idle socket is pinged this often, which is how a dead one is noticed."""


class RedisSocket:
    def __init__(
        self,
        address: Address,
        login: Login,
        timeouts: Timeouts,
        *,
        prepare: Sequence[bytes] = (),
        on_push: Callable[["RedisSocket", Any], bool] | None = None,
        on_lost: Callable[["RedisSocket"], None] | None = None,
    ) -> None:
        """`prepare` is sent after the greeting. `on_push` may claim a reply that no call awaits."""
        self.address = address
        self.broken = False
        self.hello: dict[bytes, Any] = {}
        self._prepare = prepare
        self._on_push = on_push
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.WriteTransport | None = None
        self._ready = False
        self._unsent: list[bytes] = []
        self._waiting: deque[Callback] = deque()
        self._answered = 0
        backlog_ticks = max(IDLE_TICKS + 1, round(timeouts.redis_backlog / TICK))
        self._asked_by_tick: deque[int] = deque(maxlen=backlog_ticks)
        self._most_silent_ticks = round(timeouts.redis_silence / TICK)
        self._silent_ticks = 0
        self._timer = self._loop.call_later(TICK, self._tick)
        self._reading = self._loop.create_task(self._read(login.connection(address, self._greet)))

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def send(self, command: bytes, callback: Callback, wait_for_flush: bool = False) -> None:
        """Send at the end of this loop turn, unless the caller will `flush` by itself.

        The socket must not be broken.
        """
        self._waiting.append(callback)
        self._unsent.append(command)
        if len(self._unsent) == 1 and not wait_for_flush:
            self._loop.call_soon(self.flush)

    async def ask(self, command: bytes) -> Any:
        """The reply, which may be a `ResponseError`."""
        future = self._loop.create_future()
        self.send(command, lambda reply: None if future.done() else future.set_result(reply))
        reply = await future
        if isinstance(reply, Unavailable):
            raise reply
        return reply

    def close(self, why: str = "the connection was closed") -> None:
        if self.broken:
            return
        self.broken = True
        self._ready = False
        self._timer.cancel()
        self._reading.cancel()
        if self._transport is not None and not self._transport.is_closing():
            # `disconnect` alone would go on sending calls that we report as failed.
            self._transport.abort()
        self._unsent.clear()
        if self._on_lost is not None:
            self._on_lost(self)
        while self._waiting:
            self._waiting.popleft()(Unavailable(f"Redis at {self.address}: {why}"))

    async def _read(self, connection: AbstractConnection) -> None:
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            while not self.broken:
                try:
                    reply = await connection.read_response(disconnect_on_error=False)
                except ResponseError as error:
                    reply = error
                self._silent_ticks = 0
                if self._on_push is None or not self._on_push(self, reply):
                    self._answered += 1
                    self._waiting.popleft()(reply)
        except RedisError as error:
            self.close(describe(error, greeted=self._ready))
        finally:
            self.close()
            await connection.disconnect(nowait=True)

    async def _greet(self, connection: Any) -> None:
        # Calls go straight to the transport: `send_packed_command` would cost them a loop turn,
        # and reconnects in silence.
        self._transport = connection._writer.transport
        self._silent_ticks = 0
        await connection.on_connect()
        self._silent_ticks = 0
        # Unlike HELLO, PING fails while the server is loading.
        greeting = [pack(("HELLO", 2, "SETNAME", "belote-hub")), *self._prepare, PING]
        await connection.send_packed_command(greeting)
        hello, *_ = [await connection.read_response() for _ in greeting]
        if not (isinstance(hello, list) and b"version" in hello):
            raise InvalidResponse
        self.hello = dict(zip(hello[::2], hello[1::2], strict=False))
        # Calls wait for this, so none goes to the wrong database or lingers at a paused server.
        self._ready = True
        self._silent_ticks = 0
        self.flush()

    def flush(self) -> None:
        transport = self._transport
        if self._ready and self._unsent and transport is not None and not transport.is_closing():
            transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK, self._tick)
        asked = self._asked_by_tick
        asked.append(self._answered + len(self._waiting))
        if self._waiting or not self._ready:
            self._silent_ticks += 1
            if self._silent_ticks > self._most_silent_ticks - (not self._ready):
                self.close("it does not answer")
            elif len(asked) == asked.maxlen and asked[0] > self._answered:
                self.close("it is too slow")
        elif len(asked) > IDLE_TICKS and asked[-1 - IDLE_TICKS] == self._answered:
            self.send(PING, lambda _: None)


def describe(error: RedisError, greeted: bool = True) -> str:
    """An error as one line. Redis quotes the arguments of a command that it does not know."""
    code, text = error.status_code, str(error)
    if code == "NOAUTH":
        return "it needs a password, as in redis://:PASSWORD@HOST"
    if code == "WRONGPASS":
        return "wrong user name or password"
    if text.startswith("unknown command"):
        return "it lacks a command that we use; Redis 7.0 or later is needed"
    if code or isinstance(error, ResponseError):
        text = text if text.startswith(code or "") else f"{code} {text}"
        return " ".join(text.partition(" script: ")[0].split())[:200]
    if isinstance(error, InvalidResponse):
        return "that is not a Redis server"
    if greeted:
        return "the connection was lost"
    match cause := error.__cause__:
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({cause.verify_message})"
        case ssl.SSLError():
            return f"TLS failed ({cause.reason})"
        case ConnectionResetError() | BrokenPipeError() | None:
            return "it hung up; check TLS settings"
        case OSError(errno=int(number)):
            return os.strerror(number) if number > 0 else str(cause.strerror)
    return "that is not a host name" if isinstance(cause, ValueError) else "cannot connect"
