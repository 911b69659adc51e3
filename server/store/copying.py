"""Copies one store into another, of either kind."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import dataclass, field

from belote_hub.server.store.contents import Copyable, Damaged, Item, Key, Log, OnceMark, Scores
from belote_hub.server.store.interface import CannotOpen, Corrupt, Unavailable
from belote_hub.server.store.opening import open_store, redacted

_LEASE = "hub:"
_OF_ANY_HUB = re.compile(r"(hub|census|samples):.*|hubs|store-secret")
"""The names of what a hub writes with nobody playing, and so within seconds of an emptying."""
_LOOK_FOR_A_LEASE = 2.0
"""Seconds for which a target that holds data is searched for signs of a running hub."""


class CannotCopy(Exception):
    """The message is one line."""


@dataclass(slots=True)
class Copied:
    counts: Counter[str] = field(default_factory=Counter)
    damaged: list[str] = field(default_factory=list)
    """The names of what was left behind."""


async def copy_store(
    source_url: str, target_url: str, progress: Callable[[Copied], None] | None = None
) -> Copied:
    """The source is only read, and may be in use. The target must be empty."""
    async with AsyncExitStack() as stores:
        try:
            source = await open_store(source_url, create=False)
            stores.push_async_callback(source.close)
            # Before the target is opened, so that a mistyped source leaves no empty backup.
            if await _is_empty(source):
                raise CannotCopy(f"There is nothing to copy in {redacted(source_url)}")
            target = await open_store(target_url)
            stores.push_async_callback(target.close)
            if obstacle := await _obstacle(target):
                raise CannotCopy(f"{redacted(target_url)} {obstacle}")
        except (CannotOpen, Corrupt, Unavailable) as error:
            raise CannotCopy(str(error)) from None
        try:
            return await _copy_items(source, target, progress)
        except (Corrupt, Unavailable) as error:
            raise CannotCopy(
                f"The copy stopped ({error}). The source is unchanged;"
                f" {redacted(target_url)} is incomplete, so empty it before trying again"
            ) from None


def _is_lease(item: Item) -> bool:
    return isinstance(item, Key) and item.name.startswith(_LEASE)


async def _is_empty(store: Copyable) -> bool:
    async with aclosing(store.dump()) as batches:
        return await anext(batches, None) is None


async def _obstacle(target: Copyable) -> str:
    """Why nothing may be copied into this store; or nothing. What idle hubs left is no obstacle."""
    has_data = has_hub = False
    with suppress(TimeoutError):
        async with asyncio.timeout(None) as search, aclosing(target.dump()) as batches:
            async for items in batches:
                has_hub |= any(map(_is_lease, items))
                if not has_data and not all(_OF_ANY_HUB.fullmatch(item.name) for item in items):
                    has_data = True
                    search.reschedule(asyncio.get_running_loop().time() + _LOOK_FOR_A_LEASE)
                if has_data and has_hub:
                    break
    if has_data and has_hub:
        return (
            "already holds Belote data, and a hub is running on it;"
            " to restore into it, stop every hub first and only then empty it"
        )
    if has_hub:
        return (
            "holds no players or games, but a hub is running on it and has written its heartbeat;"
            " stop every hub and copy again (a hub that was killed counts for 8 s more)"
        )
    return "already holds Belote data; copy to a new file or an empty database" if has_data else ""


async def _copy_items(
    source: Copyable, target: Copyable, progress: Callable[[Copied], None] | None
) -> Copied:
    copied = Copied()
    async with aclosing(source.dump()) as batches:
        async for batch in batches:
            # A lease would say that a hub is running on the copy.
            items = [item for item in batch if not _is_lease(item)]
            await target.load(items)
            for item in items:
                match item:
                    case Log():
                        copied.counts["logs"] += 1
                    case Key():
                        copied.counts["keys"] += 1
                    case Scores():
                        copied.counts["scores"] += len(item.members)
                    case OnceMark():
                        copied.counts["marks"] += 1
                    case Damaged():
                        copied.damaged.append(item.name)
            if progress is not None:
                progress(copied)
    return copied
