"""Best play with all the cards open, for the review of a finished game. No bot uses this."""

import numpy as np

from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, Numbers, mask
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.bots.engine.transpositions import new_table
from belote_hub.rules import Deal
from belote_hub.rules.cards import Card
from belote_hub.rules.dealing import full_hands
from belote_hub.rules.seats import Pair, right_of, team_of


def state_of(deal: Deal) -> Numbers:
    assert deal.contract is not None
    taker, trump, options = deal.contract.taker, deal.contract.trump, deal.options
    state, index = np.zeros(st.SIZE, np.int64), INDEX[trump]
    state[st.HAND : st.HAND + 4] = [
        mask(h, trump) for h in full_hands(deal.deck, deal.dealer, taker)
    ]
    rules = int(options.undertrump), int(options.declarations)
    cards = np.array([index[card] for card in deal.moves[len(deal.bids) :]], np.int64)
    outcomes.replay(state, (right_of(deal.dealer), taker, index[deal.upcard], *rules), cards)
    return state


def best_with_all_cards(deal: Deal, totals: Pair = (0, 0), held: int = 0) -> dict[Card, float]:
    """For each legal card, the deal's margin for its player's team if all play perfectly after it.

    It is empty during the bidding and once the deal is over.
    """
    if deal.contract is None or deal.turn is None or deal.options.rules > 1:
        return {}
    state, trump = state_of(deal), deal.contract.trump
    results = np.empty(32, np.int64)
    solve(new_table(), state, mask(deal.legal, trump), results)
    stakes, sign = new_stakes(deal.options, totals, held), -1 if team_of(deal.turn) else 1
    return {
        card: float(sign * outcomes.margin(state, stakes, results[INDEX[trump][card]]))
        for card in deal.legal
    }
