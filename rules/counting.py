"""What each team won in a deal, and the form in which a game's scoring accounts for it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from belote_hub.rules.declarations import BELOTE_POINTS, Declaration
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Pair, Seat, Team, add, only, team_of
from belote_hub.rules.tricks import Trick

Outcome: TypeAlias = Literal["made", "dedans", "litige", "passed"]
Why: TypeAlias = Literal[
    "swept", "swept_by_defence",
    "more", "less", "equal",
    "reached", "short", "not_above_defence", "capot_missed",
]  # fmt: skip
"""What decided a deal: a sweep, the takers' count against the defenders', or against their bid."""
Item: TypeAlias = Literal[
    "cards", "all_cards", "declarations", "belote",
    "bid", "base", "double",
    "held", "collected", "rounding",
]  # fmt: skip

CARD_POINTS = 152
LAST_TRICK = 10
DEAL_POINTS = CARD_POINTS + LAST_TRICK


class Count(NamedTuple):
    """What each team holds at the end of a deal, before anything changes hands."""

    capot: Team | None
    cards: Pair
    """With the last trick."""
    last_trick: Pair
    declarations: Pair
    belote: Pair

    @property
    def total(self) -> Pair:
        return add(self.cards, self.declarations, self.belote)


class Line(NamedTuple):
    item: Item
    points: Pair


class Account(NamedTuple):
    """How a deal is scored. Its lines add up to each team's score."""

    outcome: Outcome
    why: Why
    lines: Sequence[Line]

    @property
    def total(self) -> Pair:
        return add(*(line.points for line in self.lines))


def count_of(
    options: Options,
    tricks: Sequence[Trick],
    scoring: Sequence[Declaration],
    belotes: Sequence[Seat],
) -> Count:
    """`scoring` has the declarations that score, and `belotes` the holder of each."""
    last = team_of(tricks[-1].winner)
    capot = last if all(team_of(trick.winner) == last for trick in tricks) else None
    last_trick = only(last, LAST_TRICK if capot is None else options.capot - CARD_POINTS)
    return Count(
        capot=capot,
        cards=add(last_trick, *(only(team_of(t.winner), t.points) for t in tricks)),
        last_trick=last_trick,
        declarations=add(*(only(team_of(d.seat), d.points) for d in scoring)),
        belote=add(*(only(team_of(seat), BELOTE_POINTS) for seat in belotes)),
    )
