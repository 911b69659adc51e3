"""Hands a store's reply to the caller who waits for it."""

import asyncio
from typing import Any


def settle(future: asyncio.Future[Any], reply: Any) -> None:
    """A reply that is an error is raised. A caller who has stopped waiting is passed over."""
    if future.done():
        return
    if isinstance(reply, Exception):
        future.set_exception(reply)
    else:
        future.set_result(reply)
