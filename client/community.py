"""The Daily, the boards and finished games."""

import secrets
from collections.abc import Callable
from datetime import date
from typing import Literal

from belote_hub.client.base import BaseClient, reply_fields, request_frame
from belote_hub.client.table import Table
from belote_hub.protocol.base import Frame
from belote_hub.rules.seats import Seat


class Community(BaseClient):
    async def daily(self, day: date | str | None = None) -> Table:
        """Begin or resume today's ranked attempt, or play a past day unranked."""
        request = request_frame("daily", day=_day_text(day), key=secrets.token_hex(8))
        return await self._channel.enter(request)

    async def day(self, day: date | str | None = None) -> Frame:
        """How a Daily stands, with your rank, streak and deals once you have finished it."""
        return reply_fields(await self.request("day", day=_day_text(day)))

    async def board(
        self,
        board: Literal["daily", "week", "wins", "rating", "rating_coinche"] = "daily",
        day: date | str | None = None,
        *,
        start: int = 0,
        count: int = 10,
    ) -> Frame:
        """A leaderboard's `top`, and the rows `around` your own."""
        reply = await self.request(
            "board", board=board, day=_day_text(day), start=start, count=count
        )
        return reply_fields(reply)

    async def game(self, game: str | None = None) -> Frame:
        """A finished game's `summary`, `sheet` and `record`: by id, by link, or this table's."""
        return reply_fields(await self.request("game", game=self._game(game)))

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

        request = request_frame("review", game=self._game(game), seat=seat)
        return reply_fields(await self._channel.request(request, "review", tell))

    def review_link(self, game: str | None = None) -> str:
        """A link that replays a finished game in a browser."""
        return self._link_to("review", self._game(game))

    def _game(self, game: str | None) -> str:
        if game is None and (game := self.table.game) is None:
            raise ValueError("name a game: none has been played at this table")
        return game


def _day_text(day: date | str | None) -> str | None:
    return f"{day:%Y-%m-%d}" if isinstance(day, date) else day
