"""Organising a contest. All but `create_contest` act on the one that the client follows."""

import secrets
from typing import Any

from belote_hub.client.base import AnyOptions
from belote_hub.client.contests import Contests
from belote_hub.protocol.contests import TableAction
from belote_hub.rules import Options
from belote_hub.rules.seats import Pair, Seat


class Organising(Contests):
    async def create_contest(self, name: str, options: AnyOptions = None, **format: Any) -> str:
        """Make a contest, and return its code. Write the format's `break` as `break_`."""
        given = {field.removesuffix("_"): value for field, value in format.items()}
        if isinstance(options, Options) and not options.deals:
            options = {n: v for n, v in options.to_dict().items() if n != "deals"}
        fields = {"name": name, "options": options, "format": given, "key": secrets.token_hex(8)}
        return str((await self.request("contest_create", **fields))["contest"])

    async def draw_round(self, round: int) -> None:
        """Draw that round, once the one before is over. Its rooms then exist."""
        await self._about(None, "contest_round", round=round)

    async def order_table(self, round: int, table: int, action: TableAction) -> None:
        """`start` with stand-ins, `end` after this deal, `forfeit`, `pause` or `resume`."""
        await self._about(None, "contest_table", round=round, table=table, action=action)

    async def substitute(
        self, round: int, table: int, seat: Seat, player: str, *, stays: bool = False
    ) -> None:
        """Give an absent player's seat to another. One who `stays` also joins the pair."""
        fields = {"round": round, "table": table, "seat": seat, "player": player, "stays": stays}
        await self._about(None, "contest_substitute", **fields)

    async def correct(self, round: int, table: int, totals: Pair | None) -> None:
        """Give a finished table other totals. None takes the correction back."""
        request = {"contest": self._contest(None), "round": round, "table": table, "totals": totals}
        # Not `request`, which leaves out a None.
        await self._channel.request({"type": "contest_correct", **request})

    async def pair(self, entrant: str, other: str) -> None:
        """Make one pair of two entrants who lack a partner."""
        await self._about(None, "contest_pair", entrant=entrant, other=other)

    async def part(self, entrant: str) -> None:
        """Part a pair that has not been drawn."""
        await self._about(None, "contest_part", entrant=entrant)

    async def edit_entrant(
        self, entrant: str, *, title: str | None = None, back: bool = False
    ) -> None:
        """Name an entrant, or bring a withdrawn one `back`."""
        await self._about(None, "contest_entrant", entrant=entrant, title=title, back=back)

    async def configure_contest(self, **changes: Any) -> None:
        """Change its `name`, `rounds`, `break_`, or whether entries are `closed`."""
        given = {field.removesuffix("_"): value for field, value in changes.items()}
        if unknown := given.keys() - {"name", "rounds", "break", "closed"}:
            raise TypeError(f"a contest's {min(unknown)} cannot be changed")
        await self._about(None, "contest_configure", **given)

    async def post_notice(self, text: str) -> None:
        await self._about(None, "contest_notice", text=text)

    async def appoint(self, player: str, on: bool = True) -> None:
        """Name another organiser, or end their role."""
        await self._about(None, "contest_organiser", player=player, on=on)
