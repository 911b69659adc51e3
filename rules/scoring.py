"""Scoring a deal, and winning the game."""

from typing import Literal, NamedTuple, Protocol

from belote_hub.rules.cards import Move, Suit
from belote_hub.rules.contract import Contract
from belote_hub.rules.declarations import BELOTE_POINTS, scoring_declarations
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
    """With the last trick."""
    declarations: Pair
    """What each team held that scores, before any change of hands."""
    belote: Pair
    scored: Pair
    """With any held points won."""
    held: int
    """What stays held after this deal."""
    totals: Pair
    taker: Seat | None
    trump: Suit | None
    last_trick: Pair
    collected: Pair
    """Held points won."""


class FinishedDeal(Protocol):
    """What a scoring may read of a `Deal`, which is built on this module."""

    @property
    def options(self) -> Options: ...
    @property
    def bids(self) -> tuple[Move, ...]: ...
    @property
    def contract(self) -> Contract | None: ...
    @property
    def tricks(self) -> tuple[Trick, ...]: ...
    @property
    def turn(self) -> Seat | None: ...


def score_deal(deal: FinishedDeal, totals: Pair = _NOTHING, held: int = 0) -> Score:
    """Score a finished deal, given the totals and the held points before it."""
    if deal.turn is not None:
        raise ValueError("only a finished deal has a score")
    if deal.contract is None:
        nil = _NOTHING
        return Score("passed", None, nil, nil, nil, nil, held, totals, None, None, nil, nil)
    taker, trump, declared, holder = deal.contract
    takers, defenders = team_of(taker), 1 - team_of(taker)

    last = team_of(deal.tricks[-1].winner)
    capot = last if all(team_of(trick.winner) == last for trick in deal.tricks) else None
    last_trick = only(last, LAST_TRICK if capot is None else CAPOT_LAST_TRICK)
    cards = add(last_trick, *(only(team_of(t.winner), t.points) for t in deal.tricks))
    scoring = scoring_declarations(declared, trump)
    declarations = add(_NOTHING, *(only(team_of(d.seat), d.points) for d in scoring))
    belote = _NOTHING if holder is None else only(team_of(holder), BELOTE_POINTS)
    count = add(cards, declarations, belote)

    outcome: Outcome
    if capot is not None:
        outcome = "made" if capot == takers else "dedans"
    elif count[takers] == count[defenders]:
        outcome = deal.options.tie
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


def winner_at(totals: Pair, target: int) -> Team | None:
    """The higher team, once either has reached the target. If they are level, play goes on."""
    if max(totals) < target or totals[0] == totals[1]:
        return None
    return totals.index(max(totals))
