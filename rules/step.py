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
    DeclarationsShown,
    Effect,
    KindsAnnounced,
    TrickWon,
)
from belote_hub.rules.ruleset import ruleset_of, terms_of
from belote_hub.rules.view import announced_kinds, shown_declarations, who_said_belote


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
            return [BidMade(seat, move)]
        if self.before.contract is None:
            terms = terms_of(deal.options, deal.bids)
            assert terms is not None
            settled = ContractSettled(contract.taker, terms.trump, terms.value, terms.multiplier)
            return [BidMade(seat, move), settled]
        effects: list[Effect] = [CardPlayed(seat, move)]
        first_trick = not self.before.tricks
        if first_trick and (kinds := announced_kinds(deal, seat)):
            effects.append(KindsAnnounced(seat, kinds))
        if contract.belote is not None and move[0] in "KQ":
            suit, suits = move[1], ruleset_of(deal.options).declaring.belote_suits(contract.trump)
            if suit in suits and who_said_belote(deal, suit) == seat:
                holds_the_other = any(card in deal.hands[seat] for card in belote_cards(suit))
                effects.append(BeloteSaid(seat, "belote" if holds_the_other else "rebelote", suit))
        if not deal.trick:
            effects.append(TrickWon(deal.tricks[-1]))
            if first_trick and contract.declarations:
                effects.append(DeclarationsShown(shown_declarations(deal)))
        return effects


def steps_of(deal: Deal) -> Iterator[Step]:
    """Replay every move of a deal, from the first."""
    position = Deal.start(deal.deck, deal.dealer, deal.options)
    for move in deal.moves:
        yield (step := Step(position, move, advance(position, move)))
        position = step.after
