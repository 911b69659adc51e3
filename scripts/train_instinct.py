"""Fit the expert's network by self-play, from nothing, and write bots/engine/instinct.npz.

    python scripts/train_instinct.py [--deals N] [--seed S] [--out FILE]

This is policy iteration. At each turn of a deal, every legal move is tried and the deal is played
out by the network as it stands; the moves' scores are then pulled towards those results. Afterwards
raise `VERSION` in bots/levels.py, and measure the strengths in docs/bots.md again.
"""

import argparse
import random
from pathlib import Path
from typing import TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.engine import auction, policy
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import ALL, Numbers, count, lowest
from belote_hub.bots.engine.compiler import called, int64
from belote_hub.bots.engine.features import ROWS, bid_features, card_features, context_features
from belote_hub.bots.engine.network import BID_POINTS, UNIT, WIDTH, Eight, relative_weight, row_sum
from belote_hub.bots.engine.policy import PASS, Network
from belote_hub.bots.engine.randomness import fraction, new_generator, some_of
from belote_hub.bots.engine.stakes import ALL_POINTS, new_stakes, scored
from belote_hub.rules import Options

Floats: TypeAlias = NDArray[np.float32]
Learner: TypeAlias = tuple[Floats, Floats, Floats]
"""The weights before rounding, how often each row has been moved, and room for gradients."""

RATE = 0.1
EXPLORATION = 0.06
ROUNDS = 100


@called
def _nudge(network: Network, learner: Learner, rows: Eight, gradient: Floats, rate: float) -> None:
    """A step of gradient descent, shorter for a row that has taken many."""
    exact, visits, _ = learner
    for row in rows:
        visits[row] += 1
        step = np.float32(rate * UNIT / np.sqrt(visits[row]))
        for unit in range(WIDTH):
            moved = exact[row, unit] - step * gradient[unit]
            exact[row, unit] = min(max(moved, np.float32(-127)), np.float32(127))
        for unit in range(WIDTH):
            network[0][row, unit] = np.int32(exact[row, unit] + np.float32(128.5)) - 128


@called
def _gradient(network: Network, features: Eight, error: float, gradient: Floats) -> None:
    for unit in range(WIDTH):
        active = network[1][unit] + row_sum(network[0], features, unit) > 0
        gradient[unit] = np.float32(error if unit < WIDTH // 2 else -error) * active


@called
def _learn_card(
    network: Network, learner: Learner, state: Numbers, cards: int, results: Floats, rate: float
) -> int:
    """Only differences between cards matter, and most of all between the good ones."""
    best = policy.rate_cards(network, state, cards)
    scores, (gradient, shared, weights) = network[2], (learner[2][0], learner[2][1], learner[2][2])
    total = offset = 0.0
    for card in range(32):
        if cards >> card & 1:
            weights[card] = 0.1 + relative_weight((scores[best] - scores[card]) / (3 * UNIT))
            total += weights[card]
            offset += weights[card] * (scores[card] / UNIT - results[card])
    for unit in range(WIDTH):
        shared[unit] = 0
    for card in range(32):
        if cards >> card & 1:
            error = weights[card] / total * (scores[card] / UNIT - results[card] - offset / total)
            features = card_features(state, card)
            _gradient(network, features, error, gradient)
            _nudge(network, learner, features, gradient, rate)
            for unit in range(WIDTH):
                shared[unit] += gradient[unit]
    for rows in context_features(state):
        _nudge(network, learner, rows, shared, rate)
    return best


@called
def _learn_play(
    network: Network,
    learner: Learner,
    generator: Numbers,
    state: Numbers,
    trial: Numbers,
    rate: float,
) -> None:
    results = learner[2][3]
    for _ in range(32):
        cards = st.moves(state)
        card = lowest(some_of(generator, cards, int64(1)))
        if count(cards) > 1:
            for tried in range(32):
                if cards >> tried & 1:
                    st.copy(state, trial)
                    st.play(trial, tried)
                    points = policy.play_out(network, trial)
                    # A card point moves the margin by two, and a point of the capot's bonus by one.
                    value = (points + min(max(points, 0), ALL_POINTS)) / 2
                    results[tried] = -value if state[st.TURN] & 1 else value
            best = _learn_card(network, learner, state, cards, results, rate)
            card = card if fraction(generator) < EXPLORATION else best
        st.play(state, card)


@called
def _learn_bids(
    network: Network,
    learner: Learner,
    stakes: Numbers,
    state: Numbers,
    deal: Numbers,
    rules: tuple[int, int, int],
    last: int,
    rate: float,
) -> None:
    """From the last bid back to the first, so that what a pass leads to is known by then."""
    upcard, undertrump, declare = rules
    gradient, margins = learner[2][0], learner[2][3]
    margins[PASS] = 0
    for number in range(7, -1, -1):
        seat, takes = number % 4, policy.bids(upcard, number)
        best = policy.rate_bids(network, deal[seat], upcard, number)
        for suit in range(4):
            if takes >> suit & 1 and (number <= last or suit == best):
                auction.take(state, deal, upcard, seat, suit, undertrump, declare)
                score0, score1, _ = scored(state, stakes, policy.play_out(network, state))
                margins[suit] = score0 - score1
        if number <= last:
            policy.rate_bids(network, deal[seat], upcard, number)
            for suit in range(4):
                if takes >> suit & 1:
                    gain = (margins[suit] - margins[PASS]) * (-1 if seat & 1 else 1) / BID_POINTS
                    features = bid_features(deal[seat], upcard, suit, number)
                    _gradient(network, features, network[2][suit] / UNIT - gain, gradient)
                    _nudge(network, learner, features, gradient, rate / 8)
        margins[PASS] = margins[best]


def _self_play(
    network: Network,
    learner: Learner,
    generator: Numbers,
    stakes: Numbers,
    scratch: Numbers,
    deals: int,
    rate: float,
) -> None:
    state, trial, deal = scratch[0], scratch[1], scratch[2]
    for _ in range(deals):
        upcard = lowest(some_of(generator, int64(ALL), int64(1)))
        hand = some_of(generator, ALL ^ 1 << upcard, int64(5))
        auction.deal_first(generator, deal, int64(0), hand, upcard)
        auction.deal_rest(generator, deal, upcard)
        undertrump, declare = int(fraction(generator) < 0.7), int(fraction(generator) < 0.7)
        number, suit = -1, PASS
        while suit == PASS and number < 7:
            number += 1
            suit = policy.rate_bids(network, deal[number % 4], upcard, number)
            # Other players are often more timid, so late bids must be learnt too.
            if suit != PASS and network[2][suit] * BID_POINTS < 20 * UNIT * fraction(generator):
                suit = PASS
        _learn_bids(
            network, learner, stakes, state, deal, (upcard, undertrump, declare), number, rate
        )
        if suit != PASS:
            auction.take(state, deal, upcard, number % 4, suit, undertrump, declare)
            _learn_play(network, learner, generator, state, trial, rate)


def train(deals: int, seed: int, rate: float = RATE) -> NDArray[np.int8]:
    exact = np.random.default_rng(seed).normal(0, 4, (ROWS, WIDTH)).astype(np.float32)
    network = policy.new_network(exact.round().astype(np.int8))
    visits = np.full(ROWS, 4000, np.float32)
    learner = exact, visits, np.zeros((4, WIDTH), np.float32)
    generator, stakes = new_generator(random.Random(seed)), new_stakes(Options(), (0, 0), 0)
    scratch = np.zeros((3, st.SIZE), np.int64)
    for done in range(ROUNDS):
        self_play(
            network,
            learner,
            generator,
            stakes,
            scratch,
            deals // ROUNDS,
            rate * (1 - done / ROUNDS),
        )
        print(f"\r{done + 1}% of {deals} deals", end="", flush=True)
    print()
    # Rows that no position reaches are noise, and would only swell the file.
    network[0][visits == visits.min()] = 0
    return network[0]


self_play = numba.njit(_nrt=False, error_model="numpy")(_self_play)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit the expert's network by self-play.")
    parser.add_argument("--deals", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(policy.__file__).with_name("instinct.npz"))
    arguments = parser.parse_args()
    np.savez_compressed(arguments.out, weights=train(arguments.deals, arguments.seed))
