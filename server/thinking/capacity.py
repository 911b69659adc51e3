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
        self._games: dict[str, tuple[float, str | None]] = {}
        """When each was last seen, and the address that began it. The longest idle comes first."""

    def has_room_for(self, address: str | None) -> bool:
        """One address gets half of the room, so that it cannot unrank everybody else's games."""
        self._forget_idle()
        room = _RANKED_SHARE * self._workers / (_MOVES_A_SECOND * self._cost)
        own = sum(address == other for _, other in self._games.values()) if address else 0
        return len(self._games) + 1 <= room and own < room / 2

    def note_game(self, game: str, address: str | None = None) -> None:
        """A ranked game has begun, or wants a move."""
        _, address = self._games.pop(game, (0, address))
        self._games[game] = now(), address
        self._forget_idle()

    def note_cost(self, seconds: float) -> None:
        """What a move at full strength took, waits for a busy processor included."""
        self._cost += (min(seconds, _LONGEST_COUNTED) - self._cost) / _MEMORY

    def _forget_idle(self) -> None:
        games = self._games
        while games and games[oldest := next(iter(games))][0] < now() - _IDLE_AFTER:
            del games[oldest]
