"""Knows every entry that was ever stored, and judges all that people are told against it."""

import asyncio
import json
import re
from collections import Counter, defaultdict

import msgspec

from belote_hub.server.formats import Unreadable
from belote_hub.server.table import log as entries
from belote_hub.server.table.changes import Moved
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.snapshot import snapshot

CARD = re.compile(r"\b[789TJQKA][SHDC]\b")
_NOT_STORED = ("claim", "spectators", "seats")


def _stored_part(state):
    seats = [{**seat, "online": None} for seat in state["seats"]]
    return {name: value for name, value in state.items() if name not in _NOT_STORED}, seats


class Oracle:
    def __init__(self):
        self.findings = []
        self.counts = Counter()
        self.tables = {}
        """After each entry, by its id. Entries of a lost tail stay."""
        self.outages = []
        self.dropped_tails = 0
        self._ids = defaultdict(list)
        self._views, self._latest = {}, {}
        self._sent, self._stored, self._acknowledged = Counter(), Counter(), Counter()
        self._time = asyncio.get_running_loop().time

    def find(self, kind, detail):
        self.findings.append((kind, f"at {self._time():.3f} s: {detail}"))

    def appended(self, log, entry):
        before, body = self.tables.get(entry.after), entries.unpack(entry.data)
        try:
            table = self.tables[entry.id] = entries.apply(before, body)
        except Unreadable:
            self.tables[entry.id] = before
            self.find("fork", f"entry {entry.seq} of {log} does not fit the one that it names")
            return
        self._latest[table.code] = table
        rivals = self._ids[table.code, entry.seq]
        if len(rivals) > self.dropped_tails:
            self.find("fork", f"{log} has {len(rivals) + 1} entries numbered {entry.seq}")
        rivals.append(entry.id)
        if before and body.checkpoint and body.checkpoint.restore() != before:
            self.find("fork", f"checkpoint {entry.seq} of {log} is not the table before it")
        self.counts[type(body.change).__name__] += 1
        if isinstance(body.change, Moved):
            self._judge_move(before, table, body)

    def _judge_move(self, before, after, body):
        seat, moved = before.turn, body.change
        if moved.move not in before.deal.legal:
            self.find("illegal", f"{moved.move} in {before.code}")
        if before.player_at(seat) and not moved.auto:
            move = before.code, before.turn_number, moved.move, before.player_at(seat)
            self._stored[move] += 1
            if self._stored[move] > self._sent[move[1:]]:
                self.find("unasked", move)
        if moved.auto and not before.sitter(seat).stand_in:
            self.counts["timeouts"] += 1
            waited = (body.at - before.since) / 1000
            began = self._time() - waited
            if waited < before.settings.clock - 0.002:
                self.find("clock", f"a turn in {before.code} timed out after {waited} s")
            deadline = began + before.settings.clock
            if any(min(end, deadline) - max(start, began) > 4 for start, end in self.outages):
                self.find("clock", f"an outage cost a turn in {before.code}")

    def asked(self, socket, request):
        if request["type"] == "move":
            self._sent[request["turn"], request["move"], socket.player] += 1

    def answered(self, socket, request, reply):
        self.counts[reply.get("code", "ok")] += 1
        if reply.get("code") in ("internal", "room_damaged", "bad_message"):
            self.find("error", f"{request} got {reply}")
        if request["type"] == "move" and reply["type"] == "ok":
            room = socket.state["room"] if socket.state else None
            move = room, request["turn"], request["move"], socket.player
            self._acknowledged[move] += 1
            self.counts["acknowledged"] += 1
            if room and self._acknowledged[move] > self._stored[move]:
                self.find("lost", f"{move} was acknowledged more often than it was stored")

    def replaced(self, person, room):
        """The newest tab was told that a newer one has its seat."""
        self.counts["replaced"] += 1
        seated = room is None or self._latest[room].seat_of(person.socket.player) is not None
        if seated and not person.old_tabs:
            self.find("replaced", f"{person.socket.player} lost the seat to nobody")

    def follows(self, socket, frame):
        state = socket.state
        if state and state["room"] == frame["room"] and frame["seq"] - state["seq"] in (0, 1):
            return True
        if state:
            self.find("view", f"{frame} cannot follow {state['room']} at {state['seq']}")
        return False

    def view(self, entry_id, seq, seat):
        if (entry_id, seat) not in self._views:
            text = msgspec.json.encode(
                snapshot(self.tables[entry_id], NOBODY, seq, seat, None)
            ).decode()
            self._views[entry_id, seat] = _stored_part(json.loads(text)), set(CARD.findall(text))
        return self._views[entry_id, seat]

    def shown(self, socket, text):
        """The socket's state has just taken in this frame."""
        state = socket.state
        seq, seat, seen = state["seq"], state["seat"], _stored_part(state)
        self.counts["frames"] += 1
        for entry_id in self._ids[state["room"], seq]:
            true, cards = self.view(entry_id, seq, seat)
            if seen == true:
                owner = seat is None or self.tables[entry_id].player_at(seat) == socket.player
                if not owner or not cards.issuperset(CARD.findall(text)):
                    self.find("leak", f"{socket.player} was sent {text}")
                return
        self.find("view", f"no table was ever as {socket.player} sees it after {text}")

    def compare_at_rest(self, memory, sockets):
        """Once all is quiet, everybody sees the stored table, and who is really there."""
        for socket in sockets:
            state = socket.state
            found, _ = memory.read(f"room:{state['room']}")
            true = found and self.view(found[-1].id, found[-1].seq, state["seat"])[0]
            if _stored_part(state) != true:
                self.find("stale", f"{socket.player} is left at {state['room']} {state['seq']}")
            here = [
                other.state["seat"] for other in sockets if other.state["room"] == state["room"]
            ]
            online = [s["seat"] for s in state["seats"] if s["online"] and not s["bot"]]
            seated = sorted(seat for seat in here if seat is not None)
            if (online, state["spectators"]) != (seated, here.count(None)):
                told = f"{online} online and {state['spectators']} watching"
                self.find("presence", f"{state['room']} has {here}, and shows {told}")
