"""When a hub backs its file up: as soon as it is running on a day that has no backup yet.

There is no fixed hour, which a hub that runs only in the evenings would never see. Nor is anything
counted from the hub's start, so restarts neither put a backup off nor make more of them.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NoReturn

from belote_hub.server.store.opening import sqlite_location
from belote_hub.server.store.sqlite import backups
from belote_hub.server.store.sqlite.location import parse
from belote_hub.server.supervisor import ChildEnded, ChildHung, Program, Supervisor

log = logging.getLogger(__name__)

LOOK_EVERY = 60.0
TRY_AGAIN_AFTER = 3600.0
NEW_FOR = 3600.0
"""Seconds after its first hub for which a store is too new to be worth a backup."""
_BACKUP = Program(main=backups.main, start_within=3600)


@asynccontextmanager
async def backing_up(url: str) -> AsyncIterator[None]:
    """Back up the hub's store daily meanwhile, if it is a SQLite file that has not declined."""
    text = sqlite_location(url)
    if text is None or not (location := parse(text)).backups:
        yield
        return
    task = asyncio.create_task(_keep_backing_up(location.name))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def is_due(store: Path, now: float) -> bool:
    if days := backups.days_kept(store):
        return date.fromtimestamp(now) not in days
    with suppress(FileNotFoundError):
        # The first hub makes the lock file, and nothing ever writes to it.
        return abs(now - Path(f"{store}-hub").stat().st_mtime) >= NEW_FOR
    return False


async def _keep_backing_up(name: str) -> NoReturn:
    store = await asyncio.to_thread(lambda: Path(name).expanduser().resolve())
    while True:
        now, pause = time.time(), LOOK_EVERY
        try:
            if await asyncio.to_thread(is_due, store, now):
                log.info("Backed up the store to %s", await _back_up(store, now))
                if await asyncio.to_thread(backups.days_of_another_store, store):
                    log.warning("Some backups are of an earlier store: see `belote doctor`")
        except (backups.CannotBackUp, ChildEnded, ChildHung, OSError) as error:
            why = f"its process ended {error}" if isinstance(error, ChildEnded) else str(error)
            log.error("No backup was made (%s); trying again in an hour", why or "it hung")
            pause = TRY_AGAIN_AFTER
        await asyncio.sleep(pause)


async def _back_up(store: Path, now: float) -> Path:
    supervisor = Supervisor(_BACKUP, (backups.back_up, (store, date.fromtimestamp(now))))
    try:
        made: Path = await supervisor.start()
    finally:
        await supervisor.stop()
    return made
