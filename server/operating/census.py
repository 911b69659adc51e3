"""What the hubs say of themselves, and adding it up.

A hub writes its census only while an operator is looking, and its samples as they rise. Both
are short-lived and shared by hubs of every release, so they have no version.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from belote_hub.protocol.operator_shapes import Census, Tally
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import DAY

T = TypeVar("T")

WATCHED = "operator:watching"
SAMPLE_EVERY = 300
"""Seconds. Every hub samples in the same slots, so that their samples can be added."""
MAX_TABLES = 200
MAX_PLAYERS = 500
_WATCH_LASTS = 20.0
_MAX_HUBS = 512
_HUBS = "hubs"


def _decoded(found: Sequence[bytes | None], kind: type[T]) -> list[T]:
    values = []
    for data in filter(None, found):
        with suppress(ValueError):  # It is damaged, or a newer hub's.
            values.append(msgspec.msgpack.decode(data, type=kind))
    return values


def _added(at: int, tallies: Sequence[Tally]) -> Tally:
    return Tally(
        at=at,
        players=sum(each.players for each in tallies),
        games=sum(each.games for each in tallies),
        moves=sum(each.moves for each in tallies),
        bot_load=max((each.bot_load for each in tallies), default=0),
    )


class CensusOffice:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now = store, now

    async def file_census(self, hub: str, census: Census, life: float) -> None:
        await self._store.put(f"census:{hub}", msgspec.msgpack.encode(census), ttl=life)
        await self._store.set_score(_HUBS, hub, self._now(), ttl=DAY)

    async def file_samples(self, hub: str, samples: Sequence[Tally]) -> None:
        await self._store.put(f"samples:{hub}", msgspec.msgpack.encode(samples), ttl=DAY)
        await self._store.set_score(_HUBS, hub, self._now(), ttl=DAY)
        for surplus, _ in await self._store.page(_HUBS, _MAX_HUBS, 2):
            await self._store.remove_member(_HUBS, surplus)

    async def watch(self, settled_after: float = 0) -> bool:
        """Ask the hubs for a census at their next checks. True if they were asked that long ago."""
        asked = await self._store.get(WATCHED)
        since = int(asked) if asked and asked.isdigit() else self._now()
        await self._store.put(WATCHED, b"%d" % since, ttl=_WATCH_LASTS)
        return self._now() - since > 1000 * settled_after

    async def _read(self, prefix: str, kind: type[T]) -> list[T]:
        hubs = await self._store.page(_HUBS, 0, _MAX_HUBS)
        keys = [f"{prefix}:{hub}" for hub, at in hubs if at > self._now() - 1000 * DAY]
        return _decoded(await self._store.get_many(keys) if keys else [], kind)

    async def census(self) -> Census:
        """A room, a contest or a player that is on several hubs is listed once."""
        parts = await self._read("census", Census)
        tables = {table.room: table for part in parts for table in part.tables}
        contests = {each.contest: each for part in parts for each in part.contests}
        seated_last = sorted(
            (p for part in parts for p in part.players), key=lambda p: bool(p.room)
        )
        players = {each.player: each for each in seated_last}
        return Census(
            hubs=sorted((hub for part in parts for hub in part.hubs), key=lambda hub: hub.started),
            tally=_added(self._now(), [part.tally for part in parts]),
            tables=sorted(tables.values(), key=lambda t: (-len(t.people), t.room))[:MAX_TABLES],
            contests=sorted(contests.values(), key=lambda each: each.contest),
            players=sorted(players.values(), key=lambda p: p.name.casefold())[:MAX_PLAYERS],
        )

    async def day(self) -> list[Tally]:
        """One tally for each slot of the last 24 hours, oldest first."""
        slots: defaultdict[int, list[Tally]] = defaultdict(list)
        for samples in await self._read("samples", list[Tally]):
            for sample in samples:
                slots[sample.at].append(sample)
        step = 1000 * SAMPLE_EVERY
        last = self._now() // step * step
        return [
            _added(at, slots[at]) for at in range(last - int(1000 * DAY) + step, last + 1, step)
        ]
