"""The engine has its own copy of the rules, in bits. It must agree with the real ones."""

import random
from dataclasses import replace

import numpy as np
import pytest

from belote_hub.bots.encoding import history_of
from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine import outcomes
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.stakes import WORTH, new_stakes
from belote_hub.bots.hindsight import state_of
from belote_hub.bots.memory import Memory
from belote_hub.rules import Options
from belote_hub.rules.contract import Terms
from belote_hub.rules.counting import Count
from belote_hub.rules.score import score_count, score_deal
from belote_hub.rules.seats import only
from support.positions import every_option, every_turn, position, turn_view


def test_a_finished_deal_scores_as_the_rules_score_it():
    seen = set()
    for seed in range(600):
        deal = every_turn(seed, "random", every_option)[-1]
        held = seed % 3 * 40 if deal.upcard else 0
        score, state = score_deal(deal, held=held, last=deal.options.deals == 1), state_of(deal)
        result = {None: score.cards[0], 0: 252, 1: -90}[score.capot]
        assert tuple(state[st.DECLARED : st.DECLARED + 2]) == score.declarations, seed
        assert score.capot is not None or state[st.WON] == result
        stakes = new_stakes(deal.options, (0, 0), held)
        assert outcomes.scores(state, stakes, result) == score.scored, seed
        seen.add((deal.options.variant, state[st.KIND], score.outcome))
    assert len({case for case in seen if case[2] != "litige"}) == 2 * 3 * 2


def test_any_count_scores_as_the_rules_score_it_under_any_options():
    """Played deals seldom end level, in a sweep or exactly on the bid, so these are made up."""
    rng, state, seen = random.Random(1), np.zeros(st.SIZE, np.int64), set()
    for _ in range(10_000):
        options, taker = every_option(rng), rng.randrange(4)
        terms, held = Terms(0, "H"), rng.choice([0, 81])
        if options.variant == "coinche":
            terms, held = Terms(0, "H", rng.choice([80, 100, 160, 250]), rng.choice([1, 2, 4])), 0
        result = rng.choice([252, -90, 0, 162, 81, 71, 91, 80, 82, 100, rng.randrange(163)])
        capot = {252: 0, -90: 1}.get(result)
        cards = (result, 162 - result) if capot is None else only(capot, options.capot)
        declared = only(rng.randrange(2), rng.choice([0, 0, 20, 150]))
        belote = rng.choice([0, 0, 20, 40]), rng.choice([0, 0, 20])
        count = Count(capot, cards, (0, 0), declared, belote)
        score = score_count(options, terms, taker, count, (0, 0), held, last=options.deals == 1)
        state[st.DECLARED : st.BELOTE + 2] = *declared, *belote
        state[[st.TAKER, st.VALUE, st.MULTIPLIER]] = taker, terms.value, terms.multiplier
        scores = outcomes.scores(state, new_stakes(options, (0, 0), held), result)
        assert scores == score.scored, (options, terms, taker, count)
        seen.add(score.outcome)
    assert seen == {"made", "dedans", "litige"}


def test_the_network_is_told_only_what_the_seat_could_work_out():
    for seed in range(60):
        for deal in every_turn(seed, "random", every_option)[-33:-1]:
            memory, state = Memory(turn_view(deal)), state_of(deal)
            unseen = mask(memory.unseen, memory.trump)
            for seat in {0, 1, 2, 3} - {deal.turn}:
                may_hold = memory.may_hold(seat)
                assert set(deal.hands[seat]) <= set(may_hold), seed
                assert unseen & ~state[st.BARRED + seat] == mask(may_hold, memory.trump), seed


@pytest.mark.parametrize(
    ("signals", "discard", "called"),
    [
        (au.DIRECT, "8C", "C"),
        (au.DIRECT, "JC", None),
        (au.INDIRECT, "8C", "S"),
        (au.INDIRECT, "8D", None),
        (au.NO_SIGNALS, "8C", None),
    ],
)
def test_a_low_first_discard_calls_for_a_suit_that_is_not_trump(signals, discard, called):
    deal = position(
        "8H 7H TD 9D 8D JC 9C 8C / QH KS 9S 7S QD 7D KC 7C"
        " / JH 9H AH AS TS 8S AD AC / TH KH QS JS KD JD TC QC",
        taker=2,
        leader=1,
    )
    state, auction = state_of(deal), history_of(deal)[-1]
    auction[au.SIGNALS] = signals
    # South's second discard, the nine of clubs, says nothing.
    cards = [INDEX["H"][card] for card in ("7S", "AS", "JS", discard, "TS", "QS", "9C")]
    outcomes.replay(auction, state, np.array(cards))
    assert state[st.CALLED] == (1 << INDEX["H"]["7" + called] // 2 if called else 0)


def worth(options, totals, result, deals_played=0):
    state, values = np.zeros(st.SIZE, np.int64), np.zeros((1, 3))
    if options.variant == "coinche":
        state[[st.VALUE, st.MULTIPLIER]] = 80, 1
    stakes = new_stakes(options, totals, 0, deals_played)
    outcomes.add_solved(stakes, state, np.array([0]), np.array([result]), values)
    return values[0, WORTH]


@pytest.mark.parametrize(
    ("options", "totals"),
    [(Options(), (900, 900)), (replace(Options.preset("contree"), rounding=False), (1820, 1820))],
)
def test_near_the_target_the_points_that_win_the_game_count_for_most(options, totals):
    assert worth(options, (0, 0), 100) - worth(options, (0, 0), 99) == pytest.approx(2)
    assert worth(options, totals, 100) - worth(options, totals, 99) > 100


def test_in_the_last_of_a_fixed_number_of_deals_only_the_lead_counts():
    options, totals = Options(deals=12), (1500, 1537)
    assert worth(options, totals, 100, 5) - worth(options, totals, 99, 5) == pytest.approx(2)
    assert worth(options, totals, 100, 11) - worth(options, totals, 99, 11) > 500
