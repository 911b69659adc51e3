"""Gives a new room or contest a code that is free, and the same one if its request is repeated."""

from collections.abc import Awaitable, Callable

from belote_hub.protocol.codes import new_code
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY


async def create_with_new_code(
    store: Store,
    maker: str,
    key: str | None,
    create: Callable[[str], Awaitable[bool]],
    is_ours: Callable[[str], Awaitable[bool]],
) -> str:
    """For a day, the same `maker` and `key` give the same code.

    `create` is false if the code is taken, and `is_ours` then says whether an earlier try took it.
    """
    made = f"made:{maker}:{(key or '').encode().hex()}"
    while True:
        code = new_code()
        if key is not None and not await store.swap(made, None, code.encode(), ttl=DAY):
            code = (await store.get(made) or b"").decode()
            if not code:
                continue
        if await create(code):
            return code
        if key is not None:
            if await is_ours(code):
                return code
            await store.swap(made, code.encode(), None)
