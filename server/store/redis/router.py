"""Sends a command to the server that holds its key, and turns refusals into our errors.

A command goes out again only when Redis has said that it did not run it: NOSCRIPT, MOVED, ASK or
TRYAGAIN. One whose answer is lost fails as `Unavailable`.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import (
    AskError,
    MovedError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisError,
    ResponseError,
    TryAgainError,
)

from belote_hub.server.store.interface import Corrupt, Timeouts, Unavailable
from belote_hub.server.store.redis.scripts import EVERYDAY, Script
from belote_hub.server.store.redis.sockets import PING, Callback, RedisSocket, describe, pack
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import Address, Login

Arg = bytes | str | int | float
Command = tuple[Arg, ...]

RETRY_AFTER = 0.05
REDIAL_AFTER = 1.0

_ASKING = pack(("ASKING",))
_LOAD_SCRIPTS = tuple(pack(("SCRIPT", "LOAD", script.source)) for script in EVERYDAY)
_DAMAGE = ("WRONGTYPE", "CORRUPT", "The ID specified in XADD", "The stream has exhausted")


def most_tries(timeouts: Timeouts) -> int:
    return round(timeouts.redis_retries / RETRY_AFTER)


class Router:
    def __init__(self, topology: Topology, login: Login, on_redial: Callable[[], None]) -> None:
        self.topology = topology
        self.closed = False
        self.loop = asyncio.get_running_loop()
        self._login = login
        self._sockets: dict[Address, RedisSocket] = {}
        self._on_redial = on_redial
        self._redialling = False
        topology.listeners.append(self._leave_former_primaries)

    def call(self, key: bytes, *command: Arg, script: Script | None = None) -> asyncio.Future[Any]:
        """`key` chooses the server."""
        future = self.loop.create_future()

        def answer(reply: Any) -> None:
            if future.done():
                return
            if isinstance(reply, Exception):
                future.set_exception(self.explain(reply, key))
            else:
                future.set_result(reply)

        _Call(self, key, command, answer, script).send()
        return future

    def run(self, script: Script, keys: Sequence[bytes], *args: Arg) -> asyncio.Future[Any]:
        return self.call(keys[0], "EVALSHA", script.sha, len(keys), *keys, *args, script=script)

    def queue(self, key: bytes, command: Command, callback: Callback, script: Script) -> None:
        """Like `call`, with no future. Nothing leaves until `flush`."""
        _Call(self, key, command, callback, script).send(wait_for_flush=True)

    def flush(self) -> None:
        for socket in self._sockets.values():
            socket.flush()

    def socket(self, address: Address) -> RedisSocket:
        if self.closed:
            raise Unavailable("The store is closed")
        socket = self._sockets.get(address)
        if socket is None:
            socket = RedisSocket(
                address,
                self._login,
                self.topology.timeouts,
                prepare=_LOAD_SCRIPTS,
                on_lost=self._forget,
            )
            self._sockets[address] = socket
        return socket

    def explain(self, error: Exception, key: bytes) -> Exception:
        if not isinstance(error, RedisError):
            return Unavailable(*error.args)
        if str(error).startswith(_DAMAGE):
            return Corrupt(f"{key.decode(errors='replace')!r} is damaged")
        if isinstance(error, ReadOnlyError) and not self._redialling:
            self._redialling = True
            self.loop.call_later(REDIAL_AFTER, self._redial)
        if not isinstance(error, OutOfMemoryError):
            self.topology.look_soon()
        return Unavailable(f"Redis: {describe(error)}")

    async def close(self) -> None:
        """Calls that are on their way get their answers first."""
        self.closed = True
        try:
            for socket in list(self._sockets.values()):
                if socket.busy:
                    with suppress(Unavailable):
                        await socket.ask(PING)
        finally:
            for socket in list(self._sockets.values()):
                socket.close()
            self.topology.close()

    def _redial(self) -> None:
        # A hosted Redis fails over by moving its host name, and leaves us connected to a replica.
        self._redialling = False
        for socket in [socket for socket in self._sockets.values() if not socket.busy]:
            socket.close()
        self._on_redial()

    def _forget(self, socket: RedisSocket) -> None:
        del self._sockets[socket.address]
        self.topology.look_soon()

    def _leave_former_primaries(self) -> None:
        primaries = self.topology.primaries
        for socket in list(self._sockets.values()):
            # In a cluster a former primary redirects, and a future one may be answering ASKs.
            if socket.address not in primaries and not (self.topology.clustered and socket.busy):
                socket.close("it is no longer the primary")


class _Call:
    __slots__ = ("address", "asking", "callback", "command", "key", "router", "script", "tries")

    def __init__(
        self,
        router: Router,
        key: bytes,
        command: Command,
        callback: Callback,
        script: Script | None,
    ) -> None:
        self.router = router
        self.key = key
        self.command = command
        self.callback = callback
        self.script = script
        self.asking = False
        self.tries = 0

    def send(self, wait_for_flush: bool = False) -> None:
        if not self.asking:
            self.address = self.router.topology.owner(self.key)
        try:
            socket = self.router.socket(self.address)
        except Unavailable as error:
            self.callback(error)
            return
        packed = pack(self.command)
        if self.asking:
            socket.send(_ASKING, lambda _: None)
        socket.send(packed, self._on_reply, wait_for_flush)

    def _on_reply(self, reply: Any) -> None:
        if not isinstance(reply, ResponseError) or not self._send_again(reply):
            self.callback(reply)

    def _send_again(self, error: ResponseError) -> bool:
        self.tries += 1
        if self.tries >= most_tries(self.router.topology.timeouts):
            return False
        if isinstance(error, NoScriptError) and self.script is not None:
            self.command = ("EVAL", self.script.source, *self.command[2:])
        elif isinstance(error, AskError):
            self.address = self.router.topology.redirect(error, self.address)
            self.asking = not isinstance(error, MovedError)
        elif isinstance(error, TryAgainError):
            self.asking = False
        else:
            return False
        # Two nodes can point at each other for a moment, while they agree on a slot's owner.
        if isinstance(error, TryAgainError) or self.tries > 3:
            self.router.loop.call_later(RETRY_AFTER, self.send)
        else:
            self.send()
        return True
