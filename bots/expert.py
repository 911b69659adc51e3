"""The strongest level."""

import random
from typing import Final, NamedTuple

import numpy as np

from belote_hub.bots.bid_estimates import estimate_bids
from belote_hub.bots.bot import Bot
from belote_hub.bots.card_estimates import estimate_cards
from belote_hub.bots.effort import FULL, Effort
from belote_hub.bots.engine.policy import new_network
from belote_hub.bots.engine.stakes import may_end_now, pace_of
from belote_hub.bots.estimates import WEIGHTS, Estimate, stakes_of
from belote_hub.bots.habits import natural_card, signal_leanings
from belote_hub.bots.inference import Sample, draw_worlds
from belote_hub.bots.instinct import hunches
from belote_hub.bots.memory import Memory
from belote_hub.bots.shortlist import best_of, shortlist
from belote_hub.rules import View
from belote_hub.rules.cards import Move

_WORST_HUNCH: Final = -12
"""The network dislikes no card by more than this, so that a clear gain always outweighs it."""
_CLEAR_ENDING: Final = 3
"""With so few cards left the search needs no hunch."""


class Thought(NamedTuple):
    move: Move
    estimates: dict[Move, Estimate]
    """Of every legal move."""
    worlds: Sample | None = None
    """Those in which the cards were tried. None for a bid."""


class Expert(Bot):
    rules = 2

    def __init__(self, effort: Effort = FULL) -> None:
        self._effort = effort

    def choose(self, view: View, rng: random.Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.trump is None and view.options.variant == "coinche":
            return self._bid(view, rng)
        return self.think(view, rng).move

    def think(self, view: View, rng: random.Random) -> Thought:
        """The move that `choose` makes, and what it was judged by."""
        if not view.legal:
            raise ValueError("it is not this seat's turn")
        if view.trump is not None:
            return self._card(Memory(view), rng)
        effort, every_bid = self._effort, dict.fromkeys(sorted(view.legal), 0.0)
        if view.options.variant == "coinche":
            move = self._bid(view, rng)
            return Thought(move, estimate_bids(view, every_bid, effort, rng, effort.bid_worlds))
        estimates = estimate_bids(view, every_bid, effort, rng, effort.take_worlds // 10)
        return Thought(max(estimates, key=lambda move: estimates[move].worth), estimates)

    def _card(self, memory: Memory, rng: random.Random) -> Thought:
        effort = self._effort
        drawn = draw_worlds(memory, new_network(WEIGHTS), effort.draws, effort.replayed, rng)
        worlds = drawn.sample(effort.playouts, rng)
        leanings = np.array(signal_leanings(memory, pace_of(memory.view.options).spread))
        if effort.hunch and len(memory.view.hand) > _CLEAR_ENDING:
            leanings += effort.hunch * np.maximum(hunches(memory, worlds.states[0]), _WORST_HUNCH)
        estimates = estimate_cards(memory, worlds, leanings, effort)
        pairs = zip(memory.legal, leanings.tolist(), strict=True)
        worths = {card: estimates[card].worth + leaning for card, leaning in pairs}
        return Thought(natural_card(memory, worths), estimates, worlds)

    def _bid(self, view: View, rng: random.Random) -> Move:
        leanings = bids_weighed(view)
        if len(leanings) == 1:
            return next(iter(leanings))
        return best_of(leanings, estimate_bids(view, leanings, self._effort, rng))


def bids_weighed(view: View) -> dict[Move, float]:
    """Coinche's shortlist, for this game and this score."""
    at_stake = may_end_now(stakes_of(view))
    return shortlist(view, pace_of(view.options).spread, game_at_stake=at_stake)
