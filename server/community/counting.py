"""Counting a stored game for its players, exactly once, however often and wherever it is tried.

A career and the id of the game counted last change in one compare-and-set, and that id joins the
player's history before another replaces it. So a game is counted if it is `last` or in the history.
Boards are then set, not added to, from the career.
"""

import logging
from collections.abc import Awaitable, Iterator, Mapping

from msgspec.structs import replace

from belote_hub.rules.seats import Seat
from belote_hub.server.community.boards import Board, Boards, sort_key, standings
from belote_hub.server.community.days import Days
from belote_hub.server.community.erasing import Eraser
from belote_hub.server.community.finished import Finished
from belote_hub.server.community.guests import GUEST, Guest, guest_key, pack_guest
from belote_hub.server.community.history import TRIM_EVERY, History
from belote_hub.server.community.tokens import LIFE
from belote_hub.server.store.futures import together
from belote_hub.server.store.interface import MAX_CONFLICTS, Store, Unavailable

log = logging.getLogger(__name__)


class Scorekeeper:
    def __init__(
        self, store: Store, history: History, boards: Boards, days: Days, eraser: Eraser
    ) -> None:
        self._store, self._history, self._boards = store, history, boards
        self._days, self._eraser = days, eraser

    async def count(self, game: Finished, guests: Mapping[str, bytes | None], *, new: bool) -> None:
        """Add the game to each player's career, history and boards.

        `guests` are their stored profiles. `new` says that these were read before the game was
        stored, so that none can have counted it.
        """
        if not self._history.keeps(game.ended):
            return
        people = game.people
        found = await together(*(self._add(game, s, guests[p], new) for s, p in people.items()))
        due = {p: guest for p, guest in zip(people.values(), found, strict=True) if guest}
        # An earlier try may have written for somebody who has been deleted since.
        gone = [] if new else [player for player in people.values() if guests[player] is None]
        for _ in range(MAX_CONFLICTS):
            await together(*map(self._eraser.finish, gone))
            if not due:
                return
            await together(*(call for p, g in due.items() for call in self._writes(game, p, g)))
            due, gone = await self._changed_meanwhile(due)
        raise Unavailable("the profiles are too busy")

    async def _add(self, game: Finished, seat: Seat, data: bytes | None, new: bool) -> Guest | None:
        player = game.people[seat]
        for _ in range(MAX_CONFLICTS):
            if (guest := GUEST.read_unless_damaged(data)) is None:
                if data is not None:
                    log.error("The profile of %s is damaged, so a game is not counted", player)
                return None
            career = guest.career
            if career.last and career.last[0] == game.id:
                return guest
            if not new and await self._history.has(player, game.id):
                return guest
            if career.last and self._history.keeps(career.last[1]):
                await self._history.add(player, *career.last)
            guest = replace(guest, career=career.with_game(game, seat))
            if await self._store.swap(guest_key(player), data, pack_guest(guest), ttl=LIFE):
                return guest
            data, new = await self._store.get(guest_key(player)), False
        raise Unavailable("the profile is too busy")

    def _writes(self, game: Finished, player: str, guest: Guest) -> Iterator[Awaitable[None]]:
        career = guest.career
        yield self._history.add(player, game.id, game.ended)
        if career.played % TRIM_EVERY == 0:
            yield self._history.trim(player)
        if game.ranked and guest.program:
            # It was marked during the game, or while an earlier try wrote its places.
            yield self._boards.erase(player)
            return
        if game.ranked:
            for board, key in standings(guest).items():
                yield self._boards.put(board, player, key)
        if (day := game.ranked_day) is not None and game.id not in career.struck:
            ours, theirs = game.totals
            yield self._boards.put(Board("daily", day), player, sort_key(ours - theirs, game.ended))
            yield self._days.add_to_field(day, game)

    async def _changed_meanwhile(
        self, written: dict[str, Guest]
    ) -> tuple[dict[str, Guest], list[str]]:
        """The profiles that changed while we wrote the boards, and the players who were deleted.

        Another game's hub may have put a newer score on a board just before ours replaced it.
        """
        stored = await self._store.get_many(list(map(guest_key, written)))
        newer, gone = {}, []
        for (player, guest), data in zip(written.items(), stored, strict=True):
            if data is None:
                gone.append(player)
            elif (now := GUEST.read_unless_damaged(data)) and _differ_on_boards(guest, now):
                newer[player] = now
        return newer, gone


def _differ_on_boards(before: Guest, now: Guest) -> bool:
    return standings(before) != standings(now) or bool(before.program) != bool(now.program)
