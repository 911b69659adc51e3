"""Best play with all the cards open, for the review of a finished game. No bot uses this."""

import numpy as np

from belote_hub.bots.encoding import history_of
from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, Numbers, mask
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.bots.engine.transpositions import new_table
from belote_hub.rules import Deal
from belote_hub.rules.cards import Card
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.seats import Pair, team_of


def state_of(deal: Deal) -> Numbers:
    assert deal.contract is not None
    taker, trump = deal.contract.taker, deal.contract.trump
    _, hands = cards_dealt(deal.options, deal.deck, deal.dealer, taker)
    state, index = np.zeros(st.SIZE, np.int64), INDEX[trump]
    state[st.HAND : st.HAND + 4] = [mask(hand, trump) for hand in hands]
    cards = np.array([index[card] for card in deal.moves[len(deal.bids) :]], np.int64)
    outcomes.replay(history_of(deal)[-1], state, cards)
    return state


def best_with_all_cards(
    deal: Deal, totals: Pair = (0, 0), held: int = 0, deals_played: int = 0
) -> dict[Card, float]:
    """For each legal card, the deal's margin for its player's team if all play perfectly after it.

    It is empty during the bidding and once the deal is over.
    """
    if deal.contract is None or deal.turn is None:
        return {}
    state, trump = state_of(deal), deal.contract.trump
    results = np.empty(32, np.int64)
    solve(new_table(), state, mask(deal.legal, trump), 1, results)
    stakes, team = new_stakes(deal.options, totals, held, deals_played), team_of(deal.turn)
    scores = {c: outcomes.scores(state, stakes, results[INDEX[trump][c]]) for c in deal.legal}
    return {card: float(pair[team] - pair[1 - team]) for card, pair in scores.items()}
