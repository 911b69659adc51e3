"""Keeps each followed log's channel subscribed, on the primary that holds the log.

In a cluster the server also unsubscribes us unasked, in the words it would use for an answer. So
every request ends with a PING: the pong is its answer, and all else is read as news of what holds.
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
from belote_hub.server.store.redis.client import MOST_TRIES, RETRY_AFTER
from belote_hub.server.store.redis.layout import channel_suffix
from belote_hub.server.store.redis.link import PING, Link, describe, pack
from belote_hub.server.store.redis.target import Address, Login
from belote_hub.server.store.redis.topology import Topology

logger = logging.getLogger(__name__)

# A message is its sender's eight bytes, one of these, and the rest.
ENTRY, NOTE, NEWS = b"e", b"n", b"w"
_ENTRY_SIZES = struct.Struct(">QBB")

TEND_AFTER = 0.1
_ONE_REFUSAL = ("ASK", "TRYAGAIN", "CLUSTERDOWN", "OOM")
"""Errors that refuse one subscription and leave the link's others whole."""


class Channels:
    def __init__(self, topology: Topology, login: Login) -> None:
        self.sender = os.urandom(8)
        self.suffix = channel_suffix(login.db)
        self.held: dict[bytes, Link] = {}
        """The subscriptions that Redis counts as ours, whether or not they are still wanted."""
        self._topology = topology
        self._login = login
        self._loop = asyncio.get_running_loop()
        self._links: dict[Address, Link] = {}
        self._followers: dict[bytes, Follower] = {}
        self._lost: set[bytes] = set()
        self._unwanted: set[bytes] = set()
        self._mending: set[Link] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        topology.listeners.append(self._move)

    async def follow(self, channel: bytes, follower: Follower) -> None:
        self._followers[channel] = follower
        self._unwanted.discard(channel)
        try:
            for _ in range(MOST_TRIES):
                if channel not in self.held:
                    link = self._link(self._topology.owner(channel))
                    await link.ask(pack(("SSUBSCRIBE", channel)) + PING)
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
            # Not at once: an append on its way has told Redis to count us among the listeners.
            self._unwanted.add(channel)
            self._tend_soon()

    def close(self) -> None:
        self._closed = True
        self._followers.clear()
        if self._timer is not None:
            self._timer.cancel()
        self.hang_up()

    def hang_up(self) -> None:
        """What is followed is then subscribed again, on new connections."""
        for link in list(self._links.values()):
            link.close()

    def _link(self, address: Address) -> Link:
        if self._closed:
            raise Unavailable("The store is closed")
        if address not in self._links:
            link = Link(address, self._login, on_push=self._on_push, on_lost=self._on_lost)
            self._links[address] = link
        return self._links[address]

    def _on_push(self, link: Link, reply: Any) -> bool:
        if isinstance(reply, ResponseError):
            if isinstance(reply, MovedError):
                self._topology.redirect(reply, link.address)
            elif reply.status_code not in _ONE_REFUSAL:
                link.close(describe(reply))
            return True
        if reply == b"PONG" or reply[0] == b"pong":
            return False
        kind, channel, body = reply
        if kind == b"smessage":
            follower = self._followers.get(channel)
            if follower is not None and not body.startswith(self.sender):
                _deliver(follower, body)
        elif kind == b"ssubscribe":
            self._gain(channel, link)
        elif self.held.get(channel) is link:
            self._lose(channel)
            self._topology.doubt()
        return True

    def _gain(self, channel: bytes, link: Link) -> None:
        self.held[channel] = link
        if channel not in self._followers:
            self.unfollow(channel)
        elif link.address != self._topology.owner(channel):
            self._release(channel)
        elif channel in self._lost:
            self._lost.remove(channel)
            _deliver(self._followers[channel], None)

    def _lose(self, channel: bytes) -> None:
        del self.held[channel]
        if channel in self._followers:
            self._lost.add(channel)
            self._tend_soon()

    def _release(self, channel: bytes) -> None:
        self.held[channel].send(pack(("SUNSUBSCRIBE", channel)) + PING, lambda _: None)
        self._lose(channel)

    def _on_lost(self, link: Link) -> None:
        del self._links[link.address]
        self._topology.doubt()
        for channel in [channel for channel, holder in self.held.items() if holder is link]:
            self._lose(channel)

    def _move(self) -> None:
        # A demoted primary keeps our subscriptions, but the new one would not count them.
        primaries = self._topology.primaries
        for link in [link for link in self._links.values() if link.address not in primaries]:
            link.close("it is no longer the primary")
        for channel, link in list(self.held.items()):
            if link.address != self._topology.owner(channel):
                self._release(channel)

    def _tend_soon(self) -> None:
        if self._timer is None and not self._closed:
            self._timer = self._loop.call_later(TEND_AFTER, self._tend)

    def _tend(self) -> None:
        self._timer = None
        for channel in self._unwanted & self.held.keys():
            self._release(channel)
        self._unwanted.clear()
        requests: dict[Link, list[bytes]] = defaultdict(list)
        for channel in self._lost:
            requests[self._link(self._topology.owner(channel))].append(channel)
        for link in requests.keys() - self._mending:
            self._mend(link, requests[link])
        if self._lost:
            self._tend_soon()

    def _mend(self, link: Link, channels: list[bytes]) -> None:
        self._mending.add(link)
        request = b"".join(pack(("SSUBSCRIBE", channel)) for channel in channels)
        link.send(request + PING, lambda _: self._mending.discard(link))


def _deliver(follower: Follower, message: bytes | None) -> None:
    """None is a gap. Neither a stray message nor a follower's bug may cost other logs the link."""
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
