"""Checks a store of either kind, and changes nothing in it."""

import asyncio

from belote_hub.server.store.findings import Finding, Verdict
from belote_hub.server.store.interface import CannotOpen
from belote_hub.server.store.opening import open_store, redacted, sqlite_location
from belote_hub.server.store.redis.store import RedisStore
from belote_hub.server.store.sqlite import checkup, location


async def examine(url: str) -> list[Finding]:
    if (text := sqlite_location(url)) is not None:
        try:
            return await asyncio.to_thread(checkup.examine, location.parse(text))
        except CannotOpen as error:
            found = f"Cannot open the store {redacted(url)}: {error}."
            return [Finding("store", Verdict.CHANGE, found, "Correct --store.")]
    try:
        store = await open_store(url, create=False)
    except CannotOpen as error:
        fix = "Correct --store, or start the server that it names."
        return [Finding("store", Verdict.CHANGE, f"{error}.", fix)]
    try:
        assert isinstance(store, RedisStore)
        return await store.examine()
    finally:
        await store.close()
