"""One pipelined connection to one Redis server, from its greeting to its loss.

redis-py's connection spends a coroutine and a timeout on each reply, and its pool a socket on each
concurrent call. Here hiredis parses straight from the socket, any number of calls share one write,
and one timer watches them all. A link never reconnects and never sends anything twice.
"""

import asyncio
import os
import ssl
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis

from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.target import Address, Login

Callback = Callable[[Any], None]
"""Is given the reply, or a `hiredis.ReplyError`, or `Unavailable` if the link broke first."""

pack = cast(Callable[[tuple[bytes | str | int | float, ...]], bytes], hiredis.pack_command)
PING = pack(("PING",))

# Silence is counted in ticks, not seconds, so that a stall of our own is not blamed on Redis.
TICK = 0.25
SILENT_TICKS = 5
IDLE_TICKS = 4
"""An idle link is pinged this often, which is how a dead one is noticed."""
SLOW_TICKS = 40
"""A server that keeps answering is given 10 s to work through a queue."""


class Link(asyncio.Protocol):
    def __init__(
        self,
        address: Address,
        login: Login,
        *,
        prepare: Sequence[bytes] = (),
        on_push: Callable[["Link", Any], bool] | None = None,
        on_lost: Callable[["Link"], None] | None = None,
    ) -> None:
        """`prepare` is sent after the greeting. `on_push` may claim a reply that no call awaits."""
        self.address = address
        self.broken = False
        self.hello: dict[bytes, Any] = {}
        self._login = login
        self._prepare = prepare
        self._on_push = on_push
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader()
        self._transport: asyncio.Transport | None = None
        self._ready = False
        self._unsent: list[bytes] = []
        self._waiting: deque[Callback] = deque()
        self._greeting = 0
        self._answered = 0
        self._asked_by_tick: deque[int] = deque(maxlen=SLOW_TICKS)
        self._silent_ticks = 0
        self._timer = self._loop.call_later(TICK, self._tick)
        self._connecting = self._loop.create_task(self._connect())

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def send(self, command: bytes, callback: Callback, corked: bool = False) -> None:
        """Leaves at the end of this loop turn or, if `corked`, at the caller's `flush`.

        The link must not be broken.
        """
        self._waiting.append(callback)
        self._unsent.append(command)
        if len(self._unsent) == 1 and not corked:
            self._loop.call_soon(self.flush)

    async def ask(self, command: bytes) -> Any:
        """The reply, which may be a `hiredis.ReplyError`."""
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
        self._connecting.cancel()
        if self._transport is not None:
            self._transport.abort()
        self._unsent.clear()
        if self._on_lost is not None:
            self._on_lost(self)
        while self._waiting:
            self._waiting.popleft()(Unavailable(f"Redis at {self.address}: {why}"))

    async def _connect(self) -> None:
        try:
            await self._loop.create_connection(lambda: self, *self.address, ssl=self._login.tls)
        except ssl.SSLCertVerificationError as error:
            self.close(f"its certificate is not trusted ({error.verify_message})")
        except ssl.SSLError as error:
            self.close(f"TLS failed ({error.reason})")
        except OSError as error:
            known = error.errno is not None and error.errno > 0
            why = os.strerror(error.errno or 0) if known else error.strerror
            self.close(why or "cannot connect")
        except ValueError:
            self.close("that is not a host name")

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self.broken:
            self._transport.abort()
            return
        self._silent_ticks = 0
        login = self._login
        named = login.username or login.password
        auth = ("AUTH", login.username or "default", login.password) if named else ()
        greeting = [pack(("HELLO", 2, *auth, "SETNAME", "belote-hub")), *self._prepare]
        if login.db:
            greeting.append(pack(("SELECT", login.db)))
        greeting.append(PING)  # Unlike HELLO, it fails while the server is loading.
        self._greeting = len(greeting)
        self._transport.write(b"".join(greeting))

    def connection_lost(self, exc: Exception | None) -> None:
        self.close("the connection was lost" if self._ready else "it hung up; check TLS settings")

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        reader = self._reader
        reader.feed(data)
        try:
            while not self.broken and (reply := reader.gets()) is not False:
                if not self._ready:
                    self._greeted(reply)
                elif self._on_push is None or not self._on_push(self, reply):
                    self._answered += 1
                    self._waiting.popleft()(reply)
        except hiredis.ProtocolError:
            self.close("that is not a Redis server")

    def _greeted(self, reply: Any) -> None:
        if isinstance(reply, hiredis.ReplyError):
            self.close(describe(reply))
        elif not self.hello and not (isinstance(reply, list) and b"version" in reply):
            self.close("that is not a Redis server")
        else:
            self.hello = self.hello or dict(zip(reply[::2], reply[1::2], strict=False))
            self._greeting -= 1
            # Calls wait for this, so none goes to the wrong database or lingers at a paused server.
            self._ready = self._greeting == 0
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
            if self._silent_ticks > SILENT_TICKS - (not self._ready):
                self.close("it does not answer")
            elif len(asked) == SLOW_TICKS and asked[0] > self._answered:
                self.close("it is too slow")
        elif len(asked) > IDLE_TICKS and asked[-1 - IDLE_TICKS] == self._answered:
            self.send(PING, _ignore)


def _ignore(reply: Any) -> None:
    pass


def describe(error: Exception) -> str:
    """A server's error as one line. Redis quotes the arguments of a command it does not know."""
    text = str(error)
    if text.startswith("NOAUTH"):
        return "it needs a password, as in redis://:PASSWORD@HOST"
    if text.startswith("WRONGPASS"):
        return "wrong user name or password"
    if text.startswith("ERR unknown command"):
        return "it lacks a command that we use; Redis 7.0 or later is needed"
    return " ".join(text.partition(" script: ")[0].split())[:200]
