"""The calls to one server, sent in order as one redis-py pipeline after another.

Calls that are made while a pipeline is under way share the next. A connection for each would lose
their order, and a pool that is spent refuses the next call.
"""

from collections.abc import Iterable
from typing import Any

from belote_hub.server.store.interface import Unavailable
from belote_hub.server.store.redis.errors import describe
from belote_hub.server.store.redis.line import TICK, Call, Line
from belote_hub.server.store.redis.scripts import EVERYDAY
from belote_hub.server.store.redis.topology import Command

LONGEST = 128
"""Calls in one pipeline, all of which must be answered within the time allowed for silence."""


class Pipelines(Line):
    _PREPARATION = tuple(("SCRIPT", "LOAD", script.source) for script in EVERYDAY)

    _short_of_replicas = False

    async def _serve(self) -> None:
        unsent, sent = self._unsent, self._sent
        while True:
            await self._until_there_is_work()
            for _ in range(min(len(unsent), LONGEST)):
                sent.append(unsent.popleft())
            if self._topology.url.replicas and any(call.durable for call in sent):
                replies = await self._execute_durably(list(sent))
            else:
                replies = await self._execute(call.command for call in sent)
            for reply in replies:
                if not self.broken:
                    sent.popleft().answer(reply)

    async def _execute(self, commands: Iterable[Command], extra_time: float = 0) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        self._silent_ticks = -round(extra_time / TICK)
        return await pipeline.execute(raise_on_error=False)

    async def _execute_durably(self, calls: list[Call]) -> list[Any]:
        """One WAIT covers all that its connection has written."""
        if self._short_of_replicas and (failure := (await self._with_wait([], 0.01))[1]):
            # While the replicas are still away, refuse at once and write nothing.
            rest = iter(await self._execute(call.command for call in calls if not call.durable))
            return [failure if call.durable else next(rest) for call in calls]
        replies, failure = await self._with_wait(calls, self._topology.timeouts.redis_replicas)
        return [
            failure if failure and call.durable and not isinstance(reply, Exception) else reply
            for call, reply in zip(calls, replies, strict=True)
        ]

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
