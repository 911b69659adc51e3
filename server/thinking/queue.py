"""Which job a free thinking process takes next, and how hard it may think."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final, TypeAlias

from belote_hub.server.thinking.jobs import Strength

Call: TypeAlias = tuple[Callable[..., object], tuple[object, ...]]

_STEPS_DOWN: Final[tuple[tuple[float, Strength], ...]] = ((0.6, "network"), (0.3, "fewer_worlds"))
"""An unranked move that has waited so many seconds is made so. Both fit within a bot's pause."""
_MOST_IN_A_ROW: Final = 4
"""How many of the network's moves may pass a ranked one."""
_EXTRAS_SHARE: Final = 0.2
"""Of the processes' time, what hints and reviews get however many moves are waiting."""
_EXTRAS_AFTER: Final = 0.05
"""Seconds that one of those waits before it claims that share."""
_HINTS_LEAD: Final = 1.0
"""A hint goes before a review's next step, unless that has waited this much longer."""


def now() -> float:
    return asyncio.get_running_loop().time()


class Kind(Enum):
    RANKED = auto()
    """A move that must have the full expert."""
    CASUAL = auto()
    HINT = auto()
    BACKGROUND = auto()

    @property
    def is_move(self) -> bool:
        return self in (Kind.RANKED, Kind.CASUAL)


@dataclass(eq=False, slots=True)
class Job:
    kind: Kind
    call: Callable[[Strength], Call]
    """What to run, once it is known how much time there is for it."""
    result: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    since: float = field(default_factory=now)
    attempts: int = 0
    strength: Strength = "full"


class JobQueue:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        # Dictionaries as queues: they keep their order, and a cancelled job leaves at once.
        self._waiting: dict[Kind, dict[Job, None]] = {kind: {} for kind in Kind}
        self._running: dict[Job, float] = {}
        self._extras_from = 0.0
        """When hints and reviews are next owed their share."""
        self._casual_in_a_row = 0
        self._wake = asyncio.Event()

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def waiting(self, kind: Kind) -> list[Job]:
        return list(self._waiting[kind])

    def every_job(self) -> list[Job]:
        return [*(job for jobs in self._waiting.values() for job in jobs), *self._running]

    def oldest(self, kind: Kind) -> Job | None:
        return next(iter(self._waiting[kind]), None)

    def add(self, job: Job) -> None:
        self._waiting[job.kind][job] = None
        self._wake.set()

    def withdraw(self, job: Job) -> None:
        self._waiting[job.kind].pop(job, None)

    async def take(self) -> Job:
        """The next job, which counts as running until it is `finished`."""
        while True:
            while job := self._next():
                self.withdraw(job)
                if not job.result.done():
                    self._running[job] = now()
                    job.strength = _strength_for(job)
                    if job.kind.is_move:
                        casual = job.kind is Kind.CASUAL
                        self._casual_in_a_row = self._casual_in_a_row + 1 if casual else 0
                    return job
            self._wake.clear()
            await self._wake.wait()

    def finished(self, job: Job) -> float:
        """Returns the seconds that it ran."""
        took = now() - self._running.pop(job)
        if not job.kind.is_move:
            # The cap keeps a job that hung from shutting the others out.
            self._extras_from = now() + min(took, 1.0) * (1 / _EXTRAS_SHARE - 1) / self._workers
        self._wake.set()
        return took

    def _next(self) -> Job | None:
        casual, extra = self.oldest(Kind.CASUAL), self._next_extra()
        # The network alone costs a ranked move almost nothing, and is far better than `basic`.
        due = (
            casual and _strength_for(casual) == "network" and self._casual_in_a_row < _MOST_IN_A_ROW
        )
        move = casual if due else self.oldest(Kind.RANKED) or casual
        if move and extra and now() >= max(self._extras_from, extra.since + _EXTRAS_AFTER):
            return extra
        return move or extra

    def _next_extra(self) -> Job | None:
        # They leave one process free for moves, if there is more than one.
        if sum(not job.kind.is_move for job in self._running) >= max(1, self._workers - 1):
            return None
        hint, step = self.oldest(Kind.HINT), self.oldest(Kind.BACKGROUND)
        return step if step and (not hint or step.since + _HINTS_LEAD < hint.since) else hint


def _strength_for(job: Job) -> Strength:
    waited = now() - job.since if job.kind is Kind.CASUAL else 0
    return next((strength for after, strength in _STEPS_DOWN if waited >= after), "full")
