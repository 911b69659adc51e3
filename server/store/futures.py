"""Waiting for a store's replies, and handing each to its caller."""

import asyncio
from collections.abc import Awaitable
from typing import Any


def settle(future: asyncio.Future[Any], reply: Any) -> None:
    """A reply that is an error is raised. A caller who has stopped waiting is passed over."""
    if future.done():
        return
    if isinstance(reply, Exception):
        future.set_exception(reply)
    else:
        future.set_result(reply)


async def together(*calls: Awaitable[Any]) -> list[Any]:
    """Make the calls at once. If one fails, none is still running when its error is raised."""
    if len(calls) == 1:
        return [await calls[0]]
    results = await asyncio.gather(*calls, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException):
            raise result
    return results
