import random

import numpy as np
import pytest

from belote_hub.bots import make_bot
from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.transpositions import new_table
from belote_hub.bots.hindsight import best_with_all_cards, state_of
from belote_hub.rules import Deal, Options
from belote_hub.rules.cards import TRUMPS
from belote_hub.rules.score import score_deal
from support.positions import (
    any_options,
    clumped_deck,
    every_option,
    every_turn,
    played,
    position,
    turn_view,
)


def minimax(deal, outcome):
    """North-South's best `outcome`, by trying every line that the rules allow."""
    if deal.turn is None:
        return outcome(deal)
    values = [minimax(deal.play(card), outcome) for card in deal.legal]
    return min(values) if deal.turn % 2 else max(values)


def card_points(deal):
    score = score_deal(deal)
    return {None: score.cards[0], 0: 252, 1: -90}[score.capot]


def solved(deal, table=None, grain=1):
    trump, results = deal.contract.trump, np.zeros(32, np.int64)
    table = new_table() if table is None else table
    solve(table, state_of(deal), mask(deal.legal, trump), grain, results)
    return {card: results[INDEX[trump][card]] for card in deal.legal}


def test_every_card_has_the_value_that_minimax_gives_it():
    # The tables are shared, so that a bound carried over from a like position is tested too.
    tables, values = {False: new_table(), True: new_table()}, set()
    for seed in range(400):
        deal = every_turn(seed, "basic" if seed % 3 else "random", every_option)[
            -2 - seed % (15 if seed < 60 else 11)
        ]
        expected = {card: minimax(deal.play(card), card_points) for card in deal.legal}
        assert solved(deal, tables[deal.options.undertrump]) == expected, seed
        values.update((deal.contract.trump, value) for value in expected.values())
    assert {trump for trump, _ in values} == set(TRUMPS)
    assert {252, -90} <= {value for _, value in values}


@pytest.mark.parametrize("trump", ["NT", "AT"])
def test_without_a_trump_suit_every_card_has_the_value_that_minimax_gives_it(trump):
    """These hands have long suits, so that sweeps by either team come up."""
    rng, basic, table, values = random.Random(1), make_bot("basic"), new_table(), set()
    for number in range(100):
        deal = Deal.start(
            clumped_deck(rng), number % 4, Options.preset("contree", no_and_all_trump=True)
        )
        deal = played(deal, [f"bid:80:{trump}", "pass", "pass", "pass"])
        for _ in range(18 + number % 10):
            deal = deal.play(basic.choose(turn_view(deal), rng))
        expected = {card: minimax(deal.play(card), card_points) for card in deal.legal}
        assert solved(deal, table) == expected, number
        values.update(expected.values())
    assert {252, -90} <= values


def test_from_the_first_lead_a_cards_value_is_that_of_the_best_reply():
    """Minimax cannot reach this far, but its equation must hold at every step."""
    tables = {False: new_table(), True: new_table()}
    for seed in range(30):
        for deal in every_turn(seed, "random", every_option)[-33:-10]:
            for card, value in solved(deal, tables[deal.options.undertrump]).items():
                after = deal.play(card)
                assert value == (min if after.turn % 2 else max)(solved(after).values()), seed


@pytest.mark.parametrize("grain", [3, 9])
def test_a_coarse_value_is_within_half_a_grain_of_the_exact_one(grain):
    for seed in range(60):
        deal = every_turn(seed, "basic", every_option)[-33 + seed % 16]
        exact, coarse = solved(deal), solved(deal, grain=grain)
        assert all(abs(exact[card] - coarse[card]) <= grain // 2 for card in exact), seed


@pytest.mark.parametrize("held", [0, 81])
def test_hindsight_is_minimax_of_the_real_score(held):
    def margin(deal):
        scored = score_deal(deal, held=held, last=deal.options.deals == 1).scored
        return scored[0] - scored[1]

    for seed in range(held, held + 40):
        deal = every_turn(seed, "basic", any_options if held else every_option)[-2 - seed % 12]
        sign = -1 if deal.turn % 2 else 1
        expected = {card: sign * minimax(deal.play(card), margin) for card in deal.legal}
        assert best_with_all_cards(deal, (0, 0), held) == expected, seed


def test_hindsight_has_nothing_to_say_of_a_bid_or_a_finished_deal():
    first, *_, last = every_turn(0)
    assert best_with_all_cards(first) == best_with_all_cards(last) == {}


def test_all_the_points_are_not_a_capot_if_an_empty_trick_is_lost():
    deal = position(
        "JH 9H AH TH KH QH 8H 7C / AS TS KS QS JS 9S 8S 9C"
        " / AD TD KD QD AC TC KC 8C / 7H 7S JD 9D 8D 7D QC JC",
        taker=0,
        cards="JH AS AC 7H 9H TS TC QC AH KS KC JC TH QS AD JD KH JS TD 9D QH 9S KD 8D",
    )
    assert solved(deal) == {"7C": 162, "8H": 152}
