"""A room that was ever public keeps a public room's protections."""

from belote_hub.server.table.changes import Seating
from support.simulation.rules.rule import Rule


class Protections(Rule):
    def stored(self, step):
        before, table = step.before, step.after
        if not step.past.ever_public or table.phase != "playing":
            return
        if step.starts_game:
            self._judge_start(table)
        elif before.game.ranked:
            self._judge_change(before, table, step.change)

    def _judge_start(self, table):
        if not 10 <= table.settings.clock <= 60:
            detail = f"{table.code} is ranked with a clock of {table.settings.clock}"
            self.require("ranked clock", not table.game.ranked, detail)

    def _judge_change(self, before, table, change):
        if table.paused or table.knocks or table.people != before.people:
            self.require("protection", False, f"{change} in the ranked game of {table.code}")
        for seat, player in table.people.items() if isinstance(change, Seating) else ():
            sitter = table.sitter(seat)
            if sitter.stand_in and not (sitter.left or before.sitter(seat).stand_in):
                away = self.oracle.was_long_away(player, table.code)
                self.require("protection", away, f"{player} was given a stand-in in {table.code}")

    def answered(self, socket, request, reply):
        if request["type"] in ("knock", "pause", "stand_in") and reply.get("code") == "not_allowed":
            table, past = self.oracle.latest(request.get("room", socket.room))
            if past.ever_public and table.settings.visibility == "private":
                self.oracle.counts["refused in a room that was public"] += 1


class Addresses(Rule):
    """Opponents who share an address cannot throw a stranger's rating away."""

    def stored(self, step):
        if step.starts_game and step.past.ever_public:
            self.oracle.among_strangers.add(step.after.game.id)

    def shown(self, socket):
        state = socket.state
        if state["game"] in self.oracle.among_strangers and state["ranked"] and not state["deal"]:
            at = [self.ledger.addresses.get(each["player"]) for each in state["played_by"]]
            shared = any(at[one] == at[other] for one in (0, 2) for other in (1, 3))
            detail = f"{state['room']} has {at}, and `unrated` is {state['unrated']}"
            if None not in at and shared and len(set(at)) > 1:
                self.require("shared address", not state["rated"] and state["unrated"], detail)
            elif None not in at:
                self.require("own addresses", state["unrated"] != "address", detail)
