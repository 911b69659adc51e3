"""Copies one store into another, of either kind."""

from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field

from belote_hub.server.store.contents import Copyable, Damaged, Key, Log, OnceMark, Scores
from belote_hub.server.store.interface import CannotOpen, Corrupt, Unavailable
from belote_hub.server.store.opening import open_store, redacted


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
            if not await _is_empty(target):
                raise CannotCopy(
                    f"{redacted(target_url)} already holds Belote data;"
                    " copy to a new file or an empty database"
                )
        except (CannotOpen, Corrupt, Unavailable) as error:
            raise CannotCopy(str(error)) from None
        try:
            return await _copy_items(source, target, progress)
        except (Corrupt, Unavailable) as error:
            raise CannotCopy(
                f"The copy stopped ({error}). The source is unchanged;"
                f" {redacted(target_url)} is incomplete, so empty it before trying again"
            ) from None


async def _is_empty(store: Copyable) -> bool:
    async with aclosing(store.dump()) as batches:
        return await anext(batches, None) is None


async def _copy_items(
    source: Copyable, target: Copyable, progress: Callable[[Copied], None] | None
) -> Copied:
    copied = Copied()
    async with aclosing(source.dump()) as batches:
        async for items in batches:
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
