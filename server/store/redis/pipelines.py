"""The calls to one server, sent in order on one redis-py connection, a pipeline after another.

Calls that are made while a pipeline is under way share the next. A connection for each would lose
their order, and a pool that is spent refuses the next call.

redis-py's own `Pipeline` is not used. Through it, the trip for a round's appends took a sixth of
the hub's CPU at a steady pace. The other calls must keep their place among the appends.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

import hiredis
from redis.asyncio import Connection
from redis.exceptions import ResponseError

from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.errors import describe
from belote_hub.server.store.redis.line import TICK, Call, Line
from belote_hub.server.store.redis.scripts import EVERYDAY
from belote_hub.server.store.redis.topology import Command

_MOST_CALLS = 128
_MOST_BYTES = 1 << 17
"""In one pipeline. No reply is read while it is being sent, and that time counts as silence."""
_BRIEFLY = 0.01
_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class Pipelines(Line):
    _PREPARATION = tuple(("SCRIPT", "LOAD", script.source) for script in EVERYDAY)

    _short_of_replicas = False

    async def _serve(self) -> None:
        sent = self._sent
        while True:
            await self._until_there_is_work()
            self._take_calls()
            if self._topology.url.replicas:
                replies = await self._execute_durably(list(sent))
            else:
                replies = await self._execute([call.command for call in sent])
            for reply in replies:
                if not self.broken:
                    sent.popleft().answer(reply)

    def _take_calls(self) -> None:
        unsent, sent, size = self._unsent, self._sent, 0
        sent.append(unsent.popleft())
        while unsent and len(sent) < _MOST_CALLS and size < _MOST_BYTES:
            size += sum([len(arg) for arg in sent[-1].command if type(arg) is bytes])
            sent.append(unsent.popleft())

    async def _execute(self, commands: Sequence[Command], extra_time: float = 0) -> list[Any]:
        """A server whose replies keep coming is not silent, however long they all take."""
        self._silent_ticks = no_silence = -round(extra_time / TICK)
        connection = await self._connected()
        await connection.send_packed_command(b"".join(map(_pack, commands)), check_health=False)
        replies = []
        for command in commands:
            self._silent_ticks = no_silence
            try:
                replies.append(await self._client.parse_response(connection, str(command[0])))
            except ResponseError as error:
                replies.append(error)
        return replies

    async def _connected(self) -> Connection:
        """Redis may have hung up on an idle connection. Nothing was lost, so it is made again."""
        pool = self._client.connection_pool
        if self._connection is None:
            await pool.get_connection()  # type: ignore[no-untyped-call]
        else:
            await pool.ensure_connection(self._connection)
        return cast(Connection, self._connection)

    async def _execute_durably(self, calls: list[Call]) -> list[Any]:
        """One WAIT covers all that its connection has written.

        Until the replicas have that, nothing more is written. Nor is it read, since a caller who
        found its own write there would take it for safe.
        """
        if self._short_of_replicas and (failure := (await self._with_wait([], _BRIEFLY))[1]):
            return [failure] * len(calls)
        if not any(call.durable for call in calls):
            return await self._execute([call.command for call in calls])
        replies, failure = await self._with_wait(calls, self._topology.timeouts.redis_replicas)
        return [failure] * len(calls) if failure else replies

    async def _with_wait(
        self, calls: list[Call], seconds: float
    ) -> tuple[list[Any], Unavailable | None]:
        wanted = self._topology.url.replicas
        wait = ("WAIT", wanted, round(1000 * seconds))
        *replies, count = await self._execute([*(call.command for call in calls), wait], seconds)
        refused = isinstance(count, Exception)
        self._short_of_replicas = refused or count < wanted
        if not self._short_of_replicas:
            return replies, None
        self._topology.look_soon()
        why = describe(count) if refused else f"{count} of {wanted} replicas answer"
        return replies, Unavailable(f"Redis at {self.address}: {why}")
