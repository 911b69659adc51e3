"""What the auction settles for the rest of the deal."""

from typing import NamedTuple

from belote_hub.rules.cards import Trump
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.seats import Seat


class Terms(NamedTuple):
    """What the winning bid promised. The auction reads it from the bids, so no deal stores it."""

    place: int
    """The winning bid's place among the bids, from 0."""
    trump: Trump
    value: int = 0
    """The points bid, in an auction that names any. A capot counts as 250."""
    multiplier: int = 1
    """What a double or a redouble multiplies the score by."""


class Contract(NamedTuple):
    """Who took and in what, with what the full hands hold."""

    taker: Seat
    trump: Trump
    declarations: tuple[Declaration, ...]
    """Every seat's declarations, scoring or not."""
    belote: Seat | None
    """Who was dealt the king and queen of trumps. In all-trump, one of those who were."""
