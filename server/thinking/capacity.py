"""How many ranked games the experts can promise their full strength to.

Games are counted as well as the queue watched, because a crowd that starts at once has begun its
games before the queue shows it.
"""

from typing import Final

from belote_hub.server.thinking.queue import now

_RANKED_SHARE: Final = 0.35
"""Of the processes' time. A first trick costs well over twice the mean, games that began together
reach theirs together, and the Daily and tables of friends must still find room."""
_MOVES_A_SECOND: Final = 0.55
"""Of the three bots of a solo game whose person takes 2 s a move."""
_FIRST_GUESS: Final = 0.006
_LONGEST_COUNTED: Final = 0.1
_MEMORY: Final = 500
"""About how many of the latest moves make the mean cost."""
_IDLE_AFTER: Final = 30.0
"""Seconds without a bot's move after which a game is not counted."""


class Capacity:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._cost = _FIRST_GUESS
        self._last_seen: dict[str, float] = {}
        """By game, the longest idle first."""

    @property
    def has_room(self) -> bool:
        self._forget_idle()
        demand = (len(self._last_seen) + 1) * _MOVES_A_SECOND * self._cost
        return demand <= _RANKED_SHARE * self._workers

    def note_game(self, game: str) -> None:
        """A ranked game has begun, or wants a move."""
        self._last_seen.pop(game, None)
        self._last_seen[game] = now()
        self._forget_idle()

    def note_cost(self, seconds: float) -> None:
        """What a move at full strength took, waits for a busy processor included."""
        self._cost += (min(seconds, _LONGEST_COUNTED) - self._cost) / _MEMORY

    def _forget_idle(self) -> None:
        seen = self._last_seen
        while seen and seen[oldest := next(iter(seen))] < now() - _IDLE_AFTER:
            del seen[oldest]
