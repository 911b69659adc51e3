"""Dumps and loads everything that we keep in Redis."""

from collections.abc import AsyncGenerator, Awaitable, Sequence
from typing import Any

from redis.exceptions import ResponseError

from belote_hub.server.store.contents import Damaged, Item, Key, Log, OnceMark, Scores
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Corrupt, Ranked
from belote_hub.server.store.redis import layout, scripts
from belote_hub.server.store.redis.router import Router

SLICE = 500


async def dump(router: Router) -> AsyncGenerator[Sequence[Item], None]:
    for primary in router.topology.primaries:
        cursor = None
        while cursor != 0:
            scan = ("SCAN", cursor or 0, "MATCH", "belote:*", "COUNT", SLICE)
            try:
                cursor, keys = await router.line(primary).ask(*scan)
            except ResponseError as error:
                raise router.explain(error, b"") from None
            sets = {key for key in keys if key.startswith(b"belote:set:")}
            found = await together(*(_item(router, key) for key in keys if key not in sets))
            if items := [item for item in found if item is not None]:
                yield items
            for key in sets:
                async for part in _set(router, key):
                    yield [part]


async def _item(router: Router, key: bytes) -> Item | None:
    """None for what has just expired, and for what travels with another key."""
    kind, _, rest = key.removeprefix(b"belote:").partition(b":")
    if kind in (b"format", b"note"):
        return None
    try:
        ttl = _seconds(await router.call(key, "PTTL", key))
        if kind == b"log":
            name = layout.untag(rest)[0]
            rows, last, note = await router.run(scripts.READ, (key, layout.note_key(name)), 1)
            return Log(name, layout.entries_of(name, rows), note, ttl) if last else None
        if kind in (b"key", b"once"):
            value = await router.call(key, "GET", key)
            if value is None:
                return None
            return (
                Key(rest.decode(), value, ttl)
                if kind == b"key"
                else OnceMark(*layout.untag(rest), ttl)
            )
    except (Corrupt, UnicodeDecodeError):
        pass
    return Damaged(key.decode(errors="replace"))


async def _set(router: Router, key: bytes) -> AsyncGenerator[Item, None]:
    cursor = None
    try:
        name = layout.untag(key.removeprefix(b"belote:set:"))[0]
        while cursor != 0:
            scan = router.call(key, "ZSCAN", key, cursor or 0, "COUNT", SLICE)
            (cursor, pairs), left = await together(scan, router.call(key, "PTTL", key))
            if members := [Ranked(member.decode(), score) for member, score in pairs]:
                yield Scores(name, members, _seconds(left))
    except (Corrupt, UnicodeDecodeError):
        yield Damaged(key.decode(errors="replace"))


def ranked(flat: list[bytes]) -> list[Ranked]:
    return [Ranked(m.decode(), float(s)) for m, s in zip(flat[::2], flat[1::2], strict=True)]


def _seconds(pttl: int) -> float | None:
    return None if pttl == -1 else max(pttl, 1) / 1000


async def load(router: Router, items: Sequence[Item]) -> None:
    calls: list[Awaitable[Any]] = []
    for item in items:
        match item:
            case Log(name, entries, note, ttl):
                keys = (layout.log_key(name), layout.note_key(name))
                fields = [field for entry in entries for field in entry]
                calls.append(router.run(scripts.LOAD_LOG, keys, layout.millis(ttl), note, *fields))
            case Key(name, value, ttl):
                calls.append(put(router, layout.plain_key(name), value, ttl))
            case OnceMark(name, once, ttl):
                calls.append(put(router, layout.mark_key(name, once), b"", ttl))
            case Scores(name, members, ttl):
                key, life = layout.set_key(name), layout.millis(ttl)
                for start in range(0, len(members), SLICE):
                    pairs = [x for m in members[start : start + SLICE] for x in (m.score, m.member)]
                    calls.append(router.run(scripts.SET_SCORES, [key], life, *pairs))
    await together(*calls)


def put(router: Router, key: bytes, value: bytes, ttl: float | None) -> Awaitable[Any]:
    expiry = () if ttl is None else ("PX", layout.millis(ttl))
    return router.call(key, "SET", key, value, *expiry, durable=True)
