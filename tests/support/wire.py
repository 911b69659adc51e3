"""A bare protocol client that hides nothing: it keeps every frame and never reconnects."""

import asyncio
import copy
import json
from collections import deque
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from belote_hub.client.fold import apply_events
from support.waiting import eventually, real_timeout


class Wire:
    def __init__(self, socket, codec):
        self.socket, self.codec = socket, codec
        self.frames = []
        self.state = None
        """The last snapshot, with every event since folded in."""
        self.closed = False
        self._replies = deque()
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, codec="json", hello=True, headers=None, origin=None, **fields):
        offered = [f"belote.v1.{codec}"] if codec else None
        untimed = {"open_timeout": None, "ping_interval": None, "proxy": None}
        async with real_timeout():
            socket = await connect(
                url, subprotocols=offered, additional_headers=headers, origin=origin, **untimed
            )
        wire = cls(socket, codec)
        if hello:
            wire.greeting = await wire.ok("hello", **fields)
            wire.player, wire.token = wire.greeting["player"], wire.greeting["token"]
        return wire

    async def close(self):
        await self.socket.close()
        await self._reader

    async def cut(self):
        self.socket.transport.abort()
        await self._reader

    async def _read(self):
        try:
            with suppress(ConnectionClosed):
                async for data in self.socket:
                    assert isinstance(data, bytes) == (self.codec == "msgpack")
                    self._hear(
                        msgpack.unpackb(data) if isinstance(data, bytes) else json.loads(data)
                    )
        finally:
            self.closed = True
            self._changed.set()
            for reply in self._replies:
                if not reply.done():
                    reply.set_exception(ConnectionError(f"closed with {self.socket.close_code}"))

    def _hear(self, frame):
        self.frames.append(frame)
        if frame["type"] in ("ok", "error"):
            if not (reply := self._replies.popleft()).done():
                reply.set_result(frame)
        elif frame["type"] == "snapshot":
            self.state = copy.deepcopy(frame)
        elif frame["type"] == "events":
            assert frame["seq"] - self.state["seq"] in (0, 1)
            apply_events(self.state, frame)
        self._changed.set()

    def expect_reply(self):
        self._replies.append(reply := asyncio.get_running_loop().create_future())
        return reply

    async def raw(self, data):
        reply = self.expect_reply()
        with suppress(ConnectionClosed):
            await self.socket.send(data)
        if self.closed and not reply.done():
            raise ConnectionError(f"closed with {self.socket.close_code}")
        async with real_timeout():
            return await reply

    async def ask(self, kind, **fields):
        frame = {"type": kind, **fields}
        return await self.raw(
            msgpack.packb(frame) if self.codec == "msgpack" else json.dumps(frame)
        )

    async def ok(self, kind, **fields):
        """For requests that a snapshot follows, it has come too."""
        earlier = len(self.frames)
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        if kind in ("create", "solo", "join", "watch", "quick"):
            await self.until(lambda: any(f["type"] == "snapshot" for f in self.frames[earlier:]))
        return reply

    async def error(self, kind, **fields):
        """The error's code."""
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error" and reply["message"], reply
        return reply["code"]

    async def until(self, condition):
        async with real_timeout():
            while not (found := condition()):
                if self.closed:
                    await self._reader
                    raise ConnectionError(f"closed with {self.socket.close_code}")
                self._changed.clear()
                await self._changed.wait()
        return found

    async def close_code(self):
        async with real_timeout():
            await asyncio.shield(self._reader)
        return self.socket.close_code

    async def frame(self, kind):
        """The latest frame of this type, once there is one."""
        return (await self.until(lambda: [f for f in self.frames if f["type"] == kind]))[-1]

    def events(self, name=None):
        told = (e for frame in self.frames if frame["type"] == "events" for e in frame["events"])
        return [event for event in told if name in (None, event["event"])]

    @property
    def room(self):
        return self.state["room"]

    @property
    def my_turn(self):
        turn = self.state["turn"]
        return turn if turn and "legal" in turn else None

    async def move(self, choose=lambda legal: legal[-1]):
        """Wait for this seat's turn and answer it. By default it takes at the first chance."""
        turn = await self.until(lambda: self.my_turn)
        await self.ok("move", turn=turn["number"], move=choose(turn["legal"]))
        await self.until(lambda: self.state["turn"] is not turn)

    async def play(self, choose=lambda legal: legal[-1], stop=lambda state: False):
        """Play until the game is over, or `stop` says so."""

        def done():
            return self.state["phase"] == "over" or stop(self.state)

        def reading():
            return self.state["seat"] in self.state["awaiting"]

        while await self.until(lambda: done() or self.my_turn or reading()) and not done():
            if self.my_turn:
                await self.move(choose)
            else:
                await self.ok("ready", deal=self.state["deal"]["number"])
                await self.until(lambda: not reading())


async def seat_table(players, *, start=True, bots="basic", target=200, options=None, **settings):
    """The first makes a room and the others join it, in seat order. Returns its code."""
    options = {"target": target, **(options or {})}
    room = (await players[0].ok("create", options=options, settings=settings))["room"]
    for player in players[1:]:
        await player.ok("join", room=room)
    if start:
        await players[0].ok("start", bots=bots)
        for player in players:
            await player.until(lambda player=player: player.state["deal"])
    return room


async def whose_turn(players):
    return await eventually(lambda: next((player for player in players if player.my_turn), None))


async def make_moves(players, count, *choose):
    """Then every player has seen them all."""
    for _ in range(count):
        mover = await whose_turn(players)
        await mover.move(*choose)
        seq = mover.state["seq"]
        for player in players:
            await player.until(lambda player=player, seq=seq: player.state["seq"] >= seq)
