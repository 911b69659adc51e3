"""Many tables on one hub: seating them, setting their pace, and measuring a stretch of play."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import perf_counter, process_time
from typing import Self, TypeVar

from belote_hub.cli.loadtest.client import Spectator
from belote_hub.cli.loadtest.context import LIMIT_ADVICE, LIMIT_ERRORS, LoadContext
from belote_hub.cli.loadtest.counts import Counts, Histogram
from belote_hub.cli.loadtest.report import Report
from belote_hub.cli.loadtest.table import LoadTable
from belote_hub.rules import Options

T = TypeVar("T")

_MAX_ARRIVING = 100
"""The most tables or spectators that may be on their way in at once."""
_TICK = 0.01
_PATIENCE = 20.0
_GRACE = 1.0
"""Seconds after the end in which moves that were due may still arrive."""


class CannotLoad(Exception):
    """The load cannot go on. The message is one line for the operator."""


class Crowd:
    def __init__(self, *urls: str, codec: str = "json", options: Options | None = None) -> None:
        self.context = LoadContext(urls, codec, options or Options())
        self.tables: list[LoadTable] = []
        self.spectators: list[Spectator] = []
        self._stopped = False

    @property
    def counts(self) -> Counts:
        """What has been counted. `seat`, `watch` and `measure` each start the counts afresh."""
        return self.context.counts

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.context.closed = True
        self.pace(None)
        for client in (*self.spectators, *(p for table in self.tables for p in table.players)):
            client.stop("done")
        await asyncio.sleep(0)

    async def seat(
        self,
        count: int,
        *,
        targets: Sequence[int] = (),
        head_starts: Sequence[int] = (0,),
        bots: str | None = None,
    ) -> None:
        """Add tables, each with one of the targets and head starts. All then wait for `pace`."""
        choice, most = self.context.random.choice, self.context.options.target
        # The targets differ so that the games do not all end at once.
        targets = targets or range(max(1, most // 10), most + 1)

        def arrive() -> LoadTable:
            self.tables.append(
                table := LoadTable(self.context, choice(targets), choice(head_starts), bots)
            )
            table.players[0].connect()
            return table

        def seated(table: LoadTable) -> bool:
            # A solo table's first turn may be several bots' moves away.
            return bool(table.room) if bots else table.started and not table.head_start

        self.pace(None)
        await self._bring_in(count, arrive, seated)

    async def watch(self, count: int, rooms: Sequence[str]) -> None:
        """Add spectators, shared evenly among these rooms."""

        def arrive() -> Spectator:
            spectator = Spectator(self.context, rooms[len(self.spectators) % len(rooms)])
            self.spectators.append(spectator)
            spectator.connect()
            return spectator

        await self._bring_in(count, arrive, lambda spectator: spectator.present)

    async def _bring_in(
        self, count: int, arrive: Callable[[], T], done: Callable[[T], bool]
    ) -> None:
        arriving: list[T] = []
        self.context.counts = counts = Counts()
        last_progress, moves = perf_counter(), 0
        while count or arriving:
            more = min(count, _MAX_ARRIVING - len(arriving))
            arriving += [arrive() for _ in range(more)]
            count -= more
            await asyncio.sleep(_TICK)
            waiting = [each for each in arriving if not done(each)]
            if len(waiting) < len(arriving) or counts.moves > moves:
                arriving, last_progress, moves = waiting, perf_counter(), counts.moves
            self._check_arrivals(stuck=perf_counter() - last_progress > _PATIENCE)

    def _check_arrivals(self, *, stuck: bool) -> None:
        context = self.context
        errors, inside = context.counts.errors, f"{context.present:,} clients were in"
        if any(cause in errors for cause in LIMIT_ERRORS):
            raise CannotLoad(f"the hub limits this address ({inside}): {LIMIT_ADVICE}")
        if "room_full" in errors:
            raise CannotLoad(f"no more may watch ({inside}): ask for fewer spectators a table")
        for url, reason in context.unreached.items():
            if reason:
                raise CannotLoad(f"no hub at {url}: {reason}")
        if stuck:
            cause = errors.most_common(1)[0][0] if errors else "no answer"
            raise CannotLoad(f"the hub let nobody in for {_PATIENCE:.0f} s ({inside}): {cause}")

    def pace(self, think: float | None) -> None:
        """Set the seconds between a table's moves: 0 is flat out, and None holds every table."""
        self.context.think = think
        for table in self.tables:
            table.restart_timetable()

    def stop(self) -> None:
        """End the measurement early."""
        self._stopped = True

    async def measure(self, seconds: float) -> Report:
        """Report on the next stretch of play, which goes on afterwards."""
        began, cpu, lag = perf_counter(), process_time(), Histogram()
        counts = self.context.counts = Counts(until=began + seconds)
        while (now := perf_counter()) < counts.until and not self._stopped:
            await asyncio.sleep(_TICK)
            lag.add(perf_counter() - now - _TICK)
        counts.until = min(now, counts.until)
        elapsed, cpu, moves = now - began, process_time() - cpu, counts.moves
        unanswered = await self._wait_for_stragglers(counts)
        return Report(
            tables=len(self.tables),
            spectators=len(self.spectators),
            think=self.context.think or 0.0,
            seconds=elapsed,
            moves=moves,
            moves_per_second=moves / elapsed,
            games=counts.games,
            p50_ms=1000 * counts.latency.percentile(50),
            p99_ms=1000 * counts.latency.percentile(99),
            worst_ms=1000 * counts.latency.worst,
            unanswered=unanswered,
            errors=dict(counts.errors.most_common()),
            reconnections=counts.reconnections,
            spectator_frames=counts.spectator_frames,
            own_cpu=cpu / elapsed,
            own_lag_p99_ms=1000 * lag.percentile(99),
        )

    async def _wait_for_stragglers(self, counts: Counts) -> int:
        """Wait for overdue moves, and return how many never came.

        Each is counted as being as late as it is now.
        """
        late = self.tables
        with suppress(TimeoutError):
            async with asyncio.timeout(_GRACE):
                while late := [t for t in late if t.overdue(counts.until)]:  # noqa: ASYNC110
                    await asyncio.sleep(_TICK)
        now, unanswered = perf_counter(), 0
        for table in late:
            for due in table.overdue(counts.until):
                counts.latency.add(now - due)
                unanswered += 1
        return unanswered
