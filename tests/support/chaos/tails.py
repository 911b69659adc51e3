"""What a lost primary held and its replica did not, which is all that a failover may take back."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from belote_hub.server.community.chats import chat_key
from belote_hub.server.table import log

_LOGS, _KEYS = "belote:log:{", "belote:key:"
_AFTER_WAKING = 1.0
"""Seconds for a hub that was paused to pass on what had reached it."""


class End(NamedTuple):
    """Where one copy of a log ends."""

    seq: int = 0
    place: tuple = (0, 0)
    """For a room, the deal's number and how many moves it has."""


def _read(node, pattern, command, *arguments):
    with node.client() as client:
        keys = client.keys(pattern)
        reading = client.pipeline(transaction=False).execute_command("READONLY")
        for key in keys:
            reading.execute_command(command, key, *arguments)
        return zip(map(bytes.decode, keys), reading.execute()[1:], strict=True)


class Contents:
    """The logs, chats and games' results of a primary or a replica, read straight from it."""

    def __init__(self, node):
        logs = _read(node, f"{_LOGS}*", "XRANGE", "-", "+")
        self.logs = {key[len(_LOGS) : -1]: rows for key, rows in logs}
        self.keys = {
            key.removeprefix(_KEYS): value
            for kind in ("chat", "result")
            for key, value in _read(node, f"{_KEYS}{kind}:*", "GET")
        }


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
    keys: set = field(default_factory=set)
    """The chats and results that the replica did not have as the primary did."""
    pauses: list = field(default_factory=list)
    """Every pause of a hub: its URL, start and end."""
    replicated: bool = False
    """The hubs promised to say `ok` only to what a replica had."""

    def compare(self, primary, replica):
        """Both are `Contents`."""
        for name, rows in primary.logs.items():
            if rows[-1:] != (kept := replica.logs.get(name, []))[-1:]:
                self.logs[name] = _end(name, kept), _end(name, rows)
        self.keys = {key for key, _ in primary.keys.items() - replica.keys.items()}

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
        return chat_key(name) in self.keys and during and not promised
