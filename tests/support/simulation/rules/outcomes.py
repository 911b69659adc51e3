"""Who wins and loses by a game.

The table shows whether it is ranked before the first card. Nobody's action outside the play cancels
another's win or gives them a loss. Only a player who was away from a healthy hub is blamed. A void
game counts for nobody.
"""

from collections import defaultdict

from belote_hub.server.table.changes import Settled
from support.simulation.history import holders
from support.simulation.rules.rule import Rule

_TWO_TURNS = 20
"""Seconds, on the shortest clock that a ranked game can have."""
_PAGE = 20
"""Games in a profile."""


def _is_cheap_win(summary):
    """A concession earns no ranked win or rating if it came early, or from bots alone."""
    if not summary["won"] or summary.get("stopped", {}).get("why") != "conceded":
        return False
    opponents = summary["seats"][1 - summary["seat"] % 2 :: 2]
    early = 2 * max(summary["totals"]) < summary["target"]
    return early or not any(seat["player"] for seat in opponents)


class Standing(Rule):
    """A game stays as ranked and as rated as it was shown before the first card."""

    def __init__(self, oracle):
        super().__init__(oracle)
        self._first, self._excused = {}, set()
        self._known = {}
        """The games whose secret the hub has taken, and how many tails had been lost by then."""

    def stored(self, step):
        before, table = step.before, step.after
        if before.phase == "playing" and before.game.ranked and not table.game.ranked:
            by_own_hand = len(before.game.people) == 1 and (
                table.undos > before.undos or not step.past.ever_public
            )
            shown = any(self.ledger.asking(p, table.code, "show_secret") for p in self.ledger.sent)
            if by_own_hand or shown:
                self._excused.add(table.game.id)

    def shown(self, socket):
        state = socket.state
        if (game := state["game"]) is None:
            return
        now = state["ranked"], state["rated"]
        first = self._first.setdefault(game, now) if not state["deal"] else self._first.get(game)
        if first not in (None, now) and (now[0] or game not in self._excused):
            self.require("as shown", False, f"{game} began as {first}, and is shown as {now}")

    def answered(self, socket, request, reply):
        if request["type"] == "show_secret" and reply["type"] == "ok":
            table, _ = self.oracle.latest(socket.room)
            in_play = table.phase == "playing" and table.game.id == request["game"]
            if in_play and self.ledger.steady_for(0.1):
                self.require("known cards", not table.game.ranked, f"{table.code} is still ranked")

    def audit(self, profile, tables):
        for summary in profile["games"]:
            game = summary["game"]
            if game in self._first and game not in self._excused and not summary["abandoned"]:
                ranked, rated = self._first[game]
                counts = rated and not summary["void"] and summary["winner"] is not None
                counts = counts and not _is_cheap_win(summary)
                same = (summary["ranked"], summary["rating_change"] is not None) == (ranked, counts)
                self.require("as shown", same, f"{summary} began as {self._first[game]}")


class Blame(Rule):
    def __init__(self, oracle):
        super().__init__(oracle)
        self._away = defaultdict(set)
        """By game: who was away at its end. A game can end twice if the store goes back."""
        self._idle = defaultdict(set)
        """By game: who did not play their last two turns, however short those were."""
        self._away_last = {}
        """By game: who was away when its table last changed."""
        self._played = defaultdict(set)

    def stored(self, step):
        table = step.after
        # Until then a game is only in its room, which an outage of days can lose.
        if isinstance(step.change, Settled):
            for player in table.game.people.values():
                self._played[player].add(table.game.id)
        if not (table.phase == "playing" or step.ends_game):
            return
        game = table.game
        away = {p for p in game.people.values() if self._is_away(p, table, step.past)}
        self._away_last[game.id] = away
        if step.ends_game:
            self._away[game.id] |= away
            idle = {player for player, lapse in step.past.lapses.items() if lapse.turns >= 2}
            self._idle[game.id] |= away | idle

    def _is_away(self, player, table, past):
        if table.game.people.get(seat := holders(table).get(player)) != player:
            return True  # Whether they lost it fairly is another rule's question.
        if (lapse := past.lapses.get(player)) is None or lapse.turns < 2:
            return False
        since = min(lapse.since, self.ledger.last_seated(player, table.code, for_at_least=3))
        return table.sitter(seat).chosen or self.ledger.healthy_seconds(player, since) >= _TWO_TURNS

    def audit(self, profile, tables):
        for summary in profile["games"]:
            if summary["ranked"] and summary["seat"] is not None:
                self._judge_game(profile["player"], summary)
        # A failover can split the several writes that count a game.
        if len(profile["games"]) < _PAGE and not self.oracle.dropped_tails:
            self._judge_figures(profile)

    def _judge_game(self, player, summary):
        game, team_won = summary["game"], summary["winner"] == summary["seat"] % 2
        if summary["abandoned"]:
            blamed = not summary["void"]
            fair = not blamed or player in self._away_last[game]
            self.require("abandoned", fair, f"{player} was there, and loses {summary}")
        elif team_won and not summary["won"]:
            absent = (self._idle if summary["void"] else self._away)[game]
            self.require("blame", player in absent, f"{player} was there for {summary}")
        elif team_won:
            self.require("win", not summary["void"], f"{player} won nothing by {summary}")

    def _judge_figures(self, profile):
        began = [summary for summary in profile["games"] if summary["seat"] is not None]
        counted = [summary for summary in began if not summary["void"]]
        figures = {
            "played": len(counted),
            "won": sum(summary["won"] for summary in counted),
            "ranked_wins": sum(s["won"] and s["ranked"] and not _is_cheap_win(s) for s in counted),
            "ratings": sum(summary["rating_change"] is not None for summary in counted),
        }
        shown = profile | {"ratings": len(profile["ratings"] + profile["ratings_coinche"])}
        listed = self._played[profile["player"]] <= {summary["game"] for summary in began}
        right = listed and all(shown[name] == figures[name] for name in figures)
        self.require("figures" if counted == began else "void", right, f"{profile}: {figures}")
