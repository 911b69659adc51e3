"""The leaderboards: sorted sets of players, set from careers and so safe to write again."""

from collections.abc import Callable
from typing import NamedTuple

from belote_hub.protocol.base import BoardKind
from belote_hub.server.community import calendar
from belote_hub.server.community.guests import Guest, Guests
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import Ranked, Store
from belote_hub.server.timings import DAY

NEIGHBOURS = 3
_LIVES = {"daily": calendar.KEPT + 2 * DAY, "week": 8 * DAY}
_LATE_DAYS = 10
"""A game that is counted late renews its Daily's board, which can then last this much longer."""
_SECONDS = 2**32


class Board(NamedTuple):
    kind: BoardKind
    day: int | None = None

    @property
    def name(self) -> str:
        day = "" if self.day is None else f":{calendar.spelled(self.day)}"
        return f"board:{self.kind}{day}"


_RATING, _RATING_COINCHE = Board("rating"), Board("rating_coinche")


class Row(NamedTuple):
    rank: int
    player: str
    name: str
    score: int


class Page(NamedTuple):
    size: int
    top: list[Row]
    around: list[Row]


def sort_key(score: int, at: int) -> float:
    """Among equal scores the earlier is greater. Exact in a double for scores up to two million."""
    return score * _SECONDS + (_SECONDS - 1 - at // 1000)


def _score(key: float) -> int:
    return int(key // _SECONDS)


def standings(guest: Guest) -> dict[Board, float]:
    """A player's sort key on each board that they are on, other than the Dailies'."""
    if guest.program:
        return {}
    career, places = guest.career, {}
    if career.wins.count:
        places[Board("wins")] = sort_key(career.wins.count, career.wins.at)
    if career.week.count:
        places[Board("week", career.week.monday)] = sort_key(career.week.count, career.week.at)
    for board, past in (_RATING, career.ratings), (_RATING_COINCHE, career.ratings_coinche):
        if past:
            at, shown = past[-1]
            places[board] = sort_key(shown, at)
    return places


class Boards:
    def __init__(self, store: Store, now: Callable[[], int], guests: Guests) -> None:
        self._store, self._now, self._guests = store, now, guests

    def current(self, kind: BoardKind) -> Board:
        today = calendar.day_at(self._now())
        return Board(kind, {"daily": today, "week": calendar.monday_of(today)}.get(kind))

    async def put(self, board: Board, player: str, key: float) -> None:
        await self._store.set_score(board.name, player, key, ttl=_LIVES.get(board.kind))

    def counting(self, ended: int) -> list[Board]:
        """The boards that count a win of that moment."""
        return [Board("wins"), Board("week", calendar.monday_of(calendar.day_at(ended)))]

    async def remove(self, board: Board, player: str) -> None:
        await self._store.remove_member(board.name, player)

    async def size(self, board: Board) -> int:
        return await self._store.size(board.name)

    async def rank(self, board: Board, player: str) -> int | None:
        place = await self._store.place(board.name, player)
        return None if place is None else place[0] + 1

    async def page(self, board: Board, player: str, start: int, count: int) -> Page:
        store = self._store
        size, top, rank = await together(
            self.size(board), store.page(board.name, start, count), self.rank(board, player)
        )
        first, near = 0, []
        if rank is not None:
            first = max(0, rank - 1 - NEIGHBOURS)
            near = await store.page(board.name, first, rank + NEIGHBOURS - first)
        players = {member for member, _ in (*top, *near)}
        people = await self._guests.people(players)
        names = {member: person.name for member, person in people.items() if not person.program}
        # A board is not told when a guest expires, and a hub that died may have left a program on
        # it. So such rows are removed as they are read.
        stale = players - names.keys()
        await together(*(store.remove_member(board.name, member) for member in stale))

        def rows(members: list[Ranked], before: int) -> list[Row]:
            kept = (member for member in members if member.member in names)
            return [
                Row(place, member, names[member], _score(key))
                for place, (member, key) in enumerate(kept, before + 1)
            ]

        return Page(size - len(stale), rows(top, start), rows(near, first))

    async def erase(self, player: str) -> None:
        today = calendar.day_at(self._now())
        days = range(today - calendar.KEPT_DAYS - _LATE_DAYS, today + 2)
        boards = [Board("wins"), _RATING, _RATING_COINCHE, *(Board("daily", day) for day in days)]
        boards += [Board("week", day) for day in days[-22:] if day == calendar.monday_of(day)]
        await together(*(self._store.remove_member(board.name, player) for board in boards))
