"""A game among several people is ranked only on terms that each of them accepted."""

from support.simulation.history import terms_of
from support.simulation.rules.rule import Rule


class Consent(Rule):
    def stored(self, step):
        table = step.after
        if not step.starts_game or len(table.people) < 2:
            return
        if silent := [p for p in table.people.values() if not self._said_yes(p, step)]:
            self.require("no yes", not table.game.ranked, f"{table.code} never asked {silent}")
        elif table.game.ranked:
            self.oracle.counts["ranked games of several"] += 1

    def _said_yes(self, player, step):
        room, past, ledger = step.after.code, step.was, self.ledger
        if ledger.asking(player, room, "start"):
            return True
        bots = [seat for seat, sitter in enumerate(step.after.seats) if not sitter.player]

        def fit(shown):
            """A listing leaves out some terms, and the level of a seat with no bot is none."""
            terms = terms_of(step.after)
            same_bots = all(shown.get("bots", terms["bots"])[s] == terms["bots"][s] for s in bots)
            return same_bots and all(
                shown.get(t, terms[t]) == terms[t] for t in {*terms} - {"bots"}
            )

        if not fit(terms_of(step.before)):
            return False
        since = max(past.asked_at, past.seated_at.get(player, 0))
        sent = ledger.asking(player, room, "agree", "rematch", "join", since=since)
        return player in past.yes or any(
            fit(each.shown) if "terms" in each.fields else each.fields["type"] == "rematch"
            for each in sent
            if not each.reconnecting
        )
