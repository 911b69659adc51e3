"""Nobody is kept waiting for ever: not by a staller, and not for the answer to a request."""

from belote_hub.server.table.changes import Dealt
from support.simulation.history import holders
from support.simulation.rules.rule import Rule

_SLACK = 6
"""Seconds for a bot to think, for another hub to take over, and for the watch to come round."""
_RECOVERY = 12
"""Seconds after a fault in which hubs may not yet know who is there."""
_STRAY_CLAIMS = 35
"""Seconds for which a lost tail can show somebody in a room that their hub has freed."""


def _recovered(ledger):
    return ledger.steady_for(_RECOVERY) and ledger.now() - ledger.went_back_at >= _STRAY_CLAIMS


class _Timed(Rule):
    """Counts how long things last, in the seconds in which the hubs and the store are well."""

    def __init__(self, oracle):
        super().__init__(oracle)
        self._lasted = {}

    def limit(self, check, key, seconds, detail, *, counting=True):
        """Call it each second that something lasts. A second in which it does not starts anew."""
        now = self.ledger.now()
        lasted, last_seen = self._lasted.get((check, key), (0, now))
        if now - last_seen > 1.5 or not _recovered(self.ledger):
            lasted = 0
        self._lasted[check, key] = lasted + counting, now
        if counting and lasted in (1, seconds):
            self.require(check, lasted < seconds, f"{detail} for {seconds} s")

    def seated(self, table):
        return {p: s for p, s in holders(table).items() if self.ledger.is_seated(p, table.code)}


class Progress(_Timed):
    def watch(self, table, past):
        if not (seated := self.seated(table)):
            return
        room, key = table.code, (table.code, table.turn_number, table.phase, table.turn)
        if table.phase == "playing" and table.paused and table.waiting_for in seated.values():
            self.limit(
                "wait over",
                (room, table.waiting_for),
                _SLACK,
                f"{room} has waited for somebody who is back",
            )
        if table.phase == "over" and all(seat in table.rematch for seat in seated.values()):
            absent = frozenset(holders(table)) - set(seated)
            # A hub can take 25 s to notice that somebody has gone, and then waits for them.
            key = *key, *(self.ledger.last_seated(player, room) for player in absent)
            self.limit("rematch stalled", key, 45 + 25 + _SLACK, f"{room} has all its votes")
        elif table.phase == "playing" and table.turn is not None:
            self._watch_turn(table, past, key)
        elif table.phase == "playing" and not table.solo:
            self.limit("deal stalled", key, 10 + _SLACK, f"{room} has not dealt")

    def _watch_turn(self, table, past, key):
        sitter, clock = table.sitter(table.turn), table.settings.clock
        detail = f"{table.code} has waited for {sitter}"
        if not sitter.player or sitter.stand_in:
            self.limit("bot stalled", key, _SLACK, detail)
        elif clock:
            lapse = past.lapses.get(sitter.player)
            short = lapse is not None and lapse.timeouts >= 2
            # A turn's clock begins again once after a pause, and once if the table was empty.
            clocks = 3 if table.settings.visibility == "private" else 2
            check, most = ("staller", 5) if short else ("turn stalled", clock)
            self.limit(check, key, clocks * most + _SLACK, detail, counting=not table.paused)


class SlowAnswers(Rule):
    """A shuffle waits for a client that is connected, and slow to give its promise."""

    def __init__(self, oracle):
        super().__init__(oracle)
        self._started = {}

    def stored(self, step):
        if step.starts_game:
            self._started[step.after.game.id] = step.past.at, step.after.game.fairness

    def answered(self, socket, request, reply):
        if request["type"] == "promise" and request["game"] in self._started:
            at, fairness = self._started[request["game"]]
            waited = self.ledger.now() - at
            awaited = socket.player in [fairness.seats[seat] for seat in fairness.expected]
            all_along = socket.life.start < at - 1 and _recovered(self.ledger)
            if awaited and all_along and 1 < waited < 5:
                in_time = reply.get("code") != "too_late"
                self.require("slow answer", in_time, f"{request} was too late after {waited} s")


class Requests(_Timed):
    """A request for a seat reaches somebody who can answer it, or is withdrawn."""

    def __init__(self, oracle):
        super().__init__(oracle)
        self._held_at, self._asker_seen = {}, {}

    def watch(self, table, past):
        room, seated, there = table.code, self.seated(table), self.ledger.may_be_connected
        for asker in (each.player for each in (*table.knocks, *table.queue)):
            if there(asker, room):
                self._asker_seen[asker, room] = self.ledger.now()
            elif seated:
                self.limit("withdrawn", (room, asker), _SLACK, f"{asker} has been gone from {room}")
        if table.knocks and any(not table.sitter(seat).stand_in for seat in seated.values()):
            seat = holders(table).get(table.host)
            if not there(table.host, room) or (seat is not None and table.sitter(seat).stand_in):
                key = room, table.host
                self.limit("unheard", key, 10 + _SLACK, f"a knock at {room} has had no active host")
        if table.queue and seated and table.phase != "playing" and len(holders(table)) < 4:
            self.limit("queue", (room, table.queue[0]), _SLACK, f"{room} has had a seat to give")

    def stored(self, step):
        before, room, now = step.before, step.after.code, self.ledger.now()
        # The host's `start` can come in the moment before the hub gives a seat.
        hasty = step.past.at - step.was.at < 1 or not _recovered(self.ledger)
        if step.starts_game and before.queue and not (hasty and self._host_starts(before)):
            full = len(step.after.people) == 4
            self.require("queue", full, f"{room} began with a bot while {before.queue} waited")
        if isinstance(step.change, Dealt) and before.queue and not before.game.ranked:
            full = len(before.people) == 4
            self.require("bot's seat", full, f"{room} dealt to a bot while {before.queue} waited")
        if step.after.seats is before.seats:
            return
        for player in {*holders(before), *holders(step.after)}:
            self._held_at[player, room] = now
        for player in holders(step.after).keys() - holders(before).keys():
            if before.is_asking(player) and _recovered(self.ledger):
                just_now = now - self._asker_seen.get((player, room), now) < 3
                there = just_now or self.ledger.may_be_connected(player, room)
                self.require("asker is there", there, f"{player} was seated in {room}, though gone")

    def _host_starts(self, table):
        return self.ledger.asking(table.host, table.code, "start")

    def told(self, socket, frame):
        if frame["type"] == "verdict" and frame["accepted"]:
            player, room = socket.player, frame["room"]
            lately = self.ledger.now() - self._held_at.get((player, room), -99) < 10
            true = lately or player in self.oracle.latest(room)[0].people.values()
            if _recovered(self.ledger):
                self.require("verdict", true, f"{player} has no seat in {room}")
