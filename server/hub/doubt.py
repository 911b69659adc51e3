"""Whether a request may have been chosen for cards that a failover has taken back.

A move names only its turn's number, and after a lost tail that number can come again with other
cards. Nothing in a request says which of the two its sender had seen. So the first one that could
be for the lost cards is refused, and so is all that the client sent before it heard that.
"""

import math
from typing import NamedTuple, Self

from belote_hub.rules.cards import Move
from belote_hub.server.live.clocks import monotonic
from belote_hub.server.table.state import TableState

_PROBE_WAIT = 5000
"""Milliseconds after a refusal at which a client that answers no probe is believed anyway."""


class Position(NamedTuple):
    """The cards that a table showed at one turn."""

    turn: int
    deal: object = None
    """Equal for two positions of one deal whose turns are numbered alike. None if unknown."""
    moves: tuple[Move, ...] = ()

    @classmethod
    def of(cls, table: TableState) -> Self:
        turn, deal = table.turn_number, table.deal
        if deal is None:
            return cls(turn, table.match and table.match.id)
        # A deal's last move begins no new turn.
        first_turn = turn - len(deal.moves) + (deal.turn is None)
        return cls(turn, (table.game.id, deal.deck, table.undos, first_turn), deal.moves)

    def leads_to(self, later: "Position") -> bool:
        """Whether `later` is this position, or came from it by more moves of the same deal."""
        return self.deal == later.deal and self.moves == later.moves[: len(self.moves)]


class Doubt:
    """The lost positions that one connection was shown, and may still be answering."""

    def __init__(self, room: str, lost: Position, earlier: "Doubt | None") -> None:
        self.room = room
        self._lost: tuple[Position, ...] = (lost,)
        if earlier is not None and earlier.room == room:
            self._lost += earlier._lost
        self._refused_at = math.inf

    @property
    def has_refused(self) -> bool:
        return self._refused_at < math.inf

    def note_refusal(self) -> None:
        self._refused_at = min(self._refused_at, monotonic())

    def is_over(self, room: str, turn: int | None) -> bool:
        """A client that names a turn beyond the lost ones has seen the table as it is now."""
        if room != self.room or monotonic() - self._refused_at >= _PROBE_WAIT:
            return True
        return turn is not None and all(turn > lost.turn for lost in self._lost)

    def covers(self, table: TableState, turn: int | None) -> bool:
        """Whether a request could be for other cards than these. It may name no `turn`."""
        now = Position.of(table)
        if turn is None:
            return not all(lost.leads_to(now) for lost in self._lost)
        return not all(turn > lost.turn or now.leads_to(lost) for lost in self._lost)
