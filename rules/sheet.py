"""The score sheet, and what it decides: the totals, who deals next, and who has won."""

from typing import NamedTuple

from belote_hub.rules.counting import DEAL_POINTS
from belote_hub.rules.deal import Deal
from belote_hub.rules.options import Options
from belote_hub.rules.score import Score, score_deal
from belote_hub.rules.seats import Pair, Seat, Team, right_of
from belote_hub.rules.view import View, view_of


class Sheet(NamedTuple):
    """A game between two deals. It needs no cards, so a hub can make one from stored scores."""

    options: Options
    scores: tuple[Score, ...] = ()
    """One score for each finished deal, thrown in or not."""

    @property
    def totals(self) -> Pair:
        return self.scores[-1].totals if self.scores else (0, 0)

    @property
    def held(self) -> int:
        return self.scores[-1].held if self.scores else 0

    @property
    def deals_played(self) -> int:
        """A deal that was thrown in does not count."""
        return sum(score.taker is not None for score in self.scores)

    @property
    def winner(self) -> Team | None:
        if not self.options.deals:
            return winner_at(self.totals, self.options.target)
        return winner_at(self.totals, 0) if self.over else None

    @property
    def over(self) -> bool:
        """Whether the game has ended. Ask this, not `winner`: a draw has none."""
        deals = self.options.deals
        return self.deals_played >= deals if deals else self.winner is not None

    def next_dealer(self, first_dealer: Seat) -> Seat:
        stays = self.options.thrown_in == "same_dealer"
        return right_of(first_dealer, self.deals_played if stays else len(self.scores))

    def before(self, index: int) -> "Sheet":
        """The sheet as it stood when deal `index`, counted from 0, was dealt."""
        return Sheet(self.options, self.scores[:index])

    def after(self, deal: Deal) -> "Sheet":
        """The sheet with this finished deal's score as its last row."""
        last = self.deals_played + 1 == self.options.deals
        score = score_deal(deal, self.totals, self.held, last=last)
        return Sheet(self.options, (*self.scores, score))

    def view(self, deal: Deal, seat: Seat | None) -> View:
        """What a seat knows of the deal that follows this sheet's last row."""
        return view_of(deal, seat, self.totals, self.held, self.deals_played)


def winner_at(totals: Pair, target: int) -> Team | None:
    """The winner: the higher team, once either has reached the target. A tie has none."""
    if max(totals) < target or totals[0] == totals[1]:
        return None
    return totals.index(max(totals))


def most_contracts(target: int) -> int:
    """The most deals with a taker that a classic game can have, unless it is level at the end."""
    return 2 * target // DEAL_POINTS + 1
