"""The player's own profile."""

import asyncio
from collections.abc import AsyncIterator

from belote_hub.client.base import BaseClient, reply_fields
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code

_EXPORT_PAUSE = 1.0


class Profile(BaseClient):
    async def profile(self) -> Frame:
        """Your figures, your rating over time and your latest games."""
        return reply_fields(await self.request("profile"))

    async def export(self) -> AsyncIterator[Frame]:
        """Each of your games that is still kept, newest first, as its `summary` and `record`."""
        after = None
        while True:
            try:
                page = await self.request("export", after=after)
            except HubError as error:
                if error.code != Code.RATE_LIMITED:
                    raise
                await asyncio.sleep(_EXPORT_PAUSE)
                continue
            for game in page["games"]:
                yield game
            if (after := page["next"]) is None:
                return

    async def transfer(self) -> str:
        """A link that gives your profile to one other device, within ten minutes."""
        return self._link_to(f"transfer={(await self.request('transfer'))['code']}")

    async def redeem(self, link: str) -> str:
        """The token for a transfer link or code. Give it to a new `Client` to be that player."""
        return str((await self.request("redeem", code=link))["token"])

    async def delete_profile(self) -> None:
        """Delete your profile for good, and close this client."""
        try:
            await self.request("delete_profile")
        except Disconnected as error:
            # The reply was lost, and the token is refused because the deletion did happen.
            if error.code != Code.BAD_TOKEN:
                raise
        await self.close()
