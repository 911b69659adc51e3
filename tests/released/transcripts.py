"""Requests made to the released hub, with the frames that it sent back, and their replay.

A transcript has one line for each step: who sent what, and the frames that each viewer then got.
A hub may group events into frames as it likes, and tell a room's facts (`room` and `seat` events)
in any order: those are compared by the table that they add up to. All else is compared one by one.
"""

import asyncio
import copy
import hashlib
import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from belote_hub.bots.advice import Advice, Reason
from belote_hub.server.thinking.thinkers import Busy, Thinkers
from released.comparing import differences
from released.fold import apply_events
from released.release import FIXTURES

FOLDER = FIXTURES / "transcripts"
PATIENCE = 60


def read(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]


def use_fixed_bots(monkeypatch):
    """Bots and a coach that answer alike in every release, however the real ones improve.

    A move follows from the bot's seed alone. So that every frame can be had, a `beginner` never
    moves, the coach is busy during the bidding, and a new review never ends.
    """

    async def choose(_, level, view, seed, **__):
        if level == "beginner":
            await asyncio.Event().wait()
        return sorted(view.legal)[hashlib.sha256(seed).digest()[0] % len(view.legal)]

    async def advise(_, view, *__, **___):
        if view.trump is None:
            raise Busy
        values = {card: 1.5 * place for place, card in enumerate(view.legal)}
        return Advice(view.legal[-1], values, (Reason("feed_partner", {"card": view.legal[-1]}),))

    async def background(*_, **__):
        await asyncio.Event().wait()

    monkeypatch.setattr(Thinkers, "choose", choose)
    monkeypatch.setattr(Thinkers, "advise", advise)
    monkeypatch.setattr(Thinkers, "background", background)


class Viewer:
    """What a released client makes of the frames that it gets."""

    def __init__(self):
        self.frames = []
        self.told = []
        """The frames other than `events`, and the events other than `room` and `seat`."""
        self.table = None

    def hear(self, frame):
        self.frames.append(frame)
        if frame["type"] == "events":
            assert frame["room"] == self.table["room"]
            assert frame["seq"] - self.table["seq"] in (0, 1)
            apply_events(self.table, frame)
            self.told += [e for e in frame["events"] if e["event"] not in ("room", "seat")]
        else:
            self.told.append(frame)
        if frame["type"] == "snapshot":
            self.table = copy.deepcopy(frame)


class Party:
    """Connections to one hub, by name. Each opens when it first sends."""

    def __init__(self, url, codec, stack):
        self.viewers = {}
        self._url, self._binary, self._stack = url, codec == "msgpack", stack
        self._subprotocols = [f"belote.v1.{codec}"] if codec else None
        self._sockets, self._readers = {}, []
        self._news = asyncio.Event()

    async def send(self, who, request):
        if who not in self._sockets:
            opening = connect(self._url, subprotocols=self._subprotocols, proxy=None)
            self._sockets[who] = await self._stack.enter_async_context(opening)
            self.viewers[who] = Viewer()
            self._readers.append(reader := asyncio.create_task(self._read(who)))
            self._stack.callback(reader.cancel)
        await self._sockets[who].send((msgpack.packb if self._binary else json.dumps)(request))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()
                for reader in self._readers:
                    if reader.done():
                        reader.result()

    async def _read(self, who):
        socket, viewer = self._sockets[who], self.viewers[who]
        try:
            with suppress(ConnectionClosed):
                async for data in socket:
                    assert isinstance(data, bytes) == self._binary
                    viewer.hear((msgpack.unpackb if self._binary else json.loads)(data))
                    self._news.set()
            viewer.hear({"type": "(closed)", "code": socket.close_code})
        finally:
            self._news.set()


@asynccontextmanager
async def party_at(url, codec):
    async with AsyncExitStack() as stack:
        yield Party(url, codec, stack)


async def replay(name, party):
    """Make the transcript's requests, and require today's hub to answer as the release did."""
    released = {}
    for line, step in enumerate(read(name), 1):
        await party.send(step["who"], step["sends"])
        for who, frames in step["frames"].items():
            old = released.setdefault(who, Viewer())
            checked = len(old.told)
            for frame in frames:
                old.hear(frame)
            place = f"{name}.jsonl, line {line}: to {who}, after {step['sends']}"
            await _require_the_same(party, old, party.viewers[who], checked, place)
    for who, old in released.items():
        assert party.viewers[who].told[len(old.told) :] == [], f"{name}.jsonl: more came to {who}"


async def _require_the_same(party, old, new, checked, place):
    def changed():
        pairs = zip(old.told[checked:], new.told[checked:], strict=False)
        return [line for a, b in pairs for line in differences(a, b, a.get("type") or a["event"])]

    def still_to_come():
        unsent = [f"never came: {item}" for item in old.told[len(new.told) :]]
        return unsent or list(differences(old.table, new.table, "the table"))

    with suppress(TimeoutError):
        await party.until(lambda: changed() or not still_to_come())
    if found := changed() or still_to_come():
        raise AssertionError("\n  ".join([place, *found]))
