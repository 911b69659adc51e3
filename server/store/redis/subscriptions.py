"""Keeps each followed log's channel subscribed, on the primary that holds the log.

In a cluster the server may unsubscribe us unasked, with a message that looks like an answer. So
every request ends with a PING, whose pong is its answer; other messages say what is subscribed.
redis-py's `PubSub` would subscribe again by itself, and not say that messages were lost meanwhile.
"""

import asyncio
import logging
import os
import struct
from collections import defaultdict
from typing import Any

from redis.exceptions import MovedError, ResponseError

from belote_hub.server.store.interface import Entry, Follower, Unavailable
from belote_hub.server.store.redis.layout import channel_suffix
from belote_hub.server.store.redis.router import RETRY_AFTER, most_tries
from belote_hub.server.store.redis.sockets import PING, RedisSocket, describe, pack
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import Address, Login

logger = logging.getLogger(__name__)

# A message is its sender's eight bytes, one of these, and the rest.
ENTRY, NOTE, NEWS = b"e", b"n", b"w"
_ENTRY_SIZES = struct.Struct(">QBB")

UPDATE_AFTER = 0.1
_ONE_REFUSAL = ("ASK", "TRYAGAIN", "CLUSTERDOWN", "OOM")
"""Errors that refuse one subscription and leave the others on that socket working."""


class Subscriptions:
    def __init__(self, topology: Topology, login: Login) -> None:
        self.sender = os.urandom(8)
        self.suffix = channel_suffix(login.db)
        self.held: dict[bytes, RedisSocket] = {}
        """The subscriptions that Redis counts as ours, whether or not they are still wanted."""
        self._topology = topology
        self._login = login
        self._loop = asyncio.get_running_loop()
        self._sockets: dict[Address, RedisSocket] = {}
        self._followers: dict[bytes, Follower] = {}
        self._lost: set[bytes] = set()
        self._unwanted: set[bytes] = set()
        self._resubscribing: set[RedisSocket] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        topology.listeners.append(self._follow_moved_keys)

    async def follow(self, channel: bytes, follower: Follower) -> None:
        self._followers[channel] = follower
        self._unwanted.discard(channel)
        try:
            for _ in range(most_tries(self._topology.timeouts)):
                if channel not in self.held:
                    socket = self._socket(self._topology.owner(channel))
                    await socket.ask(pack(("SSUBSCRIBE", channel)) + PING)
                if channel in self.held or self._followers.get(channel) is not follower:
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
        if channel in self.held:
            # Unsubscribe later. An append in flight assumes that we are subscribed, and would
            # take another hub's subscription for ours and not publish.
            self._unwanted.add(channel)
            self._update_soon()

    def close(self) -> None:
        self._closed = True
        self._followers.clear()
        if self._timer is not None:
            self._timer.cancel()
        self.hang_up()

    def hang_up(self) -> None:
        """What is followed is then subscribed again, on new connections."""
        for socket in list(self._sockets.values()):
            socket.close()

    def _socket(self, address: Address) -> RedisSocket:
        if self._closed:
            raise Unavailable("The store is closed")
        if address not in self._sockets:
            socket = RedisSocket(
                address,
                self._login,
                self._topology.timeouts,
                on_push=self._on_push,
                on_lost=self._on_lost,
            )
            self._sockets[address] = socket
        return self._sockets[address]

    def _on_push(self, socket: RedisSocket, reply: Any) -> bool:
        if isinstance(reply, ResponseError):
            if isinstance(reply, MovedError):
                self._topology.redirect(reply, socket.address)
            elif reply.status_code not in _ONE_REFUSAL:
                socket.close(describe(reply))
            return True
        if reply == b"PONG" or reply[0] == b"pong":
            return False
        kind, channel, body = reply
        if kind == b"smessage":
            follower = self._followers.get(channel)
            if follower is not None and not body.startswith(self.sender):
                _deliver(follower, body)
        elif kind == b"ssubscribe":
            self._on_subscribed(channel, socket)
        elif self.held.get(channel) is socket:
            self._on_unsubscribed(channel)
            self._topology.look_soon()
        return True

    def _on_subscribed(self, channel: bytes, socket: RedisSocket) -> None:
        self.held[channel] = socket
        if channel not in self._followers:
            self.unfollow(channel)
        elif socket.address != self._topology.owner(channel):
            self._unsubscribe(channel)
        elif channel in self._lost:
            self._lost.remove(channel)
            _deliver(self._followers[channel], None)

    def _on_unsubscribed(self, channel: bytes) -> None:
        del self.held[channel]
        if channel in self._followers:
            self._lost.add(channel)
            self._update_soon()

    def _unsubscribe(self, channel: bytes) -> None:
        self.held[channel].send(pack(("SUNSUBSCRIBE", channel)) + PING, lambda _: None)
        self._on_unsubscribed(channel)

    def _on_lost(self, socket: RedisSocket) -> None:
        del self._sockets[socket.address]
        self._topology.look_soon()
        for channel in [channel for channel, holder in self.held.items() if holder is socket]:
            self._on_unsubscribed(channel)

    def _follow_moved_keys(self) -> None:
        # A demoted primary keeps our subscriptions, but the new one would not count them.
        primaries = self._topology.primaries
        for socket in [
            socket for socket in self._sockets.values() if socket.address not in primaries
        ]:
            socket.close("it is no longer the primary")
        for channel, socket in list(self.held.items()):
            if socket.address != self._topology.owner(channel):
                self._unsubscribe(channel)

    def _update_soon(self) -> None:
        if self._timer is None and not self._closed:
            self._timer = self._loop.call_later(UPDATE_AFTER, self._update)

    def _update(self) -> None:
        self._timer = None
        for channel in self._unwanted & self.held.keys():
            self._unsubscribe(channel)
        self._unwanted.clear()
        requests: dict[RedisSocket, list[bytes]] = defaultdict(list)
        for channel in self._lost:
            requests[self._socket(self._topology.owner(channel))].append(channel)
        for socket in requests.keys() - self._resubscribing:
            self._resubscribe(socket, requests[socket])
        if self._lost:
            self._update_soon()

    def _resubscribe(self, socket: RedisSocket, channels: list[bytes]) -> None:
        self._resubscribing.add(socket)
        request = b"".join(pack(("SSUBSCRIBE", channel)) for channel in channels)
        socket.send(request + PING, lambda _: self._resubscribing.discard(socket))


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
