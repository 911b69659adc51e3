"""What the auction settles for the rest of the deal."""

from typing import NamedTuple

from belote_hub.rules.cards import Suit
from belote_hub.rules.declarations import Declaration
from belote_hub.rules.seats import Seat


class Contract(NamedTuple):
    taker: Seat
    trump: Suit
    declarations: tuple[Declaration, ...]
    """Every seat's, scoring or not."""
    belote: Seat | None
    """Who was dealt the king and queen of trumps."""
