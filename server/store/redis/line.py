"""One connection of a redis-py client, with the calls that wait on it and a watch on its silence.

redis-py connects, logs in, writes and reads. Its `socket_timeout` is off, because after a stall of
our own it fails a call whose answer has arrived: silence is counted in ticks of the loop instead.
A line that fails is not used again, and nothing on it is sent twice.
"""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import InvalidResponse

from belote_hub.server.store.futures import settle
from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.errors import FAILURES, describe
from belote_hub.server.store.redis.topology import Command, Topology
from belote_hub.server.store.redis.url import Address

TICK = 0.25


@dataclass(slots=True)
class Call:
    command: Command
    answer: Callable[[Any], object]
    """Is given the reply, or a `ResponseError`, or `Unavailable` if the line failed first."""
    durable: bool = False
    """It waits for the replicas that the URL asks for."""
    tick: int = 0
    """When it was made, by its line's count."""


class Line(ABC):
    _PREPARATION: Sequence[Command] = ()
    """Sent on each new connection, before any call."""

    def __init__(
        self, address: Address, topology: Topology, on_lost: Callable[["Line"], object]
    ) -> None:
        self.address = address
        self.broken = False
        self._topology, self._on_lost = topology, on_lost
        self._client = topology.client(address, redis_connect_func=self._greet, socket_timeout=None)
        self._connection: AbstractConnection | None = None
        self._greeted = False
        self._unsent: deque[Call] = deque()
        self._sent: deque[Call] = deque()
        self._work = asyncio.Event()
        self._ticks = self._silent_ticks = 0
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(TICK, self._tick)
        self._tasks: list[asyncio.Task[None]] = []
        self._spawn(self._serve)

    @property
    def busy(self) -> bool:
        return bool(self._sent or self._unsent)

    def send(self, call: Call) -> None:
        """The line must not be broken."""
        call.tick = self._ticks
        self._unsent.append(call)
        self._work.set()

    async def ask(self, *command: bytes | str | int) -> Any:
        """Raises `Unavailable`, or the `ResponseError` with which Redis refused."""
        future = self._loop.create_future()
        self.send(Call(command, lambda reply: settle(future, reply)))
        return await future

    def close(self, why: str = "the connection was closed") -> None:
        if self.broken:
            return
        self.broken = True
        self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        self._on_lost(self)
        for calls in (self._sent, self._unsent):
            while calls:
                calls.popleft().answer(Unavailable(f"Redis at {self.address}: {why}"))

    async def aclose(self) -> None:
        self.close()
        await asyncio.wait(self._tasks)

    @abstractmethod
    async def _serve(self) -> None:
        """Sends the calls, for ever."""

    async def _until_there_is_work(self) -> None:
        while not self._unsent:
            self._work.clear()
            await self._work.wait()

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> None:
        self._tasks.append(self._loop.create_task(self._run(work)))

    async def _run(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
        except FAILURES as error:
            self.close(describe(error, self._greeted))
        finally:
            self.close()
            if self._connection is not None:
                await self._connection.disconnect(nowait=True)

    async def _greet(self, connection: AbstractConnection) -> None:
        """Calls wait for this round trip, so none lingers at a paused server and lands late."""
        self._connection, self._silent_ticks = connection, 0
        await connection.on_connect()
        greeting = [("HELLO", 2, "SETNAME", "belote-hub"), *self._PREPARATION]
        await connection.send_packed_command(connection.pack_commands(greeting))
        hello, *_ = [await connection.read_response() for _ in greeting]
        if not (isinstance(hello, list) and b"version" in hello):
            raise InvalidResponse
        self._greeted, self._silent_ticks = True, 0

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK, self._tick)
        self._ticks += 1
        if not self.busy:
            return
        timeouts = self._topology.timeouts
        # Until there is a connection, redis-py's longer timeout for connecting is running.
        if self._connection is not None and self._connection.is_connected:
            self._silent_ticks += 1
        if self._silent_ticks * TICK > timeouts.redis_silence:
            self.close("it does not answer")
        elif (self._ticks - (self._sent or self._unsent)[0].tick) * TICK > timeouts.redis_backlog:
            self.close("it is too slow")
