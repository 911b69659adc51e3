"""A row of the score sheet: a deal's account, with the points held and any rounding."""

from typing import NamedTuple

from belote_hub.rules.cards import Trump
from belote_hub.rules.contract import Terms
from belote_hub.rules.counting import Account, Count, Line, Outcome, count_of
from belote_hub.rules.deal import Deal
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of, terms_of
from belote_hub.rules.seats import Pair, Seat, Team, add, only, team_of
from belote_hub.rules.view import announced_belotes, shown_declarations

_NOTHING = (0, 0)


class Score(NamedTuple):
    """One row of the score sheet."""

    outcome: Outcome
    capot: Team | None
    cards: Pair
    """The points in tricks, with the last trick's bonus."""
    declarations: Pair
    """What each team held that scores, before any change of hands. So is `belote`."""
    belote: Pair
    scored: Pair
    """What goes on the sheet, with any held points won."""
    held: int
    """What stays held after this deal."""
    totals: Pair
    taker: Seat | None
    trump: Trump | None
    last_trick: Pair
    collected: Pair
    """Held points won."""


def score_deal(deal: Deal, totals: Pair = (0, 0), held: int = 0, *, last: bool = False) -> Score:
    """Score a finished deal, given the totals and the held points before it.

    It is the `last` if the game has a fixed number of deals, and this one completes them.
    """
    if deal.turn is not None:
        raise ValueError("only a finished deal has a score")
    options, contract, nil = deal.options, deal.contract, _NOTHING
    if contract is None:
        return Score("passed", None, nil, nil, nil, nil, held, totals, None, None, nil, nil)
    terms = terms_of(options, deal.bids)
    assert terms is not None
    belotes = [seat for seat, _ in announced_belotes(deal)]
    count = count_of(options, deal.tricks, shown_declarations(deal), belotes)
    return score_count(options, terms, contract.taker, count, totals, held, last=last)


def score_count(
    options: Options,
    terms: Terms,
    taker: Seat,
    count: Count,
    totals: Pair = (0, 0),
    held: int = 0,
    *,
    last: bool = False,
) -> Score:
    """Score a deal of which only the terms and the count are known."""
    takers = team_of(taker)
    account = ruleset_of(options).scoring.account(options, terms, takers, count)
    scored, collected = account.total, _NOTHING
    if account.outcome != "litige":
        collected, held = only(takers if account.outcome == "made" else 1 - takers, held), 0
        scored = add(scored, collected)
    elif not last:
        scored, held = only(1 - takers, scored[1 - takers]), held + scored[takers]
    if options.rounding:
        scored = (scored[0] + 5) // 10 * 10, (scored[1] + 5) // 10 * 10
    return Score(
        outcome=account.outcome,
        capot=count.capot,
        cards=count.cards,
        declarations=count.declarations,
        belote=count.belote,
        scored=scored,
        held=held,
        totals=add(totals, scored),
        taker=taker,
        trump=terms.trump,
        last_trick=count.last_trick,
        collected=collected,
    )


def count_in(score: Score) -> Count:
    return Count(score.capot, score.cards, score.last_trick, score.declarations, score.belote)


def explain(options: Options, terms: Terms, score: Score) -> Account:
    """Why a played deal has this row. The lines add up to `scored`, and none is empty."""
    assert score.taker is not None
    takers = team_of(score.taker)
    account = ruleset_of(options).scoring.account(options, terms, takers, count_in(score))
    lines = [*account.lines, Line("collected", score.collected)]
    if score.outcome == "litige" and not score.scored[takers]:
        lines.append(Line("held", only(takers, -account.total[takers])))
    exact = add(*(line.points for line in lines))
    lines.append(Line("rounding", (score.scored[0] - exact[0], score.scored[1] - exact[1])))
    return Account(score.outcome, account.why, [line for line in lines if any(line.points)])
