"""The score sheet, and what it decides: the totals, who deals next, and who has won."""

from typing import NamedTuple

from belote_hub.rules.deal import Deal
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of
from belote_hub.rules.scoring import Score, winner_at
from belote_hub.rules.seats import Pair, Seat, Team, right_of
from belote_hub.rules.view import View, view_of


class Sheet(NamedTuple):
    """A game between two deals. It needs no cards, so a hub can make one from stored scores."""

    options: Options
    scores: tuple[Score, ...] = ()
    """One for each finished deal, thrown in or not."""

    @property
    def totals(self) -> Pair:
        return self.scores[-1].totals if self.scores else (0, 0)

    @property
    def held(self) -> int:
        return self.scores[-1].held if self.scores else 0

    @property
    def winner(self) -> Team | None:
        return winner_at(self.totals, self.options.target)

    @property
    def over(self) -> bool:
        """Ask this, not `winner`, to know whether another deal follows."""
        return self.winner is not None

    def next_dealer(self, first_dealer: Seat) -> Seat:
        return right_of(first_dealer, len(self.scores))

    def before(self, index: int) -> "Sheet":
        """The sheet as it stood when deal `index`, counted from 0, was dealt."""
        return Sheet(self.options, self.scores[:index])

    def after(self, deal: Deal) -> "Sheet":
        """The sheet with this finished deal's score as its last row."""
        score = ruleset_of(self.options).scoring.score_deal(deal, self.totals, self.held)
        return Sheet(self.options, (*self.scores, score))

    def view(self, deal: Deal, seat: Seat | None) -> View:
        """What a seat knows of the deal that follows this sheet's last row."""
        return view_of(deal, seat, self.totals, self.held)
