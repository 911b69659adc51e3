"""Keeps each followed log's channel subscribed, on the primary that holds the log."""

import asyncio
import logging
import os
import struct
from collections.abc import Container
from contextlib import suppress
from functools import partial
from typing import Any

from belote_hub.server.store.interface import Entry, Follower, Unavailable
from belote_hub.server.store.redis.layout import channel_suffix
from belote_hub.server.store.redis.line import Call, Line
from belote_hub.server.store.redis.subscriber import Subscriber
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import Address

logger = logging.getLogger(__name__)

# A message is its sender's eight bytes, one of these, and the rest.
ENTRY, NOTE, NEWS = b"e", b"n", b"w"
_ENTRY_SIZES = struct.Struct(">QBB")

RETRY_AFTER = 0.05
UPDATE_AFTER = 0.1


class Subscriptions:
    def __init__(self, topology: Topology) -> None:
        self.sender = os.urandom(8)
        self.suffix = channel_suffix(topology.url.login.db)
        self._topology = topology
        self._loop = asyncio.get_running_loop()
        self._lines: dict[Address, Line] = {}
        self._held: dict[bytes, Line] = {}
        """The subscriptions that Redis has confirmed, whether or not they are still wanted."""
        self._followers: dict[bytes, Follower] = {}
        self._lost: set[bytes] = set()
        self._unwanted: set[bytes] = set()
        self._resubscribing: set[bytes] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        topology.listeners.append(self._follow_moved_keys)

    @property
    def counted(self) -> Container[bytes]:
        """The channels on which one of the listeners that Redis counts is this hub alone."""
        return () if self._topology.hides_shards else self._held

    async def follow(self, channel: bytes, follower: Follower) -> None:
        self._followers[channel] = follower
        self._unwanted.discard(channel)
        try:
            for _ in range(round(self._topology.timeouts.redis_retries / RETRY_AFTER)):
                if channel not in self._held:
                    await self._line_of(channel).ask("SSUBSCRIBE", channel)
                if channel in self._held or self._followers.get(channel) is not follower:
                    return
                await asyncio.sleep(RETRY_AFTER)
            raise Unavailable("Redis refuses the subscription: it is full, or its cluster is down")
        except BaseException:
            if self._followers.get(channel) is follower:
                self.unfollow(channel)
            raise

    def unfollow(self, channel: bytes) -> None:
        self._followers.pop(channel, None)
        self._lost.discard(channel)
        if channel in self._held:
            # Unsubscribe later. An append in flight assumes that we are subscribed, and would
            # take another hub's subscription for ours and not publish.
            self._unwanted.add(channel)
            self._update_soon()

    async def close(self) -> None:
        self._closed = True
        self._followers.clear()
        if self._timer is not None:
            self._timer.cancel()
        await asyncio.gather(*(line.aclose() for line in list(self._lines.values())))

    def hang_up(self) -> None:
        """What is followed is then subscribed again, on new connections."""
        for line in list(self._lines.values()):
            line.close()

    def _line_of(self, channel: bytes) -> Line:
        if self._closed:
            raise Unavailable("The store is closed")
        address = self._topology.owner(channel)
        if address not in self._lines:
            line = Subscriber(address, self._topology, self._on_lost, self._on_message)
            self._lines[address] = line
        return self._lines[address]

    def _has_moved(self, channel: bytes, line: Line) -> bool:
        try:
            return line.address != self._topology.owner(channel)
        except Unavailable:
            return True

    def _on_message(self, line: Line, kind: bytes, channel: bytes, body: Any) -> None:
        if kind == b"smessage":
            follower = self._followers.get(channel)
            if follower is not None and not body.startswith(self.sender):
                _deliver(follower, body)
        elif kind == b"ssubscribe":
            self._on_subscribed(channel, line)
        elif self._held.get(channel) is line:
            self._on_unsubscribed(channel)
            self._topology.look_soon()

    def _on_subscribed(self, channel: bytes, line: Line) -> None:
        self._held[channel] = line
        if channel not in self._followers:
            self.unfollow(channel)
        elif self._has_moved(channel, line):
            self._unsubscribe(channel)
        elif channel in self._lost:
            self._lost.remove(channel)
            _deliver(self._followers[channel], None)

    def _on_unsubscribed(self, channel: bytes) -> None:
        del self._held[channel]
        if channel in self._followers:
            self._lost.add(channel)
            self._update_soon()

    def _unsubscribe(self, channel: bytes) -> None:
        self._held[channel].send(Call(("SUNSUBSCRIBE", channel), lambda _: None))
        self._on_unsubscribed(channel)

    def _on_lost(self, line: Line) -> None:
        del self._lines[line.address]
        self._topology.look_soon(line.address)
        for channel in [channel for channel, holder in self._held.items() if holder is line]:
            self._on_unsubscribed(channel)

    def _follow_moved_keys(self) -> None:
        # A demoted primary keeps our subscriptions, but the new one would not count them.
        primaries = self._topology.primaries
        for line in [line for line in self._lines.values() if line.address not in primaries]:
            line.close("it is no longer the primary")
        for channel, line in list(self._held.items()):
            if self._has_moved(channel, line):
                self._unsubscribe(channel)

    def _update_soon(self) -> None:
        if self._timer is None and not self._closed:
            self._timer = self._loop.call_later(UPDATE_AFTER, self._update)

    def _update(self) -> None:
        self._timer = None
        for channel in self._unwanted & self._held.keys():
            self._unsubscribe(channel)
        self._unwanted.clear()
        for channel in self._lost - self._resubscribing:
            with suppress(Unavailable):
                call = Call(("SSUBSCRIBE", channel), partial(self._on_resubscribed, channel))
                self._line_of(channel).send(call)
                self._resubscribing.add(channel)
        if self._lost:
            self._update_soon()

    def _on_resubscribed(self, channel: bytes, _: object) -> None:
        self._resubscribing.discard(channel)


def _deliver(follower: Follower, message: bytes | None) -> None:
    """None stands for a gap. Errors are only logged, since other logs share the socket."""
    try:
        if message is None:
            follower.on_gap()
        elif (kind := message[8:9]) == ENTRY:
            seq, id_size, after_size = _ENTRY_SIZES.unpack_from(message, 9)
            id_at = 9 + _ENTRY_SIZES.size
            after_at = id_at + id_size
            data_at = after_at + after_size
            follower.on_entry(
                Entry(seq, message[id_at:after_at], message[after_at:data_at], message[data_at:])
            )
        elif kind == NOTE:
            follower.on_note(message[9:])
        elif kind == NEWS:
            follower.on_news(message[9:])
    except Exception:
        logger.exception("A log's follower could not take a message")
