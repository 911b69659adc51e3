"""A person's second device, which stays connected and enters no room."""

import asyncio
from contextlib import suppress

from support.simulation.socket import Lost


class Phone:
    def __init__(self, person, token):
        self.person, self.token, self.socket = person, token, None

    async def live(self):
        """Until the hub refuses its token."""
        while self.token:
            with suppress(Lost):
                self.socket = await self.person.world.connect(self.person)
                reply = await self.socket.insist("hello", token=self.token, updates=True)
                self.token, self.socket.player = reply.get("token"), reply.get("player")
                while self.token and self.socket.open:
                    self.socket.stirred.clear()
                    await self.socket.stirred.wait()
                self.socket.cut()
            await asyncio.sleep(self.person.rng.uniform(0.05, 1))
