"""Counts and latencies, in memory that does not grow with the length of a run."""

import math
from collections import Counter
from dataclasses import dataclass, field

_STEPS = 100
"""Buckets for each factor of e, so that a percentile is right to within 1%."""
_SHORTEST = 1e-6


class Histogram:
    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()
        self.worst = 0.0

    def add(self, seconds: float) -> None:
        self._buckets[math.ceil(_STEPS * math.log(max(seconds, _SHORTEST)))] += 1
        if seconds > self.worst:
            self.worst = seconds

    def percentile(self, percent: float) -> float:
        """The latency at this percentile, rounded up; 0 if nothing was added."""
        wanted = self._buckets.total() * percent / 100
        for bucket in sorted(self._buckets):
            wanted -= self._buckets[bucket]
            if wanted <= 0:
                return min(math.exp(bucket / _STEPS), self.worst)
        return 0.0


@dataclass(slots=True)
class Counts:
    until: float = math.inf
    """The end of the measurement. Moves that fall due later are left out of `latency`."""
    latency: Histogram = field(default_factory=Histogram)
    errors: Counter[str] = field(default_factory=Counter)
    moves: int = 0
    games: int = 0
    reconnections: int = 0
    spectator_frames: int = 0
    bytes_sent: int = 0
    bytes_received: int = 0
