"""Gathers the appends of one loop turn into one write. Every move passes through here."""

import asyncio
from functools import partial
from typing import Any

from redis.asyncio.connection import DefaultParser

from belote_hub.server.store.interface import Entry
from belote_hub.server.store.redis.layout import log_key, millis, note_key
from belote_hub.server.store.redis.router import Arg, Router
from belote_hub.server.store.redis.scripts import APPEND
from belote_hub.server.store.redis.subscriptions import Subscriptions

BATCH = 128
"""Appends in one script call: about a millisecond in which Redis serves nobody else."""

_MODES = ((b"-", b"-t"), (b"f", b"ft"))

_Append = tuple[bytes, bytes, Entry, bytes, bool, asyncio.Future[bool]]
"""The log's key, its note's key if there is a ttl, the entry, ttl, trim and the answer."""


class Appends:
    def __init__(self, router: Router, subscriptions: Subscriptions) -> None:
        self._router = router
        self._subscriptions = subscriptions
        self._loop = router.loop
        self._pending: list[_Append] = []

    def add(self, log: str, entry: Entry, ttl: float | None, trim: bool) -> asyncio.Future[bool]:
        if ttl is not None:
            note, life = note_key(log), millis(ttl)
        elif entry.after:
            note = life = b""
        else:
            raise ValueError("A new log needs a time to live")
        future: asyncio.Future[bool] = self._loop.create_future()
        self._pending.append((log_key(log), note, entry, life, trim, future))
        if len(self._pending) == 1:
            self._loop.call_soon(self.flush)
        return future

    def flush(self) -> None:
        if not self._pending:
            return
        pending, self._pending = self._pending, []
        # A script's keys must share a slot, so a cluster takes one call for each log.
        size = 1 if self._router.topology.clustered else BATCH
        for start in range(0, len(pending), size):
            self._queue(pending[start : start + size])
        self._router.flush()

    def _queue(self, batch: list[_Append]) -> None:
        held, suffix = self._subscriptions.held, self._subscriptions.suffix
        keys: list[bytes] = []
        notes: list[bytes] = []
        args: list[Arg] = []
        for key, note, entry, life, trim, _ in batch:
            keys.append(key)
            if note:
                notes.append(note)
            args += entry
            args += (life, _MODES[key + suffix in held][trim])
        keys += notes
        command = (
            b"EVALSHA",
            APPEND.sha,
            len(keys),
            *keys,
            *args,
            self._subscriptions.sender,
            suffix,
        )
        try:
            self._router.queue(keys[0], command, partial(self._answer, batch), APPEND)
        except TypeError as error:
            # One entry cannot be encoded, and nothing was sent. Its caller alone must hear of it.
            if len(batch) > 1:
                for append in batch:
                    self._queue([append])
            elif not batch[0][-1].done():
                batch[0][-1].set_exception(error)

    def _answer(self, batch: list[_Append], reply: Any) -> None:
        if isinstance(reply, Exception):
            for key, *_, future in batch:
                if not future.done():
                    future.set_exception(self._router.explain(reply, key))
            return
        for place, why in reply:
            key, *_, future = batch[place]
            if future.done():
                continue
            if why:
                error = DefaultParser.parse_error(why.decode())  # type: ignore[no-untyped-call]
                future.set_exception(self._router.explain(error, key))
            else:
                future.set_result(False)
        for append in batch:
            if not append[-1].done():
                append[-1].set_result(True)
