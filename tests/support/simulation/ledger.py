"""What the people did and met, as they would tell it: their requests, their visits, the faults."""

import asyncio
import math
from collections import defaultdict
from dataclasses import dataclass

from belote_hub.rules.options import DEFAULTS

_LINGER = 20
"""Seconds for which a request that got no clear answer may still take effect."""
_IN_DOUBT = ("unavailable", "replaced")
_ROUTINE = ("move", "ready", "ping", "promise", "nonce")
_NEW_ROOM = ("create", "solo", "quick")


@dataclass
class Span:
    start: float
    end: float = math.inf


@dataclass
class Sent:
    fields: dict
    room: str | None
    span: Span
    """While the hub may have acted on it."""
    shown: dict | None
    """The options and settings that its sender had seen under the `terms` that it names."""
    refused: bool = False

    @property
    def reconnecting(self):
        return bool(self.fields.get("returning") or self.fields.get("resume"))


class Ledger:
    def __init__(self):
        self.now = asyncio.get_running_loop().time
        self.addresses = {}
        self.sent = defaultdict(list)
        """By player."""
        self.disturbed_at = -math.inf
        """When a fault last hit the hubs or the store."""
        self.went_back_at = -math.inf
        """When the store last lost a tail."""
        self.outages = []
        """When the store was down, or every hub."""
        self.forgotten = set()
        """The players whose profile the store lost."""
        self._terms, self._unanswered = {}, defaultdict(dict)
        self._visits, self._visiting = defaultdict(list), {}
        self._sockets = defaultdict(list)

    # Requests.

    def saw_terms(self, player, room, terms, options, settings):
        self._terms[player, room, terms] = {**DEFAULTS, **options, **settings}

    def asked(self, socket, request):
        if request["type"] not in _ROUTINE and socket.player:
            here = socket.state["room"] if socket.state else None
            room = None if request["type"] in _NEW_ROOM else request.get("room", here)
            shown = self._terms.get((socket.player, room, request.get("terms")))
            sent = Sent(request, room, Span(self.now()), shown)
            self.sent[socket.player].append(sent)
            self._unanswered[socket][id(request)] = sent

    def answered(self, socket, request, reply):
        if request["type"] == "hello" and "player" in reply:
            self.addresses[reply["player"]] = socket.address
            self._sockets[reply["player"]].append(socket)
        if sent := self._unanswered[socket].pop(id(request), None):
            in_doubt = reply.get("code") in _IN_DOUBT
            sent.span.end = self.now() + _LINGER * in_doubt
            sent.refused = "code" in reply and not in_doubt

    def ended(self, socket):
        for sent in self._unanswered.pop(socket, {}).values():
            sent.span.end = self.now() + _LINGER
        self.sits(socket, None)

    def requests(self, player, *kinds, since=None):
        """Those that the hub may have acted on since then; by default, may be acting on now."""
        since = self.now() if since is None else since
        mine = (sent for sent in self.sent[player] if sent.span.end >= since and not sent.refused)
        return [sent for sent in mine if sent.fields["type"] in kinds]

    def asking(self, player, room, *kinds, since=None):
        return [sent for sent in self.requests(player, *kinds, since=since) if sent.room == room]

    # Who was where.

    def sits(self, socket, room):
        """This connection is now shown a seat in this room, or None."""
        if visit := self._visiting.pop(socket, None):
            visit.end = self.now()
        if room:
            self._visiting[socket] = visit = Span(self.now())
            self._visits[socket.player, room].append(visit)

    def is_seated(self, player, room):
        return self.last_seated(player, room) == self.now()

    def last_seated(self, player, room, *, for_at_least=0):
        visits = (v for v in self._visits[player, room] if v.end - v.start >= for_at_least)
        return min(self.now(), max((visit.end for visit in visits), default=-math.inf))

    def may_be_connected(self, player, room):
        """Whether a hub still has a connection with which the player last went to this room."""
        return any(s.room == room and s in s.node.sockets for s in self._sockets[player])

    # Faults.

    def disturb(self):
        self.disturbed_at = self.now()

    def steady_for(self, seconds):
        return self.now() - self.disturbed_at >= seconds

    def healthy_seconds(self, player, since):
        """The time since then, less that in which this player had no healthy hub to play on."""
        spans = [(span.start, span.end) for span in self.outages]
        for socket in (socket for socket in self._sockets[player] if socket.room):
            life = socket.life
            spans += [(max(c.start, life.start), min(c.end, life.end)) for c in socket.node.cuts]
        healthy, at, now = 0, max(since, 0), self.now()
        for start, end in sorted(span for span in spans if span[0] < span[1]):
            healthy += max(0, min(start, now) - at)
            at = max(at, end)
        return healthy + max(0, now - at)
