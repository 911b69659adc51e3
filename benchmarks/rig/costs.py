"""What hubs and their Redis spend on a crowd's moves."""

from collections.abc import Sequence

from belote_hub.cli.loadtest.crowd import Crowd
from benchmarks.rig.hubs import RunningHub
from benchmarks.rig.processes import Failed

DEAL_MOVES = 34
"""32 cards, and two bids or so."""
ANYWHERE_IN_A_DEAL = range(DEAL_MOVES)
"""Head starts. Tables in step would all score and deal in the same few seconds, or never."""


class Meter:
    """Counts from when it is made. Make it after seating, which resets the crowd's counts."""

    def __init__(self, hubs: Sequence[RunningHub], crowd: Crowd) -> None:
        self._hubs, self._counts = hubs, crowd.counts
        self._before, self._moves_before = self._cpu(), self._counts.moves

    def _cpu(self) -> tuple[float, float]:
        redis = self._hubs[0].store.redis
        return sum(hub.process.cpu() for hub in self._hubs), redis.cpu() if redis else 0

    @property
    def moves(self) -> int:
        if self._counts.errors:
            raise Failed(f"the load met errors: {dict(self._counts.errors)}")
        return self._counts.moves - self._moves_before

    def per_move(self) -> dict[str, float]:
        if not self.moves:
            raise Failed("no move was made")
        (hub, redis), (hub_before, redis_before) = self._cpu(), self._before
        return {
            "hub_us": 1e6 * (hub - hub_before) / self.moves,
            "redis_us": 1e6 * (redis - redis_before) / self.moves,
        }
