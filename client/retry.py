"""Whether to send a request again."""

import asyncio
import time

from belote_hub.client.errors import HubError
from belote_hub.client.reconnection import backoff
from belote_hub.client.websocket import SocketLost
from belote_hub.protocol.errors import Code


class Retry:
    """Decides, each time a request fails, whether to send it again."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._give_up = time.monotonic() + patience
        self._refusals = 0

    def renew(self) -> None:
        """Count the patience from now."""
        self._give_up = time.monotonic() + self._patience

    async def after(self, error: SocketLost | HubError) -> None:
        """Wait until it is time for another try, or raise if there will be none."""
        if isinstance(error, HubError) and error.code != Code.UNAVAILABLE:
            raise error
        if time.monotonic() >= self._give_up:
            raise HubError(Code.UNAVAILABLE.value, str(error)) from error
        if isinstance(error, HubError):
            await asyncio.sleep(backoff(self._refusals))
            self._refusals += 1
