"""Classic scoring of a deal, and winning the game."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from belote_hub.rules.cards import Suit
from belote_hub.rules.contract import Contract, Terms
from belote_hub.rules.declarations import BELOTE_POINTS
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Pair, Seat, Team, add, only, team_of
from belote_hub.rules.tricks import Trick

Outcome = Literal["made", "dedans", "litige", "passed"]

DEAL_POINTS = 162
"""The cards and the last trick together."""
LAST_TRICK = 10
CAPOT_LAST_TRICK = 100
_NOTHING = (0, 0)


class Score(NamedTuple):
    """One row of the score sheet."""

    outcome: Outcome
    capot: Team | None
    cards: Pair
    """The points in tricks, with the last trick's bonus."""
    declarations: Pair
    """What each team held that scores, before any change of hands."""
    belote: Pair
    scored: Pair
    """What goes on the sheet, with any held points won."""
    held: int
    """What stays held after this deal."""
    totals: Pair
    taker: Seat | None
    trump: Suit | None
    last_trick: Pair
    collected: Pair
    """Held points won."""


def score_thrown_in(totals: Pair, held: int) -> Score:
    nil = _NOTHING
    return Score("passed", None, nil, nil, nil, nil, held, totals, None, None, nil, nil)


def score_contract(
    options: Options,
    terms: Terms,
    contract: Contract,
    tricks: Sequence[Trick],
    totals: Pair,
    held: int,
) -> Score:
    """Score a deal that was played out, given the totals and the held points before it."""
    taker, trump, scoring, holder = contract
    takers, defenders = team_of(taker), 1 - team_of(taker)

    last = team_of(tricks[-1].winner)
    capot = last if all(team_of(trick.winner) == last for trick in tricks) else None
    last_trick = only(last, LAST_TRICK if capot is None else CAPOT_LAST_TRICK)
    cards = add(last_trick, *(only(team_of(t.winner), t.points) for t in tricks))
    declarations = add(_NOTHING, *(only(team_of(d.seat), d.points) for d in scoring))
    belote = _NOTHING if holder is None else only(team_of(holder), BELOTE_POINTS)
    count = add(cards, declarations, belote)

    outcome: Outcome
    if capot is not None:
        outcome = "made" if capot == takers else "dedans"
    elif count[takers] == count[defenders]:
        outcome = options.tie
    else:
        outcome = "made" if count[takers] > count[defenders] else "dedans"

    if outcome == "litige":
        won, collected, held = only(defenders, count[defenders]), _NOTHING, held + count[takers]
    else:
        winners = takers if outcome == "made" else defenders
        winners_take_all = capot is not None or outcome == "dedans"
        everything = sum(cards) + sum(declarations)
        won = add(only(winners, everything), belote) if winners_take_all else count
        collected, held = only(winners, held), 0
    scored = add(won, collected)
    return Score(
        outcome=outcome,
        capot=capot,
        cards=cards,
        declarations=declarations,
        belote=belote,
        scored=scored,
        held=held,
        totals=add(totals, scored),
        taker=taker,
        trump=trump,
        last_trick=last_trick,
        collected=collected,
    )


def most_contracts(target: int) -> int:
    """The most deals with a taker that a game can have, unless it is level at the target."""
    return 2 * target // DEAL_POINTS + 1


def winner_at(totals: Pair, target: int) -> Team | None:
    """The winner: the higher team, once either has reached the target. A tie has none."""
    if max(totals) < target or totals[0] == totals[1]:
        return None
    return totals.index(max(totals))
