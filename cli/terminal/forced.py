"""Playing a forced card for the player, as late as they might have played a choice."""

import asyncio
import random
import time
from collections import deque
from contextlib import suppress

from belote_hub.client import Client, HubError, Table

_USUAL = (1.2, 1.8, 2.5, 3.4)
"""Seconds over a choice, until the player's own are known."""
_ALONE = 0.4
_LONGEST = 6.0


class ForcedCards:
    def __init__(self, client: Client) -> None:
        self.on = False
        self._client, self._rng = client, random.Random()
        self._thoughts = deque(_USUAL, maxlen=12)
        self._choosing_since: float | None = None
        self._timed_out = False
        self._pending: asyncio.Task[None] | None = None

    def on_own_card(self, *, by_bot: bool) -> None:
        if self._choosing_since is not None and not by_bot:
            self._thoughts.append(min(time.monotonic() - self._choosing_since, _LONGEST))
        self._choosing_since, self._timed_out = None, by_bot

    def on_turn(self, table: Table) -> None:
        self.cancel()
        if table.seat is None or not table.legal or table.legal[0] not in table.hand:
            return
        if len(table.legal) > 1:
            self._choosing_since = time.monotonic()
        # A move would tell the hub that somebody who is away is here.
        elif self.on and not (self._timed_out or table.seats[table.seat]["stand_in"]):
            self._pending = asyncio.create_task(self._play(table, table.legal[0], table.turn))

    def cancel(self) -> None:
        if self._pending is not None:
            self._pending.cancel()

    async def _play(self, table: Table, card: str, turn: int | None) -> None:
        wait = self._rng.choice(self._thoughts) * self._rng.uniform(0.85, 1.15)
        if table.snapshot["solo"] or len(table.hand) == 1:
            wait = _ALONE
        await asyncio.sleep(min(wait, (table.snapshot["settings"]["clock"] or 2 * _LONGEST) / 2))
        with suppress(HubError):  # The next event says what is wrong.
            await self._client.move(card, turn)
