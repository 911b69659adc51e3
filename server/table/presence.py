"""What a hub knows of a table that is not in its log: who is there, and since when.

Its times are milliseconds on the hub's monotonic clock.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from belote_hub.rules.seats import Seat
from belote_hub.server.table.state import TableState


class Presence(NamedTuple):
    online: frozenset[str]
    """Players connected to their seats, and a host who is watching."""
    spectators: int
    offering: frozenset[str]
    """The online players whose clients send nonces."""
    away_since: Mapping[str, int]
    """When each seated player, or the host, went offline. Those who are online are not in it."""
    woke_at: float
    """When somebody last came back to an empty table."""
    healthy_since: float
    """Since when this hub has been running and the store has answered, without a break."""
    addresses: Mapping[str, str]
    """A keyed hash of each online player's network address. It is never sent to a client."""
    asking: frozenset[str]
    """The people who are connected, and wait for an answer to a knock or a reservation."""
    cut_off: frozenset[str]
    """Those of the offline players who have not been back since before `healthy_since`."""
    rules: Mapping[str, int]
    """The version of the rules that each seated player's latest client knows."""

    def present(self, table: TableState) -> list[Seat]:
        """The seats of people who are connected and have not left."""
        return [
            seat
            for seat, sitter in enumerate(table.seats)
            if sitter is not None and sitter.player in self.online and not sitter.left
        ]

    def absent_since(self, player: str | None) -> float | None:
        """When a player's absence began to count: not while the table was empty or the hub down."""
        since = None if player is None else self.away_since.get(player)
        return None if since is None else max(since, self.woke_at, self.healthy_since)

    def absent_before(self, moment: float) -> frozenset[str]:
        """Those whose absence has counted since this moment, or longer."""
        began = max(self.woke_at, self.healthy_since)
        return frozenset(p for p, since in self.away_since.items() if max(since, began) <= moment)


NOBODY = Presence(
    frozenset(), 0, frozenset(), {}, -math.inf, -math.inf, {}, frozenset(), frozenset(), {}
)
