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

from belote_hub.server.store.interface import Corrupt, Unavailable
from belote_hub.server.store.redis.link import PING, Callback, Link, describe, pack
from belote_hub.server.store.redis.scripts import EVERYDAY, Script
from belote_hub.server.store.redis.target import Address, Login
from belote_hub.server.store.redis.topology import Topology

Arg = bytes | str | int | float
Command = tuple[Arg, ...]

RETRY_AFTER = 0.05
MOST_TRIES = 25
"""With `RETRY_AFTER`, a call waits 1.2 s for a slot that is half migrated."""
REDIAL_AFTER = 1.0

_ASKING = pack(("ASKING",))
_LOAD_SCRIPTS = tuple(pack(("SCRIPT", "LOAD", script.source)) for script in EVERYDAY)
_DAMAGE = ("WRONGTYPE", "CORRUPT", "The ID specified in XADD", "The stream has exhausted")


class Client:
    def __init__(self, topology: Topology, login: Login, on_redial: Callable[[], None]) -> None:
        self.topology = topology
        self.closed = False
        self.loop = asyncio.get_running_loop()
        self._login = login
        self._links: dict[Address, Link] = {}
        self._on_redial = on_redial
        self._redialling = False
        topology.listeners.append(self._leave_former_primaries)

    def call(self, key: bytes, *command: Arg, script: Script | None = None) -> asyncio.Future[Any]:
        """`key` chooses the server."""
        future = self.loop.create_future()

        def settle(reply: Any) -> None:
            if future.done():
                return
            if isinstance(reply, Exception):
                future.set_exception(self.explain(reply, key))
            else:
                future.set_result(reply)

        _Call(self, key, command, settle, script).send()
        return future

    def run(self, script: Script, keys: Sequence[bytes], *args: Arg) -> asyncio.Future[Any]:
        return self.call(keys[0], "EVALSHA", script.sha, len(keys), *keys, *args, script=script)

    def queue(self, key: bytes, command: Command, callback: Callback, script: Script) -> None:
        """Like `call`, with no future. Nothing leaves until `flush`."""
        _Call(self, key, command, callback, script).send(corked=True)

    def flush(self) -> None:
        for link in self._links.values():
            link.flush()

    def link(self, address: Address) -> Link:
        if self.closed:
            raise Unavailable("The store is closed")
        link = self._links.get(address)
        if link is None:
            link = Link(address, self._login, prepare=_LOAD_SCRIPTS, on_lost=self._forget)
            self._links[address] = link
        return link

    def explain(self, error: Exception, key: bytes) -> Exception:
        if not isinstance(error, RedisError):
            return Unavailable(*error.args)
        if str(error).startswith(_DAMAGE):
            return Corrupt(f"{key.decode(errors='replace')!r} is damaged")
        if isinstance(error, ReadOnlyError) and not self._redialling:
            self._redialling = True
            self.loop.call_later(REDIAL_AFTER, self._redial)
        if not isinstance(error, OutOfMemoryError):
            self.topology.doubt()
        return Unavailable(f"Redis: {describe(error)}")

    async def close(self) -> None:
        """Calls that are on their way get their answers first."""
        self.closed = True
        try:
            for link in list(self._links.values()):
                if link.busy:
                    with suppress(Unavailable):
                        await link.ask(PING)
        finally:
            for link in list(self._links.values()):
                link.close()
            self.topology.close()

    def _redial(self) -> None:
        # A hosted Redis fails over by moving its host name, and leaves us connected to a replica.
        self._redialling = False
        for link in [link for link in self._links.values() if not link.busy]:
            link.close()
        self._on_redial()

    def _forget(self, link: Link) -> None:
        del self._links[link.address]
        self.topology.doubt()

    def _leave_former_primaries(self) -> None:
        primaries = self.topology.primaries
        for link in list(self._links.values()):
            # In a cluster a former primary redirects, and a future one may be answering ASKs.
            if link.address not in primaries and not (self.topology.clustered and link.busy):
                link.close("it is no longer the primary")


class _Call:
    __slots__ = ("address", "asking", "callback", "client", "command", "key", "script", "tries")

    def __init__(
        self,
        client: Client,
        key: bytes,
        command: Command,
        callback: Callback,
        script: Script | None,
    ) -> None:
        self.client = client
        self.key = key
        self.command = command
        self.callback = callback
        self.script = script
        self.asking = False
        self.tries = 0

    def send(self, corked: bool = False) -> None:
        if not self.asking:
            self.address = self.client.topology.owner(self.key)
        try:
            link = self.client.link(self.address)
        except Unavailable as error:
            self.callback(error)
            return
        packed = pack(self.command)
        if self.asking:
            link.send(_ASKING, lambda _: None)
        link.send(packed, self._on_reply, corked)

    def _on_reply(self, reply: Any) -> None:
        if not isinstance(reply, ResponseError) or not self._send_again(reply):
            self.callback(reply)

    def _send_again(self, error: ResponseError) -> bool:
        self.tries += 1
        if self.tries >= MOST_TRIES:
            return False
        if isinstance(error, NoScriptError) and self.script is not None:
            self.command = ("EVAL", self.script.source, *self.command[2:])
        elif isinstance(error, AskError):
            self.address = self.client.topology.redirect(error, self.address)
            self.asking = not isinstance(error, MovedError)
        elif isinstance(error, TryAgainError):
            self.asking = False
        else:
            return False
        # Two nodes can point at each other for a moment, while they agree on a slot's owner.
        if isinstance(error, TryAgainError) or self.tries > 3:
            self.client.loop.call_later(RETRY_AFTER, self.send)
        else:
            self.send()
        return True
