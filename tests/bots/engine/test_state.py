"""The engine has its own copy of the rules, in bits. It must agree with the real ones."""

import numpy as np
import pytest

from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import mask
from belote_hub.bots.engine.stakes import new_stakes
from belote_hub.bots.hindsight import state_of
from belote_hub.bots.memory import Memory
from belote_hub.rules import Options
from belote_hub.rules.score import score_deal
from support.positions import every_turn, position, turn_view


def test_a_finished_deal_scores_as_the_rules_score_it():
    seen = set()
    for seed in range(400):
        deal, held = every_turn(seed)[-1], seed % 3 * 40
        score, state = score_deal(deal, held=held), state_of(deal)
        result = -90 if score.capot == 1 else score.cards[0]
        assert tuple(state[st.DECLARED : st.DECLARED + 2]) == score.declarations, seed
        assert score.capot is not None or state[st.WON] == result
        margin = outcomes.margin(state, new_stakes(deal.options, (0, 0), held), result)
        assert margin == score.scored[0] - score.scored[1], seed
        seen.add((score.outcome, score.capot is not None))
    assert {("made", True), ("made", False), ("dedans", True), ("dedans", False)} <= seen


@pytest.mark.parametrize(("tie", "margin"), [("litige", -81), ("made", 30), ("dedans", -192)])
def test_equal_counts_follow_the_option(tie, margin):
    hands = "JH 9H AH KH 7S 8S 9S TS / QH TH 8H 7H JS QS KS AS / "
    deal = position(hands + "7D 8D 9D TD JD QD KD AD / 7C 8C 9C TC JC QC KC AC", taker=0)
    assert outcomes.margin(state_of(deal), new_stakes(Options(tie=tie), (0, 0), 30), 81) == margin


def test_the_network_is_told_only_what_the_seat_could_work_out():
    for seed in range(40):
        for deal in every_turn(seed)[-33:-1]:
            memory, state = Memory(turn_view(deal)), state_of(deal)
            unseen = mask(memory.unseen, memory.trump)
            for seat in {0, 1, 2, 3} - {deal.turn}:
                may_hold = memory.may_hold(seat)
                assert set(deal.hands[seat]) <= set(may_hold), seed
                assert unseen & ~state[st.BARRED + seat] == mask(may_hold, memory.trump), seed


def test_near_the_target_the_points_that_win_the_game_count_for_most():
    deal = every_turn(2, "basic")[-2]
    state = state_of(deal)

    def worth(totals, result):
        sums = np.zeros((32, 2))
        stakes = new_stakes(Options(), totals, 0)
        outcomes.add_solved(stakes, state, np.full(32, result), 1.0, sums)
        return sums[:, 1].sum()

    state[st.DECLARED : st.BELOTE + 2], state[st.TAKER] = 0, 0
    assert worth((0, 0), 100) - worth((0, 0), 99) == pytest.approx(2)
    assert worth((900, 900), 100) - worth((900, 900), 99) > 100
