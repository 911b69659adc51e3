"""Gathers the appends of one loop turn into one script call. Every move passes through here."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import msgpack
from redis.asyncio.connection import DefaultParser

from belote_hub.server.store.futures import settle
from belote_hub.server.store.interface import Entry
from belote_hub.server.store.redis.errors import KeysApart
from belote_hub.server.store.redis.layout import log_key, millis, note_key
from belote_hub.server.store.redis.line import Call
from belote_hub.server.store.redis.router import Router
from belote_hub.server.store.redis.scripts import APPEND
from belote_hub.server.store.redis.subscriptions import Subscriptions

BATCH = 128
"""Appends in one script call: about a millisecond in which Redis serves nobody else."""

_Append = tuple[bytes, bytes, Entry, bytes, bool, asyncio.Future[bool]]
"""The log's key, its note's key if there is a ttl, the entry, ttl, trim and the answer."""


class Appends:
    def __init__(self, router: Router, subscriptions: Subscriptions) -> None:
        self._router = router
        self._subscriptions = subscriptions
        self._loop = asyncio.get_running_loop()
        self._pending: list[_Append] = []
        # One argument for them all, since redis-py spends time on each. Lua reads only this form.
        self._pack: Callable[[object], bytes] = msgpack.Packer(use_bin_type=False).pack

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
        size = 1 if self._router.topology.sharded else BATCH
        for start in range(0, len(pending), size):
            self._send(pending[start : start + size])

    def _send(self, batch: list[_Append]) -> None:
        subscriptions = self._subscriptions
        counted, suffix = subscriptions.counted, subscriptions.suffix
        keys: list[bytes] = []
        notes: list[bytes] = []
        fields: list[object] = []
        for key, note, entry, life, trim, _ in batch:
            keys.append(key)
            if note:
                notes.append(note)
            fields += entry
            fields += (life, trim, key + suffix in counted)
        try:
            packed = self._pack(fields)
        except (TypeError, OverflowError) as error:
            self._split(batch, error)
            return
        keys += notes
        command = APPEND.command(keys, packed, subscriptions.sender, suffix)
        self._router.send(keys[0], Call(command, partial(self._answer, batch), True), APPEND)

    def _split(self, batch: list[_Append], error: Exception) -> None:
        """None of these was made. Only the one at fault, if any is, must hear of the error."""
        if len(batch) == 1:
            settle(batch[0][-1], error)
        else:
            for append in batch:
                self._send([append])

    def _answer(self, batch: list[_Append], reply: Any) -> None:
        if isinstance(reply, KeysApart):
            self._split(batch, reply)
        elif isinstance(reply, Exception):
            for *_, future in batch:
                settle(future, type(reply)(*reply.args))
        else:
            for place, why in reply:
                key, *_, future = batch[place]
                settle(future, self._refusal(why, key) if why else False)
            for append in batch:
                if not append[-1].done():
                    append[-1].set_result(True)

    def _refusal(self, why: bytes, key: bytes) -> Exception:
        error = DefaultParser.parse_error(why.decode())  # type: ignore[no-untyped-call]
        return self._router.explain(error, key)
