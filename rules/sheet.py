"""The score sheet, and what it decides: the totals, who deals next, and who has won."""

from typing import NamedTuple

from belote_hub.rules.contract import Contract
from belote_hub.rules.deal import Deal
from belote_hub.rules.options import Options
from belote_hub.rules.ruleset import ruleset_of
from belote_hub.rules.scoring import Score, score_thrown_in, winner_at
from belote_hub.rules.seats import Pair, Seat, Team, right_of
from belote_hub.rules.view import View, shown_declarations, view_of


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
    def winner(self) -> Team | None:
        return winner_at(self.totals, self.options.target)

    @property
    def over(self) -> bool:
        """Whether the game has ended. Ask this, not `winner`, to know if another deal follows."""
        return self.winner is not None

    def next_dealer(self, first_dealer: Seat) -> Seat:
        return right_of(first_dealer, len(self.scores))

    def before(self, index: int) -> "Sheet":
        """The sheet as it stood when deal `index`, counted from 0, was dealt."""
        return Sheet(self.options, self.scores[:index])

    def after(self, deal: Deal) -> "Sheet":
        """The sheet with this finished deal's score as its last row."""
        return Sheet(self.options, (*self.scores, score_deal(deal, self.totals, self.held)))

    def view(self, deal: Deal, seat: Seat | None) -> View:
        """What a seat knows of the deal that follows this sheet's last row."""
        return view_of(deal, seat, self.totals, self.held)


def score_deal(deal: Deal, totals: Pair = (0, 0), held: int = 0) -> Score:
    """Score a finished deal, given the totals and the held points before it."""
    if deal.turn is not None:
        raise ValueError("only a finished deal has a score")
    if deal.contract is None:
        return score_thrown_in(totals, held)
    ruleset, (taker, trump, _, belote) = ruleset_of(deal.options), deal.contract
    terms = ruleset.auction.terms(deal.bids)
    assert terms is not None
    contract = Contract(taker, trump, shown_declarations(deal), belote)
    return ruleset.scoring.score_contract(deal.options, terms, contract, deal.tricks, totals, held)
