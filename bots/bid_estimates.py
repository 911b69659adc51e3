"""What bids are worth, by dealing the unseen cards again and again."""

import math
import random
from collections.abc import Mapping
from typing import Final

import numpy as np

from belote_hub.bots.effort import Effort
from belote_hub.bots.encoding import bid_number, history_of
from belote_hub.bots.engine import simulation
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine.bitboards import mask
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.engine.randomness import new_generator
from belote_hub.bots.engine.stakes import THEIRS, WORTH
from belote_hub.bots.estimates import WEIGHTS, Estimate, gap_spreads, mean, own_side, stakes_of
from belote_hub.bots.race import Race
from belote_hub.rules import View
from belote_hub.rules.cards import NO_TRUMP, Move

_BATCH: Final = 100


def estimate_bids(
    view: View, leanings: Mapping[Move, float], effort: Effort, rng: random.Random, least: int = 0
) -> dict[Move, Estimate]:
    """The estimates of these bids. After `least` deals, one that is clearly behind gets no more."""
    network, generator = new_network(WEIGHTS), new_generator(rng)
    history = history_of(view, view.signals)
    hand, stakes, auctions = mask(view.hand, NO_TRUMP), stakes_of(view), history[[-1, -1]]
    bids = np.array([bid_number(move) for move in leanings], np.int64)
    ends = np.zeros((simulation.CONTRACTS, st.SIZE), np.int64)
    most = effort.bid_worlds if view.options.variant == "coinche" else effort.take_worlds
    race = Race(np.array(list(leanings.values())), THEIRS + 1, effort.slight)
    values, done = np.zeros((most, *race.means.shape)), 0
    while done < most and not (done and race.is_settled):
        first, done = done, min(max(done + max(_BATCH, done // 2), least), most)
        deals = np.zeros((done - first, simulation.DEALT), np.int64)
        batch = np.empty((len(deals), len(race.running), THEIRS + 1))
        simulation.imagine(network, generator, history, hand, deals)
        simulation.try_bids(network, stakes, auctions, deals, bids[race.running], ends, batch)
        batch[:, :, : WORTH + 1] *= own_side(view)
        values[first:done, race.running] = batch
        race.update(mean(values[:done], np.ones(done)))
        spreads = gap_spreads(values[:done, :, WORTH], np.ones(done), race.leader)
        race.running = race.rivals(effort.errors / math.sqrt(done) * spreads)
    rows = race.means.tolist()
    return {move: Estimate(*row) for move, row in zip(leanings, rows, strict=True)}
