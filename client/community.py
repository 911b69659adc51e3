"""The client's methods for what outlasts a room: the Daily, boards, the profile and reviews."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from datetime import date
from typing import Literal

from belote_hub.client.connection import Connection, frame_of
from belote_hub.client.errors import Disconnected, HubError
from belote_hub.client.exchanges import enter
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.protocol.errors import Code
from belote_hub.rules.seats import Seat

_EXPORT_PAUSE = 1.0


def _spelled(day: date | str | None) -> str | None:
    return f"{day:%Y-%m-%d}" if isinstance(day, date) else day


def _fields(frame: Frame) -> Frame:
    return {name: value for name, value in frame.items() if name not in ("type", "id")}


class Community(Connection):
    """Replies are returned as the protocol describes them."""

    async def daily(self, day: date | str | None = None) -> Table:
        """Begin or resume today's ranked attempt, or play a past day unranked."""
        request = frame_of("daily", day=_spelled(day), key=secrets.token_hex(8))
        return await enter(self._session, request)

    async def day(self, day: date | str | None = None) -> Frame:
        """How a Daily stands, with your rank, streak and deals once you have finished it."""
        return _fields(await self.request("day", day=_spelled(day)))

    async def board(
        self,
        board: Literal["daily", "week", "wins", "rating"] = "daily",
        day: date | str | None = None,
        *,
        start: int = 0,
        count: int = 10,
    ) -> Frame:
        """A leaderboard's `top`, and the rows `around` your own."""
        reply = await self.request(
            "board", board=board, day=_spelled(day), start=start, count=count
        )
        return _fields(reply)

    async def profile(self) -> Frame:
        """Your figures, your rating over time and your latest games."""
        return _fields(await self.request("profile"))

    async def game(self, game: str | None = None) -> Frame:
        """A finished game's `summary`, `sheet` and `record`: by id, by link, or this table's."""
        return _fields(await self.request("game", game=self._game(game)))

    async def review(
        self,
        game: str | None = None,
        seat: Seat | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Frame:
        """The costliest decisions of a seat, by default yours. `progress` gets done and total."""

        def tell(frame: Frame) -> None:
            if progress and frame["type"] == "progress":
                progress(frame["done"], frame["total"])

        return _fields(await self._slow("review", "review", tell, game=self._game(game), seat=seat))

    def review_link(self, game: str | None = None) -> str:
        """A link that replays a finished game in a browser."""
        return self._link(f"review={self._game(game)}")

    async def export(self) -> AsyncIterator[Frame]:
        """Each of your games that is still kept, newest first, as its `summary` and `record`."""
        after = None
        while True:
            try:
                page = await self.request("export", after=after)
            except HubError as error:
                if error.code != Code.RATE_LIMITED:
                    raise
                await asyncio.sleep(_EXPORT_PAUSE)
                continue
            for game in page["games"]:
                yield game
            if (after := page["next"]) is None:
                return

    async def transfer(self) -> str:
        """A link that gives your profile to one other device, within ten minutes."""
        return self._link(f"transfer={(await self.request('transfer'))['code']}")

    async def redeem(self, link: str) -> str:
        """The token for a transfer link or code. Give it to a new `Client` to be that player."""
        return str((await self.request("redeem", code=link))["token"])

    async def delete_profile(self) -> None:
        """Delete your profile for good, and close this client."""
        try:
            await self.request("delete_profile")
        except Disconnected as error:
            # The reply was lost, and the token is refused because the deletion did happen.
            if error.code != Code.BAD_TOKEN:
                raise
        await self.close()

    def _game(self, game: str | None) -> str:
        if game is None and (game := self.table.game) is None:
            raise ValueError("name a game: none has been played at this table")
        return game

    def _link(self, fragment: str) -> str:
        site = self._welcome.get("public_url") or self._welcome.get("network_url")
        return f"{(site or self._session.address.site).rstrip('/')}/#{fragment}"
