"""What bids are worth, by dealing the unseen cards again and again."""

import math
import random
from collections.abc import Mapping
from typing import Final

import numpy as np

from belote_hub.bots.encoding import bid_number, history_of
from belote_hub.bots.engine import simulation
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import mask
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.engine.randomness import new_generator
from belote_hub.bots.engine.stakes import WORTH
from belote_hub.bots.estimates import WEIGHTS, Estimate, gap_spreads, mean, own_side, stakes_of
from belote_hub.rules import View
from belote_hub.rules.cards import NO_TRUMP, Move

_BATCH: Final = 200
_STANDARD_ERRORS: Final = 3


def estimate_bids(
    view: View, leanings: Mapping[Move, float], most: int, rng: random.Random, *, least: int = 0
) -> dict[Move, Estimate]:
    """The estimates of these bids, from `most` deals, or fewer once one is clearly ahead.

    A bid's leaning is added to its worth in judging that, and is no part of its estimate.
    """
    network, generator, history = new_network(WEIGHTS), new_generator(rng), history_of(view)
    hand, stakes, auctions = mask(view.hand, NO_TRUMP), stakes_of(view), history[[-1, -1]]
    bids = np.array([bid_number(move) for move in leanings], np.int64)
    ends = np.zeros((simulation.CONTRACTS, st.SIZE), np.int64)
    values = np.empty((most + _BATCH, len(bids), 3))
    for done in range(_BATCH, most + _BATCH, _BATCH):
        deals, batch = np.zeros((_BATCH, simulation.DEALT), np.int64), values[done - _BATCH : done]
        simulation.imagine(network, generator, history, hand, deals)
        simulation.try_bids(network, stakes, auctions, deals, bids, ends, batch)
        batch *= own_side(view)
        means = mean(values[:done], np.ones(done))
        worths = means[:, WORTH] + list(leanings.values())
        best = int(np.argmax(worths))
        errors = gap_spreads(values[:done, :, WORTH], np.ones(done), best) / math.sqrt(done)
        if done >= least and (worths[best] - worths >= _STANDARD_ERRORS * errors).all():
            break
    return {move: Estimate(*row) for move, row in zip(leanings, means.tolist(), strict=True)}
