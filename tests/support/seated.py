"""Tables that bare clients set up, and browsers then take over."""

import re

from support.wire import seat_table


def saying(text):
    """A pattern for this text, which overlooks the marks that isolate names."""
    return re.compile("[\u2068\u2069]*".join(map(re.escape, text)))


class Club:
    def __init__(self, hub, connect, visit):
        self.hub, self._connect, self._visit = hub, connect, visit

    async def guest(self, name=None, **fields):
        return await self._connect(self.hub, name=name, **fields)

    async def table(self, *names, start=False, target=1, **settings):
        """The players, in seat order, with the host first."""
        players = [await self.guest(name) for name in names]
        await seat_table(players, start=start, bots="expert", target=target, **settings)
        return players

    async def browser_of(self, player, **options):
        """The same player, who goes on at their table in a browser."""
        await player.close()
        link = f"{self.hub.http_url}#room={player.room}"
        visitor = await self._visit(link, {"token": player.token}, **options)
        await visitor(".waiting, .table").wait_for()
        return visitor

    async def spectator(self, room, name):
        guest = await self.guest(name)
        await guest.close()
        visitor = await self._visit(f"{self.hub.http_url}#watch={room}", {"token": guest.token})
        await visitor(".waiting, .table").wait_for()
        return visitor
