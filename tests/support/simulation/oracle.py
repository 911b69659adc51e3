"""Knows every entry that was ever stored, and judges all that people are told against it."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict

import msgspec

from belote_hub.server.contest import log as contest_entries
from belote_hub.server.formats import Unreadable
from belote_hub.server.table import log as entries
from belote_hub.server.table.changes import Moved
from belote_hub.server.table.presence import NOBODY
from belote_hub.server.table.snapshot import snapshot
from support.chaos.witness import moves_of
from support.simulation.history import Step, first_past, next_past
from support.simulation.ledger import Ledger
from support.simulation.rules.consent import Consent
from support.simulation.rules.identity import Identity
from support.simulation.rules.old_programs import OldPrograms
from support.simulation.rules.outcomes import Blame, Standing
from support.simulation.rules.seats import Seats
from support.simulation.rules.strangers import Addresses, Protections
from support.simulation.rules.waiting import Progress, Requests, SlowAnswers

RULES = (
    Consent,
    Protections,
    Addresses,
    Standing,
    Blame,
    Seats,
    Progress,
    SlowAnswers,
    Requests,
    Identity,
    OldPrograms,
)
NETWORK = "198.51.100."
"""Everybody's address begins with this, which must never be stored or sent."""
CARD = re.compile(r"\b[789TJQKA][SHDC]\b")
_NOT_STORED = ("claim", "spectators", "seats", "next_game", "link_key")
_GRACE = 45
_ROOM_LIFE = 3600


def _stored_part(state):
    seats = [{**seat, "online": None} for seat in state["seats"]]
    facts = {name: value for name, value in state.items() if name not in _NOT_STORED}
    # The rest of the outlook depends on who is online, and is compared at rest.
    return facts, seats, state["next_game"] and state["next_game"]["unasked"]


class Oracle:
    def __init__(self):
        self.findings = []
        self.counts = Counter()
        self.tables = {}
        """After each entry, by its id. Entries of a lost tail stay."""
        self.pasts = {}
        self.ledger = Ledger()
        self.among_strangers = set()
        self.dropped_tails = 0
        self._ids = defaultdict(list)
        self._views, self._latest = {}, {}
        self._sent, self._stored, self._acknowledged = Counter(), Counter(), Counter()
        self._chosen_after = defaultdict(list)
        """For each turn, move and player: what had been played, each time that they chose it."""
        self._time = asyncio.get_running_loop().time
        self._epochs = set()
        """What the wall clock has read at the simulation's start, before and after each step."""
        self.rules = [rule(self) for rule in RULES]

    def find(self, kind, detail):
        self.findings.append((kind, f"at {self._time():.3f} s: {detail}"))

    def require(self, check, holds, detail):
        """Count one use of a check. Its name is also that of the finding."""
        self.counts[f"check {check}"] += 1
        if not holds:
            self.find(check, detail)

    def latest(self, room):
        """The table after the room's latest entry, and its past."""
        return self.tables[self._latest[room]], self.pasts[self._latest[room]]

    def was_long_away(self, player, room):
        """Whether a hub may hold that this player has been away from it for 45 s."""
        ledger = self.ledger
        steady = ledger.steady_for(2 * _GRACE)
        # After a fault a hub may have missed a short visit, or the end of a longer one.
        since = ledger.last_seated(player, room, for_at_least=0.5 if steady else 25)
        return ledger.healthy_seconds(player, since) >= _GRACE - (2 if steady else 25)

    def _when(self, stored):
        """A time in an entry that is being appended, on the simulation's clock."""
        now = self._time()
        self._epochs.add(round(time.time() - now, 3))
        return min((stored / 1000 - epoch for epoch in self._epochs), key=lambda at: abs(at - now))

    def contest(self, memory, code):
        return contest_entries.rebuild([entry.data for entry in memory.read(f"contest:{code}")[0]])

    def appended(self, log, entry):
        if log.startswith("contest:"):
            return
        before, body = self.tables.get(entry.after), entries.unpack(entry.data)
        try:
            table = self.tables[entry.id] = entries.apply(before, body)
        except Unreadable:
            self.tables[entry.id], self.pasts[entry.id] = before, self.pasts.get(entry.after)
            self.find("fork", f"entry {entry.seq} of {log} does not fit the one that it names")
            return
        if before is None:
            self._forget_if_expired(table.code)
        self._latest[table.code] = entry.id
        rivals = self._ids[table.code, entry.seq]
        if len(rivals) > self.dropped_tails:
            self.find("fork", f"{log} has {len(rivals) + 1} entries numbered {entry.seq}")
        rivals.append(entry.id)
        if before and body.checkpoint and body.checkpoint.restore() != before:
            self.find("fork", f"checkpoint {entry.seq} of {log} is not the table before it")
        self.counts[type(body.change).__name__] += 1
        at = self._when(body.at)
        if before is None:
            self.pasts[entry.id] = first_past(table, at)
            return
        was = self.pasts[entry.after]
        past = self.pasts[entry.id] = next_past(was, before, table, body.change, at, self.ledger)
        if isinstance(body.change, Moved):
            self._judge_move(before, body.change, was, at)
        for rule in self.rules:
            rule.stored(Step(before, table, body.change, was, past))

    def _forget_if_expired(self, room):
        """A `create` that is repeated after a long outage gives the old code to a new room."""
        if room in self._latest and self._time() - self.pasts[self._latest[room]].at > _ROOM_LIFE:
            for key in [key for key in self._ids if key[0] == room]:
                del self._ids[key]

    def _judge_move(self, before, moved, was, at):
        seat = before.turn
        if moved.move not in before.deal.legal:
            self.find("illegal", f"{moved.move} in {before.code}")
        if before.player_at(seat) and not moved.auto:
            move = before.code, before.turn_number, moved.move, before.player_at(seat)
            self._stored[move] += 1
            if self._stored[move] > self._sent[move[1:]]:
                self.find("unasked", move)
            chosen = self._chosen_after[move[1:]]
            if chosen and None not in chosen:
                meant = list(before.deal.moves) in chosen
                self.require("other cards", meant, f"{move} was chosen after {chosen}")
        if moved.auto and not before.sitter(seat).stand_in:
            self.counts["timeouts"] += 1
            waited, clock = was.clock_ran + at - was.at, before.settings.clock
            if (lapse := was.lapses.get(before.player_at(seat))) and lapse.timeouts >= 2:
                clock = min(clock, 5)
            if before.paused or waited < clock - 0.01:
                self.find("clock", f"a turn in {before.code} timed out after {waited} s")
            began, deadline = was.clock_set, min(at, was.clock_set + clock)
            if any(min(o.end, deadline) - max(o.start, began) > 4 for o in self.ledger.outages):
                self.find("clock", f"an outage cost a turn in {before.code}")

    def chose(self, socket, request, *, blindly=False):
        """Somebody has decided on a move, and may send it later."""
        after = None if blindly else moves_of(socket.state["deal"])
        self._chosen_after[request["turn"], request["move"], socket.player].append(after)

    def asked(self, socket, request):
        self.ledger.asked(socket, request)
        if request["type"] == "move":
            self._sent[request["turn"], request["move"], socket.player] += 1

    def answered(self, socket, request, reply):
        self.counts[reply["code"] if reply["type"] == "error" else "ok"] += 1
        self.ledger.answered(socket, request, reply)
        for rule in self.rules:
            rule.answered(socket, request, reply)
        if reply.get("code") in ("internal", "room_damaged", "bad_message"):
            self.find("error", f"{request} got {reply}")
        if request["type"] == "move" and reply["type"] == "ok":
            room = socket.state["room"] if socket.state else None
            move = room, request["turn"], request["move"], socket.player
            self._acknowledged[move] += 1
            self.counts["acknowledged"] += 1
            if room and self._acknowledged[move] > self._stored[move]:
                self.find("lost", f"{move} was acknowledged more often than it was stored")

    def told(self, socket, frame, text):
        if NETWORK in text:
            self.find("leak", f"{socket.player} was sent an address: {text}")
        if frame["type"] not in ("ok", "error", "snapshot", "events"):
            for rule in self.rules:
                rule.told(socket, frame)

    def watch(self, table, past):
        for rule in self.rules:
            rule.watch(table, past)

    def audit(self, profiles, tables):
        for rule in self.rules:
            rule.at_rest()
            for profile in profiles:
                rule.audit(profile, tables)

    def replaced(self, person, room):
        """The newest tab was told that a newer one has its seat."""
        self.counts["replaced"] += 1
        seated = room is None or self.latest(room)[0].seat_of(person.socket.player) is not None
        # Claims on either side of a lost tail are ordered by the wall clock.
        unordered = self.dropped_tails and self.counts["step_clock_back"]
        if seated and not person.old_tabs and not unordered:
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
        if state["phase"] != "playing":
            terms = state["terms"], state["options"], state["settings"]
            self.ledger.saw_terms(socket.player, state["room"], *terms)
        for rule in self.rules:
            rule.shown(socket)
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
        if "fork" in dict(self.findings):
            return  # A forked log holds no one table to compare with.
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
            elif found:
                self._compare_outlook(state, self.tables[found[-1].id])
        for key, (value, _) in memory.data.items():
            if NETWORK in repr(value):
                self.find("leak", f"{key} holds an address")

    def _compare_outlook(self, state, table):
        online = frozenset(seat["player"] for seat in state["seats"] if seat["online"])
        true = snapshot(table, NOBODY._replace(online=online), 0, None, None).next_game
        if state["next_game"] != json.loads(msgspec.json.encode(true)):
            self.find("stale", f"{state['room']} shows {state['next_game']}, and not {true}")
