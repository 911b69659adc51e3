"""When to try again."""

import asyncio
import random
import time
from collections.abc import Iterator

from belote_hub.client.errors import HubError
from belote_hub.client.link import LinkLost
from belote_hub.protocol.errors import Code

_FIRST_WAIT, _LONGEST_WAIT = 0.25, 5.0


def backoff() -> Iterator[float]:
    """Random waits under a growing bound, so that a dead hub's clients do not return as one."""
    # Not the module's shared source, which programs seed, all alike.
    source, bound = random.Random(), _FIRST_WAIT
    while True:
        yield source.uniform(0, bound)
        bound = min(2 * bound, _LONGEST_WAIT)


class Retry:
    """Decides, each time a request fails, whether to send it again."""

    def __init__(self, patience: float) -> None:
        self._give_up = time.monotonic() + patience
        self._waits = backoff()

    async def after(self, error: LinkLost | HubError) -> None:
        """Returns when it is time for another try, or raises."""
        if isinstance(error, HubError) and error.code != Code.UNAVAILABLE:
            raise error
        if time.monotonic() >= self._give_up:
            raise HubError(Code.UNAVAILABLE.value, str(error)) from error
        if isinstance(error, HubError):
            await asyncio.sleep(next(self._waits))
