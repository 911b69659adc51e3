"""Gives the engine's solver a position that has no auction or history."""

import numpy as np

from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, KINDS, WITH_A_SUIT, Numbers, mask
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.transpositions import new_table
from belote_hub.bots.positions import Position
from belote_hub.rules import DECK, points
from belote_hub.rules.cards import Card
from belote_hub.rules.counting import DEAL_POINTS, LAST_TRICK
from belote_hub.rules.seats import team_of


def card_points(position: Position) -> dict[Card, int]:
    """For each legal card, what its team takes of the points left, with any capot won or lost."""
    trump, legal = position.trump, position.legal
    cards = (card for held in (*position.hands, position.trick) for card in held)
    left = LAST_TRICK + sum(points(card, trump) for card in cards)
    results = np.empty(len(DECK), np.int64)
    solve(new_table(), _state(position, left), mask(legal, trump), 1, results)
    bonus, values = position.options.capot - DEAL_POINTS, {}
    for card in legal:
        result = int(results[INDEX[trump][card]])
        north_south = left + bonus if result > DEAL_POINTS else -bonus if result < 0 else result
        values[card] = left - north_south if team_of(position.turn) else north_south
    return values


def _state(position: Position, left: int) -> Numbers:
    """Only what the solver reads is filled in."""
    state, trump = np.zeros(st.SIZE, np.int64), position.trump
    state[st.HAND : st.HAND + 4] = [mask(hand, trump) for hand in position.hands]
    state[st.TURN], state[st.PLACE] = position.turn, len(position.trick)
    state[st.TABLE] = sum(INDEX[trump][card] << 5 * n for n, card in enumerate(position.trick))
    state[st.KIND] = KINDS.index(trump) if trump in KINDS else WITH_A_SUIT
    state[st.MAY_UNDERTRUMP] = position.options.undertrump
    # East-West are given the points that are gone, so a result is North-South's from here on.
    state[st.WON + 1] = DEAL_POINTS - left
    state[st.TRICKS : st.TRICKS + 2] = position.tricks_won or (1, 1)
    return state
