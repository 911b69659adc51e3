"""The store's interface, on Redis."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import Any, Self

from belote_hub.server.store.contents import UNREADABLE, Copyable, Item, finite
from belote_hub.server.store.findings import Finding
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import (
    CannotOpen,
    Corrupt,
    Entry,
    Follower,
    Head,
    Ranked,
    Timeouts,
    Unavailable,
)
from belote_hub.server.store.redis import checkup, layout, scripts, transfer
from belote_hub.server.store.redis.appends import BATCH, Appends
from belote_hub.server.store.redis.discovery import discover, hello
from belote_hub.server.store.redis.errors import KeysApart
from belote_hub.server.store.redis.layout import log_key, millis, note_key, plain_key, set_key
from belote_hub.server.store.redis.router import Router
from belote_hub.server.store.redis.subscriptions import NEWS, NOTE, Subscriptions
from belote_hub.server.store.redis.topology import Topology
from belote_hub.server.store.redis.url import parse

_LAST_PLACE = 2**62


class RedisStore(Copyable):
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._subscriptions = Subscriptions(topology)
        self._router = Router(topology, self._subscriptions.hang_up)
        self._appends = Appends(self._router, self._subscriptions)
        self._read = scripts.READ_REPLICATED if topology.url.replicas else scripts.READ

    @classmethod
    async def open(cls, url: str, timeouts: Timeouts, *, create: bool) -> Self:
        try:
            store = cls(await discover(parse(url), timeouts))
            try:
                await store._topology.start()
                await store._check_server(create)
            except BaseException:
                await store.close()
                raise
        except (Unavailable, Corrupt) as error:
            raise CannotOpen(str(error)) from None
        return store

    async def _check_server(self, create: bool) -> None:
        key = layout.FORMAT_KEY
        line = self._router.line(self._topology.owner(key))
        version = (await hello(line))[b"version"].decode()
        if int(version.partition(".")[0]) < 7:
            raise CannotOpen(f"it runs Redis {version}, and 7.0 or later is needed")
        found = await self._router.call(key, "GET", key)
        if found is None and create:
            await self._router.call(key, "SET", key, layout.FORMAT, "NX")
            found = await self._router.call(key, "GET", key)
        if found not in (None, b"%d" % layout.FORMAT):
            raise CannotOpen(
                f"its data is in format {found[:20].decode(errors='replace')} and this version"
                f" reads {layout.FORMAT}; upgrade belote-hub"
            )

    async def warnings(self) -> list[Finding]:
        return await checkup.warnings(self._router)

    async def examine(self) -> list[Finding]:
        return await checkup.examine(self._router)

    @property
    def _in_order(self) -> Router:
        """The router, for a call that must not overtake the appends made before it."""
        self._appends.flush()
        return self._router

    def append(
        self, log: str, entry: Entry, *, ttl: float | None = None, trim: bool = False
    ) -> Awaitable[bool]:
        return self._appends.add(log, entry, ttl, trim)

    async def read(self, log: str, first: int = 1) -> tuple[list[Entry], Head]:
        keys = (log_key(log), note_key(log))
        rows, last, note = await self._in_order.run(self._read, keys, max(first, 0))
        return layout.entries_of(log, rows), Head(last, note)

    async def heads(self, logs: Sequence[str]) -> list[Head]:
        def ask(group: Sequence[str]) -> Awaitable[Any]:
            keys = [key for log in group for key in (log_key(log), note_key(log))]
            return self._in_order.run(scripts.HEADS, keys, UNREADABLE)

        return [Head(*head) for head in await self._in_groups(logs, ask)]

    async def swap_note(self, log: str, old: bytes, new: bytes, *, ttl: float) -> bytes | None:
        subscriptions, channel = self._subscriptions, self._channel(log)
        note: bytes | None = await self._in_order.run(
            scripts.SWAP_NOTE,
            (log_key(log), note_key(log)),
            *(old, new, millis(ttl)),
            *(channel, subscriptions.sender + NOTE, int(channel in subscriptions.counted)),
        )
        return note

    async def announce(self, log: str, news: bytes) -> None:
        channel = self._channel(log)
        await self._in_order.call(
            channel, "SPUBLISH", channel, self._subscriptions.sender + NEWS + news
        )

    async def follow(self, log: str, follower: Follower) -> None:
        await self._subscriptions.follow(self._channel(log), follower)

    def unfollow(self, log: str) -> None:
        self._subscriptions.unfollow(self._channel(log))

    async def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        def ask(group: Sequence[str]) -> Awaitable[Any]:
            return self._in_order.call(plain_key(group[0]), "MGET", *map(plain_key, group))

        return await self._in_groups(keys, ask)

    async def get(self, key: str) -> bytes | None:
        value: bytes | None = await self._in_order.call(plain_key(key), "GET", plain_key(key))
        return value

    async def put(self, key: str, value: bytes, *, ttl: float | None = None) -> None:
        await transfer.put(self._in_order, plain_key(key), value, ttl)

    async def swap(
        self, key: str, old: bytes | None, new: bytes | None, *, ttl: float | None = None
    ) -> bool:
        values = [b"" if value is None else b"=" + value for value in (old, new)]
        return bool(await self._in_order.run(scripts.SWAP, [plain_key(key)], *values, millis(ttl)))

    async def delete(self, key: str) -> None:
        await self._in_order.call(plain_key(key), "DEL", plain_key(key), durable=True)

    async def set_score(
        self, name: str, member: str, score: float, *, ttl: float | None = None
    ) -> None:
        await self._in_order.run(
            scripts.SET_SCORES, [set_key(name)], millis(ttl), finite(score), member
        )

    async def add_score_once(
        self,
        name: str,
        member: str,
        amount: float,
        *,
        once: str,
        remember: float,
        start: float = 0,
        ttl: float | None = None,
    ) -> bool:
        keys = (set_key(name), layout.mark_key(name, once))
        args = (member, finite(amount), finite(start), millis(remember), millis(ttl))
        return bool(await self._in_order.run(scripts.ADD_ONCE, keys, *args))

    async def remove_member(self, name: str, member: str) -> None:
        await self._in_order.call(set_key(name), "ZREM", set_key(name), member, durable=True)

    async def page(self, name: str, start: int, count: int) -> list[Ranked]:
        if not 0 <= start < _LAST_PLACE or count <= 0:
            return []  # Redis would count a negative place from the other end.
        key, last = set_key(name), min(start + count - 1, _LAST_PLACE)
        flat = await self._in_order.call(key, "ZRANGE", key, start, last, "REV", "WITHSCORES")
        return transfer.ranked(flat)

    async def place(self, name: str, member: str) -> tuple[int, float] | None:
        found = await self._in_order.run(scripts.PLACE, [set_key(name)], member)
        return (found[0], float(found[1])) if found else None

    async def size(self, name: str) -> int:
        return int(await self._in_order.call(set_key(name), "ZCARD", set_key(name)))

    def dump(self) -> AsyncGenerator[Sequence[Item], None]:
        return transfer.dump(self._in_order)

    async def load(self, items: Sequence[Item]) -> None:
        await transfer.load(self._in_order, items)

    async def close(self) -> None:
        try:
            await self._in_order.close()
        finally:
            await self._subscriptions.close()
            await self._topology.close()

    def _channel(self, log: str) -> bytes:
        return log_key(log) + self._subscriptions.suffix

    async def _in_groups(
        self, names: Sequence[str], ask: Callable[[Sequence[str]], Awaitable[list[Any]]]
    ) -> list[Any]:
        """An answer for each name, asking about as many at once as one command may take."""
        size = 1 if self._topology.sharded else BATCH
        try:
            starts = range(0, len(names), size)
            replies = await together(*(ask(names[start : start + size]) for start in starts))
        except KeysApart:
            if size == 1:
                raise
            return await self._in_groups(names, ask)
        return [answer for reply in replies for answer in reply]
