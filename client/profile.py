"""The player's own profile."""

import asyncio
import secrets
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

    async def rename(self, name: str) -> str:
        """Change your name on every device. Returns it as cleaned; an empty one gives a guest's."""
        cleaned = str((await self.request("rename", name=name))["name"])
        self._welcome["name"] = cleaned
        return cleaned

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
        return self._link_to("transfer", (await self.request("transfer"))["code"])

    async def peek_transfer(self, link: str) -> Frame:
        """The `player` and `name` that `redeem` would give. The link stays good."""
        return reply_fields(await self.request("peek_transfer", code=link))

    async def redeem(self, link: str) -> str:
        """The token for a transfer link or code. Give it to a new `Client` to be that player."""
        return str((await self.request("redeem", code=link))["token"])

    @property
    def recovery(self) -> Frame | None:
        """When your recovery key was `made`, and as `old_until` how long an earlier one works."""
        facts: Frame | None = self._welcome.get("recovery")
        return facts

    async def recovery_key(self, old: str | None = None) -> str:
        """Make a recovery key. The one before ends at once if given as `old`, else in 14 days."""
        # With the same `key`, a repeat after a lost reply makes no second recovery key.
        reply = await self.request("recovery_key", old=old, key=secrets.token_hex(16))
        return str(reply["recovery"])

    async def recover(self, recovery_key: str) -> str:
        """A token of that key's profile. Give it to a new `Client` to be that player."""
        return str((await self.request("recover", recovery=recovery_key))["token"])

    async def devices(self) -> list[Frame]:
        """Those that hold a token of your profile, the latest used first."""
        return list((await self.request("devices"))["devices"])

    async def sign_out(self, device: str | None = None, *, others: bool = False) -> None:
        """End the token of one of your `devices`, or of all `others`. Your own ends this client."""
        if (device is not None) == others:
            raise ValueError("name a device, or give others=True")
        if others:
            await self.request("sign_out", others=True)
        elif any(each["this"] and each["device"] == device for each in await self.devices()):
            await self._end_own_token("sign_out", device=device)
        else:
            await self.request("sign_out", device=device)

    async def delete_profile(self) -> None:
        """Delete your profile for good, and close this client."""
        await self._end_own_token("delete_profile")

    async def _end_own_token(self, kind: str, **fields: str | None) -> None:
        try:
            await self.request(kind, **fields)
        except Disconnected as error:
            # The reply was lost, and the token is refused because the request did take effect.
            if error.code != Code.BAD_TOKEN:
                raise
        await self.close()
