"""The subscriptions' connection to one server, on redis-py's `PubSub`.

Its `ssubscribe` is not used: it would subscribe again by itself after a lost connection, and not
say that messages were lost meanwhile.

In a cluster the server may unsubscribe us unasked, with a message that looks like an answer. So
requests end with a PING, whose pong answers them all; other messages say what is subscribed.
"""

from collections import deque
from collections.abc import Callable
from typing import Any

from redis.exceptions import AskError, ResponseError

from belote_hub.server.store.redis.line import Call, Line
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import Address

_IDLE_TICKS = 4
"""An idle connection is pinged this often, which is how a dead one is noticed."""
_ONE_REFUSAL = ("TRYAGAIN", "CLUSTERDOWN", "OOM")
"""Errors that refuse one subscription and leave the others working."""
_PING = ("PING",)


class Subscriber(Line):
    def __init__(
        self,
        address: Address,
        topology: Topology,
        on_lost: Callable[[Line], object],
        on_message: Callable[[Line, bytes, bytes, Any], None],
    ) -> None:
        """`on_message` is given a message's kind, channel and body."""
        super().__init__(address, topology, on_lost)
        self._on_message = on_message
        self._pubsub = self._client.pubsub()
        self._calls_by_ping: deque[int] = deque()
        self._heard_at = 0

    async def _serve(self) -> None:
        await self._pubsub.connect()  # type: ignore[no-untyped-call]
        self._spawn(self._listen)
        while True:
            await self._until_there_is_work()
            calls = list(self._unsent)
            self._unsent.clear()
            self._sent += calls
            self._calls_by_ping.append(len(calls))
            for command in (*(call.command for call in calls if call.command != _PING), _PING):
                await self._pubsub.execute_command(*command)

    async def _listen(self) -> None:
        while not self.broken:
            try:
                reply = await self._pubsub.parse_response()
            except ResponseError as error:
                reply = error
            self._silent_ticks, self._heard_at = 0, self._ticks
            if _answers_ping(reply):
                for _ in range(self._calls_by_ping.popleft()):
                    if not self.broken:
                        self._sent.popleft().answer(None)
            elif not isinstance(reply, ResponseError):
                self._on_message(self, *reply)
            elif isinstance(reply, AskError):
                self._topology.look_soon()
            elif reply.status_code not in _ONE_REFUSAL:
                raise reply

    def _tick(self) -> None:
        if not self.busy and self._ticks - self._heard_at >= _IDLE_TICKS:
            self.send(Call(_PING, lambda _: None))
        super()._tick()


def _answers_ping(reply: Any) -> bool:
    if isinstance(reply, ResponseError):
        # After a failed save Redis refuses writes and PING, and serves everything else.
        return reply.status_code == "MISCONF"
    return bool(reply == b"PONG" or reply[0] == b"pong")
