"""A connection between a simulated person and a hub: ordered, slow, and liable to break."""

import asyncio
import json
from collections import deque

from belote_hub.client.fold import apply_events
from belote_hub.protocol.codecs import JsonCodec
from belote_hub.server.net.framing import FramePacker
from support.simulation.ledger import Span

PACKER = FramePacker(JsonCodec())
PATIENCE = 10
_HEADER = {126: 4, 127: 10}


class Lost(Exception):
    """The connection is gone."""


class Socket:
    """To the hub it is a `Link`."""

    packer, local, own_address = PACKER, False, False

    def __init__(self, person, node):
        self.person, self.node = person, node
        self.address = person.address
        self.player = self.close_code = self._state = None
        self.room = None
        """The last that it asked to enter."""
        self.verdict = None
        self.open = True
        self.stirred = asyncio.Event()
        self._world, self._loop = person.world, asyncio.get_running_loop()
        self.life = Span(self._loop.time())
        self._due = {"up": 0.0, "down": 0.0}
        self._replies = deque()
        self.session = node.hub.connect(self)
        node.sockets.append(self)

    @property
    def state(self):
        return self._state

    @state.setter
    def state(self, state):
        self._state, self.room = state, state["room"] if state else self.room
        seated = state and state["seat"] is not None
        self._world.oracle.ledger.sits(self, state["room"] if seated else None)

    def _carry(self, way, deliver, *arguments):
        rng = self.person.rng
        delay = rng.uniform(0.001, 2 if rng.random() < self._world.weather.trouble else 0.03)
        self._due[way] = max(self._due[way] + 1e-5, self._loop.time() + delay)
        self._loop.call_at(self._due[way], deliver, *arguments)

    def write(self, data, urgent=True):
        while data and self in self.node.sockets:
            start = _HEADER.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            self._carry("down", self._hear, data[start:end].decode())
            data = data[end:]

    def probe(self):
        self._carry("down", self._carry, "up", self.session.on_probe_answered)

    def close(self, code=None, reason=""):
        if self in self.node.sockets:
            self.node.sockets.remove(self)
            self.node.hub.disconnect(self.session)
            self._carry("down", self._end, code)

    def cut(self, noticed_after=0):
        """By the person's side. The hub may go on for a while as if nothing had happened."""
        self._end(None)
        self._loop.call_later(noticed_after, self._carry, "up", self.close)

    def _end(self, code):
        if self.open:
            self.open, self.close_code = False, code
            self.life.end = self._loop.time()
            self._world.oracle.ledger.ended(self)
            self.stirred.set()
            for _, reply in self._replies:
                if not reply.done():
                    reply.set_result(None)

    def send(self, request):
        reply = self._loop.create_future()
        self._replies.append((request, reply))
        if request["type"] in ("join", "watch", "knock", "reserve") and not self.state:
            self.room = request["room"]
        self._world.oracle.asked(self, request)
        self._carry("up", self._receive, json.dumps(request).encode())
        return reply

    def _receive(self, data):
        if self in self.node.sockets:
            self.session.receive(data, False)

    async def ask(self, kind, **fields):
        if self.open:
            timeout = self._loop.call_later(PATIENCE, self.cut)
            reply = await self.send({"type": kind, **fields})
            timeout.cancel()
            if reply is not None:
                return reply
        raise Lost

    async def insist(self, kind, **fields):
        while True:
            reply = await self.ask(kind, **fields)
            if reply.get("code") != "unavailable":
                return reply
            await asyncio.sleep(self.person.rng.uniform(0.1, 2))

    def _hear(self, text):
        if not self.open:
            return
        frame, oracle = json.loads(text), self._world.oracle
        oracle.told(self, frame, text)
        if frame["type"] in ("ok", "error"):
            request, reply = self._replies.popleft()
            oracle.answered(self, request, frame)
            if not reply.done():
                reply.set_result(frame)
        elif frame["type"] == "snapshot":
            self.state = frame
            oracle.shown(self, text)
        elif frame["type"] == "events":
            if oracle.follows(self, frame):
                apply_events(self.state, frame)
                oracle.shown(self, text)
        elif frame["type"] in ("left", "verdict"):
            self.state, self.verdict = None, frame.get("accepted")
        self.stirred.set()
