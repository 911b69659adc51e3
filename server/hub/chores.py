"""Work that every hub does again and again, while its store answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from belote_hub.server.live.runtime import Runtime
from belote_hub.server.store.interface import Unavailable

log = logging.getLogger(__name__)


async def repeat(runtime: Runtime, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(runtime.timings.check)
        try:
            if not runtime.heartbeat.down:
                await chore()
        except Unavailable:
            pass  # The heartbeat reports an outage.
        except Exception:
            log.exception("A chore failed")
