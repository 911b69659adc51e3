"""Several bare clients at one table, on games that are ranked and over in a deal."""

import asyncio

import pytest

from belote_hub.server.table import ranking
from support.community import use_quick_experts
from support.wire import seat_table


@pytest.fixture
async def company(clock, start_hub, sqlite_url, connect, monkeypatch):
    """A hub on the virtual clock, behind a proxy, where a game to 1 or to 5000 can be ranked."""
    monkeypatch.setattr(ranking, "RANKED_TARGETS", (1, 5000))
    use_quick_experts(monkeypatch)
    hub = await start_hub(sqlite_url, trusted_proxies=("127.0.0.0/8",))
    return Company(hub, connect, clock)


class Company:
    def __init__(self, hub, connect, clock):
        self.hub, self.clock, self._connect = hub, clock, connect

    async def guest(self, **fields):
        return await self._connect(self.hub, **fields)

    async def table(self, people, *, start=True, target=1, **settings):
        """The players, in seat order, with the host first. Experts take the other seats."""
        players = [await self.guest(name=name) for name in ("Ana", "Ben", "Cleo", "Dan")[:people]]
        await seat_table(players, start=start, bots="expert", target=target, **settings)
        await self.clock.rest()
        return players

    async def ok(self, wire, kind, **fields):
        """Makes a request, and lets everybody hear what comes of it."""
        reply = await wire.ok(kind, **fields)
        await self.clock.rest()
        return reply

    async def drop(self, wire):
        await wire.close()
        await self.clock.rest()

    async def back(self, wire, **fields):
        """The same player on a new connection, as after a reload."""
        again = await self.guest(token=wire.token)
        await self.ok(again, "join", room=wire.room, **{"returning": True, **fields})
        return again

    async def finish(self, players):
        await asyncio.gather(*(player.play() for player in players))
        await players[0].until(lambda: players[0].state["fairness"]["secret"])
        await self.clock.rest()

    async def play_until_turn_of(self, player, players):
        await self.clock.rest()
        while not player.my_turn:
            await self.play_a_move(players)

    async def play_a_move(self, players):
        """Whoever of these is to play does so, and the bots answer."""
        await next(player for player in players if player.my_turn).move()
        await self.clock.rest()
