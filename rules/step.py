"""One move: the deal that it gives, and what it caused."""

from collections.abc import Iterator
from dataclasses import dataclass

from belote_hub.rules.cards import Move
from belote_hub.rules.deal import Deal, advance
from belote_hub.rules.declarations import belote_cards
from belote_hub.rules.effects import (
    BeloteSaid,
    BidMade,
    CardPlayed,
    ContractSettled,
    DealEnded,
    DeclarationsShown,
    Effect,
    KindsAnnounced,
    TrickWon,
)
from belote_hub.rules.view import announced_kinds, shown_declarations


@dataclass(slots=True)
class Step:
    before: Deal
    move: Move
    after: Deal

    def effects(self) -> list[Effect]:
        """What the move caused, in order. Worked out on demand, since a replay needs none of it."""
        seat, move, deal = self.before.turn, self.move, self.after
        contract = deal.contract
        assert seat is not None
        if contract is None:
            bid = BidMade(seat, move)
            return [bid, DealEnded(thrown_in=True)] if deal.turn is None else [bid]
        if self.before.contract is None:
            return [BidMade(seat, move), ContractSettled(contract.taker, contract.trump)]
        effects: list[Effect] = [CardPlayed(seat, move)]
        first_trick = not self.before.tricks
        if first_trick and (kinds := announced_kinds(deal, seat)):
            effects.append(KindsAnnounced(seat, kinds))
        if seat == contract.belote and move in (pair := belote_cards(contract.trump)):
            holds_the_other = any(card in deal.hands[seat] for card in pair)
            effects.append(BeloteSaid(seat, "belote" if holds_the_other else "rebelote"))
        if not deal.trick:
            effects.append(TrickWon(deal.tricks[-1]))
            if first_trick and contract.declarations:
                effects.append(DeclarationsShown(shown_declarations(deal)))
            if deal.turn is None:
                effects.append(DealEnded(thrown_in=False))
        return effects


def make_move(deal: Deal, move: Move) -> Step:
    """Make a move that `Deal.judge` has allowed. Like `advance`, this checks no rule."""
    return Step(deal, move, advance(deal, move))


def steps_of(deal: Deal) -> Iterator[Step]:
    """Every move of a deal again, from the first."""
    position = Deal.start(deal.deck, deal.dealer, deal.options)
    for move in deal.moves:
        yield (step := make_move(position, move))
        position = step.after
