"""The network's own opinion of each move, with no search."""

import random
from typing import Final

import numpy as np

from belote_hub.bots import convention
from belote_hub.bots.bot import Bot
from belote_hub.bots.encoding import bid_number, history_of
from belote_hub.bots.engine.bitboards import INDEX, Numbers, mask
from belote_hub.bots.engine.network import UNIT
from belote_hub.bots.engine.policy import new_network, rate_cards
from belote_hub.bots.engine.stakes import pace_of
from belote_hub.bots.engine.takes import rate_takes
from belote_hub.bots.estimates import WEIGHTS, Floats
from belote_hub.bots.habits import natural_card, signal_leanings
from belote_hub.bots.inference import draw_worlds
from belote_hub.bots.memory import Memory
from belote_hub.rules import View
from belote_hub.rules.cards import NO_TRUMP, Move

_DRAWS: Final = 3
"""One world is enough, but declarations may rule a draw out."""


def hunches(memory: Memory, world: Numbers) -> Floats:
    """Each legal card's margin less the best one's. Any world will do: no other hand is read."""
    network, index = new_network(WEIGHTS), INDEX[memory.trump]
    best = rate_cards(network, world, mask(memory.legal, memory.trump))
    scores: Numbers = network[2][[index[card] for card in memory.legal]] - network[2][best]
    return 2 / UNIT * scores.astype(np.float64)


class Instinct(Bot):
    """What is left of the expert when a hub has no time for a search."""

    rules = 2

    def choose(self, view: View, rng: random.Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.trump is None:
            return convention.say(view) if view.options.variant == "coinche" else _take(view)
        memory = Memory(view)
        world = draw_worlds(memory, new_network(WEIGHTS), _DRAWS, 1, rng).states[0]
        worths = hunches(memory, world) + signal_leanings(memory, pace_of(view.options).spread)
        return natural_card(memory, dict(zip(memory.legal, worths.tolist(), strict=True)))


def _take(view: View) -> Move:
    best = rate_takes(new_network(WEIGHTS), history_of(view)[-1], mask(view.hand, NO_TRUMP))
    return next(move for move in view.legal if bid_number(move) == best)
