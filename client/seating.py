"""Arranging a table: the host's requests, and changing seats."""

from collections.abc import Sequence
from typing import Any

from belote_hub.client.base import AnyOptions, BaseClient
from belote_hub.protocol.base import Frame
from belote_hub.rules.seats import Seat


class Seating(BaseClient):
    async def configure(self, options: AnyOptions = None, **settings: Any) -> None:
        """Change what is named. An `Options` names every option; a dict may name some."""
        await self._change("configure", options=options, settings=settings)

    async def start(self, bots: str | Sequence[str] | None = None) -> None:
        """Begin, with bots of that level, or of four levels by seat, in the empty seats."""
        await self._change("start", bots=bots)

    async def unseat(self, player: str) -> None:
        """Free that player's seat. They may come back."""
        await self._change("unseat", player=player)

    async def remove(self, player: str) -> None:
        """Free that player's seat, and keep them out until `unban`."""
        await self._change("remove", player=player)

    async def bans(self) -> list[Frame]:
        """The `player` and `name` of those whom `remove` keeps out."""
        return list((await self.request("bans"))["players"])

    async def unban(self, player: str) -> None:
        await self.request("unban", player=player)

    async def place(self, player: str, seat: Seat) -> None:
        """Move a player to that seat, and whoever was there to theirs."""
        await self._change("place", player=player, seat=seat)

    async def draw(self) -> None:
        """Draw other partners by lot."""
        await self._change("draw", terms=self.table.snapshot.get("terms"))

    async def admit(self, player: str, accept: bool = True) -> None:
        await self._change("admit", player=player, accept=accept)

    async def swap(self, player: str | None) -> None:
        """Ask another player to change seats with you. None withdraws the request."""
        # Not `request`, which leaves out a None.
        await self._channel.request({"type": "swap", "player": player})
        await self._catch_up()

    async def answer_swap(self, player: str, accept: bool = True) -> None:
        await self._change("answer_swap", player=player, accept=accept)
