"""Sends a command to the server that holds its key.

A command goes out again only when Redis has said that it did not run it: NOSCRIPT, MOVED, ASK,
TRYAGAIN or CROSSSLOT. One whose answer is lost fails as `Unavailable`.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from redis.exceptions import (
    AskError,
    ClusterCrossSlotError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
    TryAgainError,
)

from belote_hub.server.store.futures import settle
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.errors import explain
from belote_hub.server.store.redis.line import Call, Line
from belote_hub.server.store.redis.pipelines import Pipelines
from belote_hub.server.store.redis.scripts import Script
from belote_hub.server.store.redis.topology import Arg, Command, Topology
from belote_hub.server.store.redis.url import Address

REDIAL_AFTER = 1.0


class Router:
    def __init__(self, topology: Topology, on_redial: Callable[[], None]) -> None:
        self.topology = topology
        self._loop = asyncio.get_running_loop()
        self._lines: dict[Address, Pipelines] = {}
        self._redirects: set[asyncio.Task[None]] = set()
        self._on_redial = on_redial
        self._closed = self._redialling = False
        topology.listeners.append(self._leave_former_primaries)

    def call(self, key: bytes, name: str, *args: Arg, durable: bool = False) -> asyncio.Future[Any]:
        """`key` chooses the server."""
        return self._future(key, (name, *map(_encoded, args)), None, durable)

    def run(self, script: Script, keys: Sequence[bytes], *args: Arg) -> asyncio.Future[Any]:
        command = script.command(keys, *map(_encoded, args))
        return self._future(keys[0], command, script, script.durable)

    def send(self, key: bytes, call: Call, script: Script | None) -> None:
        """The call is given its reply, or the error that its caller is to raise."""
        try:
            line = self.line(self.topology.owner(key))
        except Unavailable as error:
            call.answer(error)
        else:
            line.send(Call(call.command, partial(self._on_reply, key, call, script), call.durable))

    def line(self, address: Address) -> Pipelines:
        if self._closed:
            raise Unavailable("The store is closed")
        if address not in self._lines:
            self._lines[address] = Pipelines(address, self.topology, self._forget)
        return self._lines[address]

    def explain(self, error: Exception, key: bytes) -> Exception:
        """What the caller is to raise. We learn from it too."""
        if isinstance(error, ReadOnlyError) and not self._redialling:
            self._redialling = True
            self._loop.call_later(REDIAL_AFTER, self._redial)
        if isinstance(error, ClusterCrossSlotError):
            self.topology.hides_shards = True
        elif isinstance(error, ResponseError) and not isinstance(error, OutOfMemoryError):
            self.topology.look_soon()
        return explain(error, key)

    async def close(self) -> None:
        """Calls that are on their way get their answers first."""
        self._closed = True
        try:
            for line in list(self._lines.values()):
                if line.busy:
                    with suppress(Unavailable, ResponseError):
                        await line.ask("PING")
            await asyncio.gather(*self._redirects)
        finally:
            await asyncio.gather(*(line.aclose() for line in list(self._lines.values())))

    def _future(
        self, key: bytes, command: Command, script: Script | None, durable: bool
    ) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self.send(key, Call(command, partial(settle, future), durable), script)
        return future

    def _on_reply(self, key: bytes, call: Call, script: Script | None, reply: Any) -> None:
        if not isinstance(reply, Exception):
            call.answer(reply)
        elif isinstance(reply, NoScriptError) and script is not None:
            self.send(key, _with_source(call, script), None)
        elif isinstance(reply, AskError | TryAgainError) and self._may_redirect(call):
            task = self._loop.create_task(self._redirect(key, _with_source(call, script), reply))
            self._redirects.add(task)
            task.add_done_callback(self._redirects.discard)
        else:
            call.answer(self.explain(reply, key))

    def _may_redirect(self, call: Call) -> bool:
        """redis-py follows a redirect on a connection of its own, which no WAIT of ours covers."""
        return not (call.durable and self.topology.url.replicas)

    async def _redirect(self, key: bytes, call: Call, refusal: ResponseError) -> None:
        reply = await self.topology.redirect(key, call.command, refusal)
        if refusal.status_code == "MOVED":
            self.topology.look_soon()
        call.answer(self.explain(reply, key) if isinstance(reply, Exception) else reply)

    def _redial(self) -> None:
        # A hosted Redis fails over by moving its host name, and leaves us connected to a replica.
        self._redialling = False
        for line in [line for line in self._lines.values() if not line.busy]:
            line.close()
        self._on_redial()

    def _forget(self, line: Line) -> None:
        del self._lines[line.address]
        self.topology.look_soon(line.address)

    def _leave_former_primaries(self) -> None:
        primaries = self.topology.primaries
        for line in list(self._lines.values()):
            # In a cluster a former primary redirects the calls that it still has.
            if line.address not in primaries and (self.topology.url.service or not line.busy):
                line.close("it is no longer the primary")


def _encoded(arg: Arg) -> Arg:
    """What cannot be sent must fail its own call, and not a pipeline that others share."""
    if isinstance(arg, str):
        return arg.encode()
    return arg if type(arg) in (bytes, int, float) else bytes(memoryview(cast(bytes, arg)))


def _with_source(call: Call, script: Script | None) -> Call:
    if script is None:
        return call
    return Call(("EVAL", script.source, *call.command[2:]), call.answer, call.durable)
