"""You keep your seat until you leave, enter another room, are removed or replaced, or are offline
for 45 s between games at a public table.
"""

from belote_hub.server.table.changes import Moved
from support.simulation.history import holders
from support.simulation.rules.rule import Rule

_ENTERING = ("create", "solo", "quick", "join", "watch", "knock", "reserve")
_LATE_WRITE = 6
"""Entering a room succeeds even if the write that leaves the last one has yet to arrive."""


class Seats(Rule):
    def __init__(self, oracle):
        super().__init__(oracle)
        self._lineups, self._reconnected = {}, set()

    def stored(self, step):
        before, table = step.before, step.after
        if step.ends_game:
            lineup = [sitter.player for sitter in table.seats]
            self._lineups.setdefault(table.game.id, []).append(lineup)
        if table.seats is before.seats:
            return
        now = holders(table)
        for player, seat in holders(before).items():
            if player not in now:
                cause = self._why_lost(player, seat, before, table)
                self.oracle.counts[f"seat lost: {cause}"] += 1
                self.require("seat lost", cause, f"{player} in {table.code}, by {step.change}")
            elif now[player] != seat:
                self.require("seat moved", self._may_move(player, before), f"{player} was moved")
            elif before.phase == "playing" and not isinstance(step.change, Moved):
                self._judge_stand_in(player, before.sitter(seat), table.sitter(seat), table)
        if step.starts_game and before.phase == "over":
            self._judge_rematch(before, step.was)

    def _why_lost(self, player, seat, before, table):
        ledger, room, playing = self.ledger, table.code, before.phase == "playing"
        if ledger.asking(player, room, "leave", "give_up", "watch"):
            return "left"
        if player in ledger.forgotten or ledger.requests(player, "delete_profile", since=0):
            return "no profile"
        entering = ledger.requests(player, *_ENTERING, since=ledger.now() - _LATE_WRITE)
        if any(sent.room != room for sent in entering):
            return "entered another room"
        removals = ledger.asking(before.host, room, "remove", "unseat")
        if not playing and any(sent.fields["player"] == player for sent in removals):
            return "removed"
        long_away = self.oracle.was_long_away(player, room)
        admitted = (sent.fields["player"] for sent in ledger.asking(before.host, room, "admit"))
        if table.player_at(seat) in admitted:
            # Giving a ranked game's seat away gives its player a loss.
            return "replaced" if long_away or not (playing and before.game.ranked) else None
        if not playing and before.settings.visibility == "public" and long_away:
            return "offline"
        return None

    def _may_move(self, player, table):
        asking, room = self.ledger.asking, table.code
        asked = any(swap.player == player for swap in table.swaps)
        by_host = asking(table.host, room, "place", "draw")
        return asked or by_host or asking(player, room, "join", "answer_swap")

    def _judge_stand_in(self, player, old, new, table):
        if old.chosen and not new.stand_in:
            # A claim is a move of one's own.
            own = self.ledger.asking(player, table.code, "join", "stand_in", "claim")
            ended = any(not sent.reconnecting for sent in own)
            self.require("chosen stand-in", ended, f"{player} did not end theirs in {table.code}")

    def _judge_rematch(self, table, past):
        """A game that nobody started needs the vote of all but those who are long gone."""
        ledger, room = self.ledger, table.code
        if not ledger.asking(table.host, room, "start"):
            for player in holders(table):
                votes = ledger.asking(player, room, "rematch", since=0)
                voted = any(sent.fields["game"] == table.game.id for sent in votes)
                fair = voted or self.oracle.was_long_away(player, room)
                self.require("rematch", fair, f"{room} began without {player}'s vote")

    def answered(self, socket, request, reply):
        if request["type"] == "join" and reply["type"] == "ok" and not socket.state:
            self._reconnected.add(socket)
        if reply.get("code") == "removed":
            room = request.get("room")
            bans = (self.ledger.asking(p, room, "remove", since=0) for p in list(self.ledger.sent))
            banned = any(sent.fields["player"] == socket.player for each in bans for sent in each)
            self.require("ban", banned, f"{socket.player} is kept out of {room} with no ban")

    def audit(self, profile, tables):
        player, listed = profile["player"], profile["tables"]
        # A fault can come between taking a seat and noting it in the player's list.
        if self.ledger.steady_for(self.ledger.now()):
            held = {t.code for t in tables if player in holders(t)}
            missing = held - {each["listing"]["room"] for each in listed}
            self.require("listed", not missing, f"{player} is not told of a seat in {missing}")

    def shown(self, socket):
        state = socket.state
        if socket in self._reconnected:
            self._reconnected.remove(socket)
            if state["seat"] is not None and state["phase"] == "playing":
                own = state["seats"][state["seat"]]
                self.oracle.counts["chosen stand-ins kept"] += own["chosen"]
                back = own["chosen"] or not own["stand_in"]
                self.require("back", back, f"{socket.player} came back to a stand-in")
        if state["phase"] == "over":
            named = [each["player"] for each in state["played_by"]]
            true = named in self._lineups.get(state["game"], [named])
            self.require("played by", true, f"{state['game']} was not played by {named}")
