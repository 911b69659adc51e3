"""Coinche's scoring: the takers must reach their bid, which is itself worth points."""

from belote_hub.rules.contract import Terms
from belote_hub.rules.counting import Account, Count, Line, Why
from belote_hub.rules.notation import CAPOT_BID
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Team, only

BASE = 160
CAPOT_BASE = 250


def _why(options: Options, terms: Terms, takers: Team, count: Count) -> Why:
    own, theirs = count.total[takers], count.total[1 - takers]
    if count.capot is not None:
        return "swept" if count.capot == takers else "swept_by_defence"
    if terms.value == CAPOT_BID:
        return "capot_missed"
    if own < terms.value:
        return "short"
    return "not_above_defence" if options.must_beat_defence and own <= theirs else "reached"


def account(options: Options, terms: Terms, takers: Team, count: Count) -> Account:
    why = _why(options, terms, takers, count)
    made = why in ("swept", "reached")
    winners = takers if made else 1 - takers
    forfeit = not made or terms.multiplier > 1
    lines = [Line("bid", only(winners, terms.value))]
    if options.scoring == "points_and_bid":
        if forfeit:
            of_capot = terms.value == CAPOT_BID or count.capot is not None
            lines.append(Line("base", only(winners, CAPOT_BASE if of_capot else BASE)))
        else:
            lines.append(Line("cards", count.cards))
        all_to_winners = forfeit or count.capot is not None
        declared = only(winners, sum(count.declarations)) if all_to_winners else count.declarations
        lines.append(Line("declarations", declared))
    stake = sum(line.points[winners] for line in lines)
    lines.append(Line("double", only(winners, stake * (terms.multiplier - 1))))
    lost = forfeit and not options.safe_belote
    lines.append(Line("belote", only(winners, sum(count.belote)) if lost else count.belote))
    return Account("made" if made else "dedans", why, lines)
