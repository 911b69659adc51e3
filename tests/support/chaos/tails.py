"""What a lost primary held and its replica did not, which is all that a failover may take back."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from belote_hub.server.table import log

_LOGS = "belote:log:{"
_AFTER_WAKING = 1.0
"""Seconds for a hub that was paused to pass on what had reached it."""


class End(NamedTuple):
    """Where one copy of a log ends."""

    seq: int = 0
    place: tuple = (0, 0)
    """For a room, the deal's number and how many moves it has."""


def read_logs(node):
    """Each log's entries, by its name, straight from a primary or a replica."""
    with node.client() as client:
        keys = client.keys(f"{_LOGS}*")
        reading = client.pipeline(transaction=False).execute_command("READONLY")
        for key in keys:
            reading.xrange(key)
        names = (key.decode()[len(_LOGS) : -1] for key in keys)
        return dict(zip(names, reading.execute()[1:], strict=True))


def _end(name, rows):
    if not rows:
        return End()
    seq = int(rows[-1][0].partition(b"-")[0])
    if not name.startswith("room:"):
        return End(seq)
    table = log.rebuild([fields[b"data"] for _, fields in rows])
    return End(seq, (table.deal_number, len(table.deal.moves) if table.deal else 0))


@dataclass
class LostTail:
    began: float
    """When the replica fell behind."""
    promoted: float = math.inf
    """When it had taken over."""
    logs: dict = field(default_factory=dict)
    """For each log that lost entries: its `End` on the replica, and on the primary."""
    chats: set = field(default_factory=set)
    """The logs whose chats lay on that primary."""
    pauses: list = field(default_factory=list)
    """Every pause of a hub: its URL, start and end."""
    replicated: bool = False
    """The hubs promised to say `ok` only to what a replica had."""

    def compare(self, primary, replica):
        """Both are as `read_logs` gives them."""
        for name, rows in primary.items():
            if rows[-1:] != replica.get(name, [])[-1:]:
                self.logs[name] = _end(name, replica.get(name)), _end(name, rows)

    def _in_time(self, seen):
        """A hub hears of no lost entry once the replica has taken over, unless it slept on it."""
        woke = (
            end + _AFTER_WAKING
            for hub, start, end in self.pauses
            if hub == seen.hub and start <= self.promoted and end >= self.began
        )
        return seen.at <= max([self.promoted, *woke])

    def explains_sight(self, name, sight):
        kept, last = self.logs.get(name, (End(), End()))
        return kept.seq < sight.seq <= last.seq and self._in_time(sight)

    def took_the_deck(self, name):
        """The game had no deal yet on the replica, so it may be dealt other cards."""
        return self.logs[name][0].place == End().place

    def explains_move(self, name, ack):
        kept, last = self.logs.get(name, (End(), End()))
        if not kept.place <= (ack.deal, ack.index) < last.place:
            return False
        # With no `ok` the library has only seen the move, and that sight is judged by itself.
        return not ack.ok or (not self.replicated and self._in_time(ack))

    def explains_line(self, name, line):
        # A repeat finds its line written, so it writes nothing and waits for no replica.
        promised = self.replicated and not line.repeated
        during = line.at >= self.began and (line.repeated or self._in_time(line))
        return name in self.chats and during and not promised
