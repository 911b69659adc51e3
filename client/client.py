"""The client: a method for each request, gathered from one file for each job."""

import time

from belote_hub.client.community import Community
from belote_hub.client.organising import Organising
from belote_hub.client.profile import Profile
from belote_hub.client.seating import Seating
from belote_hub.client.social import Social


class Client(Organising, Seating, Community, Profile, Social):
    """One player, or spectator, of a hub. Use it as `async with Client(address) as client`.

    Settings (`visibility`, `clock`, `coach`, `spectators`, `bots`) are keyword arguments.
    Replies are plain dicts, as the protocol describes them.
    """

    async def qr(self, text: str) -> list[str]:
        """Rows of `0` (light) and `1` (dark), without the quiet border."""
        return list((await self.request("qr", text=text))["rows"])

    async def ping(self) -> float:
        """The round trip, in seconds."""
        began = time.perf_counter()
        await self.request("ping")
        return time.perf_counter() - began
