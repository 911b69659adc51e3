"""The rules' options, moves and scores as they are stored.

These are types of their own, so that a change to the rules never changes stored bytes unseen.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, TypeAlias

from msgspec.structs import asdict

from belote_hub.rules.cards import DECK, Move
from belote_hub.rules.options import Options
from belote_hub.rules.seats import Pair, Seat, Team
from belote_hub.server.formats import Stored

_TRUMPS = "S", "H", "D", "C", "NT", "AT"
_TAKES = (f"take:{trump}" for trump in _TRUMPS)
_BIDS = (f"bid:{value}:{trump}" for value in (*range(80, 250, 10), "capot") for trump in _TRUMPS)

if TYPE_CHECKING:
    StoredMove: TypeAlias = Move
else:
    # Decoding refuses any other spelling, so a newer hub's move is never replayed as another.
    StoredMove = Literal[("pass", "double", "redouble", *_TAKES, *_BIDS, *DECK)]


class ClassicOptions(Stored, frozen=True):
    """The options of rules 1, which are all that a Daily has."""

    target: int = 1000
    declarations: bool = True
    tie: Literal["litige", "made", "dedans"] = "litige"
    undertrump: bool = True

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(**options.to_dict())

    def for_rules(self) -> Options:
        return _checked(self)


@lru_cache(maxsize=64)  # Every deal needs them, and checking takes as long as judging a move.
def _checked(options: ClassicOptions) -> Options:
    return Options(**asdict(options))


class StoredOptions(ClassicOptions, frozen=True, omit_defaults=True):
    variant: Literal["classic", "coinche"] = "classic"
    no_and_all_trump: bool = False
    deals: int = 0
    rounding: bool = False
    safe_belote: bool = True
    thrown_in: Literal["next_dealer", "same_dealer", "dealer_takes"] = "next_dealer"
    capot: Literal[252, 250, 162] = 252
    scoring: Literal["points_and_bid", "bid_only"] = "points_and_bid"
    must_beat_defence: bool = True


class ScoreRow(NamedTuple):
    """A deal's score as it is stored. The rules' `Score` explains the fields."""

    outcome: Literal["made", "dedans", "litige", "passed"]
    capot: Team | None
    cards: Pair
    declarations: Pair
    belote: Pair
    scored: Pair
    held: int
    totals: Pair
    taker: Seat | None
    trump: Literal["S", "H", "D", "C", "NT", "AT"] | None
    last_trick: Pair
    collected: Pair
