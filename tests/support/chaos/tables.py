"""One table of the chaos run, played to the end through the client library."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from belote_hub.client import Disconnected, HubError
from belote_hub.server.hub.rooms.table_log import log_name
from support.chaos.chat import Chatter
from support.chaos.witness import Witness
from support.records import random_move, random_options
from support.waiting import eventually

_KINDS = [(4, 0, 0), (4, 5, 1), (2, 0, 1), (1, 0, 0), (3, 5, 0)]
"""People, the clock and spectators. Bots take the other seats."""
_LARGE_DEAL = 500


def _largest_score(view):
    terms = view.terms
    return (_LARGE_DEAL + terms.value) * terms.multiplier + view.held


async def connects(client):
    """The library tries only once at first, and a busy machine can miss its short timeout."""
    with suppress(Disconnected):
        await client.connect()
        return True


class Party:
    def __init__(self, number, urls, rng, target, progress):
        """`progress()` says how far the faults have got, from 0 to 1."""
        self._people, self._clock, spectators = _KINDS[number % len(_KINDS)]
        self._rng, self._target, self._progress = rng, target, progress
        self._outlasts_faults = number == 0
        self._options = random_options(rng, target=target, deals=0)
        self.room, self.failures, self.clients = None, [], []
        for place in range(self._people + spectators):
            first = (number + place) % len(urls)
            codec = rng.choice(["json", "msgpack"])
            self.clients.append(
                Witness(urls[first:] + urls[:first], codec=codec, timeout=5, rules=2)
            )
        self._chatter = Chatter(self.clients, rng)

    @property
    def log(self):
        return log_name(self.room)

    @property
    def rooms(self):
        return [self.room]

    @property
    def playing(self):
        with suppress(HubError):
            return self.clients[0].table.phase == "playing"

    async def sit_down(self, patience):
        await asyncio.gather(*(eventually(partial(connects, c)) for c in self.clients))
        host = self.clients[0]
        table = await host.create(self._options, clock=self._clock, bots="basic")
        self.room = table.room
        try:
            await asyncio.wait_for(self._start(), patience)
        except (HubError, TimeoutError) as error:
            self.failures.append(f"the game did not start: {error!r}")

    async def _start(self):
        host, *others = self.clients
        guests = self._people - 1
        await asyncio.gather(*(client.join(self.room) for client in others[:guests]))
        await asyncio.gather(*(client.watch(self.room) for client in others[guests:]))
        await host.start()
        await host.wait_for(lambda table: table.view)
        await self._chatter.follow()

    async def play(self):
        if not self.failures:
            await asyncio.gather(self._talk(), *map(self._play, self.clients))

    async def _talk(self):
        try:
            await self._chatter.talk(self._progress)
        except HubError as error:
            self.failures.append(f"{error.code}: {error}")

    async def transcript(self):
        def playing_until(client):
            seated = client in self.clients[: self._people]
            return seated and (client.testimonies[self.room].ended_at or time.monotonic())

        return await self._chatter.transcript(self.log, playing_until)

    async def _play(self, client):
        try:
            await client.play(self._choose)
            # A lost tail can take back even the end of a game.
            while self._progress() < 1:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            await client.play(self._choose)
            await client.wait_for(lambda table: table.snapshot["fairness"]["stage"] == "revealed")
        except HubError as error:
            self.failures.append(f"{error.code}: {error}")

    async def _choose(self, view):
        rng, progress = self._rng, self._progress()
        may_end = len(view.hand) == 1 and max(view.totals) + _largest_score(view) >= self._target
        while self._outlasts_faults and may_end and self._progress() < 1:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        if progress < 1:
            # A table that is ahead of the faults slows down, so that it meets all of them.
            ahead = (max(view.totals) + 162) / self._target > progress + 0.1
            dawdles = self._clock and rng.random() < 0.01
            await asyncio.sleep(self._clock + 1 if dawdles else rng.uniform(0, 2 if ahead else 0.3))
        return random_move(rng, view.legal)

    async def close(self):
        await asyncio.gather(*(client.close() for client in self.clients))
