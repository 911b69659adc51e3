"""What an operator does about players. It needs only the store, where the hubs find it."""

import unicodedata

from belote_hub.protocol.codes import parse_player
from belote_hub.server.community.boards import Board
from belote_hub.server.community.community import Community
from belote_hub.server.community.guests import Guest
from belote_hub.server.community.reports import Report
from belote_hub.server.hub.lobby import Lobby
from belote_hub.server.live.clocks import wall_clock
from belote_hub.server.store.interface import Store
from belote_hub.server.timings import Timings

SEARCHED_ROWS = 1000
_SEARCHED_DAYS = 7


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip()).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Moderator:
    def __init__(self, store: Store) -> None:
        self._community = Community(store, Timings(), wall_clock)
        self._lobby = Lobby(store, Timings(), wall_clock)

    async def find(self, text: str) -> dict[str, str]:
        """Names that hold `text`, by player id. It searches the boards and the public tables."""
        boards = self._community.boards
        today = boards.current("daily").day or 0
        searched = [boards.current("week"), boards.current("wins"), boards.current("rating")]
        searched += [Board("daily", today - back) for back in range(_SEARCHED_DAYS)]
        seats = (seat for table in await self._lobby.listings() for seat in table.seats)
        names = {seat.player: seat.name for seat in seats if seat.player and seat.name}
        for board in searched:
            page = await boards.page(board, "", 0, SEARCHED_ROWS)
            names |= {row.player: row.name for row in page.top}
        return {player: name for player, name in names.items() if _folded(text) in _folded(name)}

    async def hide(self, typed: str) -> Guest | None:
        player = parse_player(typed)
        return await self._tell(await self._community.guests.hide_name(player) if player else None)

    async def allow(self, typed: str) -> Guest | None:
        player = parse_player(typed)
        return await self._tell(await self._community.guests.allow_name(player) if player else None)

    async def reports(self, count: int, only: str | None = None) -> list[Report]:
        reports = self._community.reports
        return await (
            reports.latest(count) if only is None else reports.find([only.strip().lower()])
        )

    async def mute(self, typed: str, seconds: float | None) -> tuple[Guest, int | None] | None:
        """The player, and when the mute ends."""
        if (guest := await self._guest(typed)) is None:
            return None
        return guest, (await self._community.silences.impose(guest.player, seconds)).until

    async def unmute(self, typed: str) -> Guest | None:
        if (guest := await self._guest(typed)) is not None:
            await self._community.silences.lift(guest.player)
        return guest

    async def _guest(self, typed: str) -> Guest | None:
        player = parse_player(typed)
        return await self._community.guests.find(player) if player else None

    async def _tell(self, guest: Guest | None) -> Guest | None:
        if guest is not None:
            await self._community.notices.post(guest.player)
        return guest
