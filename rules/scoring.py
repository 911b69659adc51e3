"""Classic scoring: the takers must count more than the defenders."""

from belote_hub.rules.contract import Terms
from belote_hub.rules.counting import Account, Count, Line, Outcome, Why
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Team, only


def _judge(options: Options, takers: Team, count: Count) -> tuple[Outcome, Why]:
    own, theirs = count.total[takers], count.total[1 - takers]
    if count.capot is not None:
        return ("made", "swept") if count.capot == takers else ("dedans", "swept_by_defence")
    if own == theirs:
        return options.tie, "equal"
    return ("made", "more") if own > theirs else ("dedans", "less")


def account(options: Options, terms: Terms, takers: Team, count: Count) -> Account:
    outcome, why = _judge(options, takers, count)
    cards, declared, belote = Line("cards", count.cards), count.declarations, count.belote
    if outcome == "dedans" or count.capot is not None:
        winners = 1 - takers if outcome == "dedans" else takers
        cards = Line("all_cards", only(winners, sum(count.cards)))
        declared = only(winners, sum(declared))
        if outcome == "dedans" and not options.safe_belote:
            belote = only(winners, sum(belote))
    return Account(outcome, why, [cards, Line("declarations", declared), Line("belote", belote)])
