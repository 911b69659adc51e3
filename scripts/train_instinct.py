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

from belote_hub.bots.engine import auction as au
from belote_hub.bots.engine import policy
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.auction import PASS
from belote_hub.bots.engine.bitboards import ALL, WITH_A_SUIT, Numbers, count, kind_of, lowest
from belote_hub.bots.engine.compiler import called, int64
from belote_hub.bots.engine.features import (
    ROWS,
    bid_features,
    call_of,
    card_features,
    context_features,
)
from belote_hub.bots.engine.network import BID_POINTS, UNIT, WIDTH, Nine, relative_weight, row_sum
from belote_hub.bots.engine.policy import Network
from belote_hub.bots.engine.randomness import fraction, new_generator, some_of
from belote_hub.bots.engine.simulation import begin_play, deal_first, deal_rest, finish_auction
from belote_hub.bots.engine.stakes import ALL_POINTS, new_stakes, scored
from belote_hub.bots.engine.takes import legal_takes, rate_takes
from belote_hub.rules import Options

Floats: TypeAlias = NDArray[np.float32]
Learner: TypeAlias = tuple[Floats, Floats, Floats]
"""The weights before rounding, how often each row has been moved, and room for gradients."""

RATE = 0.1
EXPLORATION = 0.06
ROUNDS = 100
KIND_SHARES = (0.76, 0.12, 0.12)
"""Of the deals: those with a trump suit, in no-trump and in all-trump."""
CLASSIC_SHARE = 0.7
"""Of the deals with a trump suit."""
CALL_REWARDS = (0.0, 1.5, -1.5)
"""Card points for no call, a true one and a false one. Self-play would not agree on signals by
itself, so giving them is taught; reading them is then learnt from the play."""


@called
def _nudge(
    network: Network, learner: Learner, kind: int, rows: Nine, gradient: Floats, rate: float
) -> None:
    """A step of gradient descent, shorter for a row that has taken many."""
    weights, exact, visits = network[0][kind], learner[0][kind], learner[1][kind]
    for row in rows:
        visits[row] += 1
        step = np.float32(rate * UNIT / np.sqrt(visits[row]))
        for unit in range(WIDTH):
            moved = exact[row, unit] - step * gradient[unit]
            exact[row, unit] = min(max(moved, np.float32(-127)), np.float32(127))
        for unit in range(WIDTH):
            weights[row, unit] = np.int32(exact[row, unit] + np.float32(128.5)) - 128


@called
def _gradient(network: Network, kind: int, features: Nine, error: float, gradient: Floats) -> None:
    for unit in range(WIDTH):
        active = network[1][unit] + row_sum(network[0][kind], features, unit) > 0
        gradient[unit] = np.float32(error if unit < WIDTH // 2 else -error) * active


@called
def _learn_card(
    network: Network, learner: Learner, state: Numbers, cards: int, results: Floats, rate: float
) -> int:
    """Only differences between cards matter, and most of all between the good ones."""
    best, kind = policy.rate_cards(network, state, cards), state[st.KIND]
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
            _gradient(network, kind, features, error, gradient)
            _nudge(network, learner, kind, features, gradient, rate)
            for unit in range(WIDTH):
                shared[unit] += gradient[unit]
    for rows in context_features(state):
        _nudge(network, learner, kind, rows, shared, rate)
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
                    results[tried] += CALL_REWARDS[call_of(state, tried)]
            best = _learn_card(network, learner, state, cards, results, rate)
            card = card if fraction(generator) < EXPLORATION else best
        st.play(state, card)


@called
def _learn_takes(
    network: Network,
    learner: Learner,
    stakes: Numbers,
    auctions: Numbers,
    state: Numbers,
    deal: Numbers,
    last: int,
    rate: float,
) -> None:
    """From the last bid back to the first, so that what a pass leads to is known by then."""
    opening, auction = auctions[0], auctions[2]
    gradient, margins = learner[2][0], learner[2][3]
    margins[PASS] = 0
    for number in range(7, -1, -1):
        au.copy(opening, auction)
        for _ in range(number):
            au.say(auction, int64(PASS))
        seat, takes = auction[au.TURN], legal_takes(auction)
        best = rate_takes(network, auction, deal[seat])
        for suit in range(4):
            if takes >> suit & 1 and (number <= last or suit == best):
                auction[au.HOLDER], auction[au.TRUMP] = seat, suit
                begin_play(auction, deal, state)
                score0, score1, _ = scored(state, stakes, policy.play_out(network, state))
                margins[suit] = score0 - score1
        if number <= last:
            auction[au.HOLDER] = au.NOBODY
            rate_takes(network, auction, deal[seat])
            for suit in range(4):
                if takes >> suit & 1:
                    gain = (margins[suit] - margins[PASS]) * (-1 if seat & 1 else 1) / BID_POINTS
                    features = bid_features(deal[seat], auction[au.UPCARD], suit, number)
                    kind, error = int64(WITH_A_SUIT), network[2][suit] / UNIT - gain
                    _gradient(network, kind, features, error, gradient)
                    _nudge(network, learner, kind, features, gradient, rate / 8)
        margins[PASS] = margins[best]


@called
def _deal_a_table(generator: Numbers, auction: Numbers, deal: Numbers, kind: int) -> None:
    """Deal the cards, and draw the table's rules."""
    classic = fraction(generator) < (CLASSIC_SHARE if kind == WITH_A_SUIT else 0.4)
    turned = some_of(generator, int64(ALL), int64(classic))
    hand = some_of(generator, ALL ^ turned, 5 if classic else 8)
    deal_first(generator, deal, int64(0), hand, turned)
    deal_rest(generator, deal, turned)
    auction[au.UPCARD] = lowest(turned) if classic else au.NOBODY
    auction[au.OFFERED] = 4 if kind == WITH_A_SUIT else au.TRUMP_COUNT
    auction[au.MAY_UNDERTRUMP] = fraction(generator) < (0.75 if classic else 0.2)
    auction[au.DECLARING] = fraction(generator) < (0.7 if classic else 0.5)
    auction[au.SIGNALS] = max(au.NO_SIGNALS, int(4 * fraction(generator)) - 1)


def _self_play(
    network: Network,
    learner: Learner,
    generator: Numbers,
    stakes: Numbers,
    auctions: Numbers,
    scratch: Numbers,
    kind: int,
    deals: int,
    rate: float,
) -> None:
    """Learn from so many deals that end in a contract of one kind."""
    opening, auction, state, trial, deal = (
        auctions[0],
        auctions[1],
        scratch[0],
        scratch[1],
        scratch[2],
    )
    while deals:
        _deal_a_table(generator, opening, deal, kind)
        au.copy(opening, auction)
        if kind == WITH_A_SUIT and not au.is_coinche(auction):
            while not au.is_over(auction):
                bid = rate_takes(network, auction, deal[auction[au.TURN]])
                # Other players are often more timid, so late bids must be learnt too.
                timid = network[2][bid] * BID_POINTS < 20 * UNIT * fraction(generator)
                au.say(auction, PASS if timid else bid)
            last = auction[au.SPOKEN] - 1
            _learn_takes(network, learner, stakes, auctions, state, deal, last, rate)
        finish_auction(network, auction, deal)
        if auction[au.HOLDER] != au.NOBODY and kind_of(auction[au.TRUMP]) == kind:
            begin_play(auction, deal, state)
            _learn_play(network, learner, generator, state, trial, rate)
            deals -= 1


def train(deals: int, seed: int, rate: float = RATE) -> NDArray[np.int8]:
    shape = len(KIND_SHARES), ROWS, WIDTH
    exact = np.random.default_rng(seed).normal(0, 4, shape).astype(np.float32)
    network = policy.new_network(exact.round().astype(np.int8))
    visits = np.full(shape[:2], 4000, np.float32)
    learner = exact, visits, np.zeros((4, WIDTH), np.float32)
    generator, stakes = new_generator(random.Random(seed)), new_stakes(Options(), (0, 0), 0)
    auctions = np.stack([au.new_auction(Options(), 0, 0)] * 3)
    table = network, learner, generator, stakes, auctions, np.zeros((3, st.SIZE), np.int64)
    for done in range(ROUNDS):
        for kind, share in enumerate(KIND_SHARES):
            self_play(*table, kind, round(share * deals / ROUNDS), rate * (1 - done / ROUNDS))
        print(f"\r{done + 1}% of {deals} deals", end="", flush=True)
    print()
    # Rows that no position reaches are noise, and would only swell the file.
    network[0][visits == visits.min()] = 0
    return network[0]


self_play = numba.njit(_nrt=False, error_model="numpy")(_self_play)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit the expert's network by self-play.")
    parser.add_argument("--deals", type=int, default=1_800_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(policy.__file__).with_name("instinct.npz"))
    arguments = parser.parse_args()
    np.savez_compressed(arguments.out, weights=train(arguments.deals, arguments.seed))
