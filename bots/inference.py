"""Drawing worlds: ways the hidden cards may lie, each weighed by how it fits the others' moves."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_hub.bots.encoding import history_of
from belote_hub.bots.engine import state as st
from belote_hub.bots.engine import worlds
from belote_hub.bots.engine.bitboards import INDEX, Numbers, mask
from belote_hub.bots.engine.declarations import signature
from belote_hub.bots.engine.policy import Network
from belote_hub.bots.engine.randomness import new_generator
from belote_hub.bots.memory import Memory
from belote_hub.rules import DECK
from belote_hub.rules.cards import SUITS, Trump
from belote_hub.rules.declarations import Kind
from belote_hub.rules.seats import SEATS

_RUN_LENGTHS: Final = {"tierce": 3, "cinquante": 4, "cent": 5}
_MAX_LAYOUTS: Final = 300
_A_FEW: Final = 64
_SHORTEST_RUN: Final = 32
_SWAPS: Final = 8
_GOLDEN: Final = 0.6180339887498949
_ENOUGH: Final = 100
"""The fewest worlds to judge by. If the declarations rule out too many, more are drawn."""


class Worlds(NamedTuple):
    states: Numbers
    """A row for each world, played up to the viewer's turn."""
    weights: NDArray[np.float64]
    """How likely each world is. The weights add up to 1."""

    def picks(self, number: int, rng: random.Random) -> Numbers:
        """The places of so many worlds, at even steps of weight. A heavy one comes often."""
        steps = (np.arange(number) + rng.random()) / number
        return np.searchsorted(np.cumsum(self.weights)[:-1], steps, side="right")

    def thinned(self, most: int, rng: random.Random) -> "Worlds":
        """At most `most` worlds that stand for them all."""
        if len(self.weights) <= most:
            return self
        chosen, times = np.unique(self.picks(most, rng), return_counts=True)
        return Worlds(self.states[chosen], times / most)

    def sample(self, picks: int, rng: random.Random) -> "Sample":
        """Pick by weight, in golden-ratio steps: any first few picks are spread evenly over all."""
        steps = (rng.random() + _GOLDEN * np.arange(picks)) % 1
        places = np.searchsorted(np.cumsum(self.weights)[:-1], steps, side="right")
        chosen, firsts, which = np.unique(places, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        ends = np.append(firsts[order], picks)
        return Sample(self.states[chosen[order]], np.argsort(order)[which], ends)


class Sample(NamedTuple):
    """Worlds in the order in which they were first picked. A likely one is picked often."""

    states: Numbers
    picks: Numbers
    ends: Numbers
    """For each number of worlds, how many picks were made before the next world came."""

    def weights(self, worlds: int) -> NDArray[np.float64]:
        """The weights with which the first so many worlds stand for all."""
        return np.bincount(self.picks[: self.ends[worlds]]).astype(np.float64)


def _shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    # A running sum adds in order; `sum` may add in whatever order suits the processor.
    return weights / float(np.cumsum(weights)[-1])


def draw_worlds(
    memory: Memory, network: Network, draws: int, kept: int, rng: random.Random
) -> Worlds:
    """Draw worlds that agree with the view, and keep at most so many, by how they fit the bids.

    Raises `ValueError` for a view that no deal could have led to.
    """
    facts, generator = _facts(memory), new_generator(rng)
    history = history_of(memory.view, memory.view.signals)
    known = network, generator, facts, history
    ways, settled = np.empty(worlds.WAYS, np.int64), np.zeros(st.SIZE, np.int64)
    for tries in (draws, 8 * draws):
        layouts = _layouts(memory, facts, rng)
        hands, weights = np.empty((tries, 4), np.int64), np.empty(tries)
        found, total = worlds.draw(*known, layouts, ways, settled, hands, weights)
        if found >= min(_ENOUGH, kept) or total <= tries:
            break
    if not found and memory.view.options.declarations:
        return draw_worlds(_without_declarations(memory), network, draws, kept, rng)
    if not found:
        raise ValueError("no deal agrees with this view")
    drawn, swaps = Worlds(hands[:found], _shares(weights[:found])), 0
    if memory.view.options.variant == "coinche" and total > tries:
        # A long auction leaves nearly all of the weight on a few draws.
        hands, swaps = drawn.states[drawn.picks(kept, rng)], _SWAPS
        weights = np.ones(len(hands))
    else:
        hands, weights = drawn.thinned(kept, rng)
    states = np.tile(settled, (len(hands), 1))
    states[:, st.HAND : st.HAND + 4] = hands
    worlds.play_up(*known, swaps, states, weights)
    return Worlds(states, _shares(weights))


def draw_evenly(memory: Memory, network: Network, rng: random.Random) -> list[list[int]]:
    """Draw a few worlds' hands, as at the first lead, reading nothing into anybody's choices.

    Those that would have declared otherwise are left out, so there may be none.
    """
    facts = _facts(memory)
    known = (
        network,
        new_generator(rng),
        facts,
        history_of(memory.view),
        _layouts(memory, facts, rng),
    )
    ways, state = np.empty(worlds.WAYS, np.int64), np.zeros(st.SIZE, np.int64)
    hands, weights = np.empty((_A_FEW, 4), np.int64), np.empty(_A_FEW)
    found, total = worlds.draw(*known, ways, state, hands, weights)
    if _A_FEW < total < _A_FEW * _SHORTEST_RUN:
        # One world is drawn from each run. Short runs differ too much in length to be fair.
        found, _ = worlds.draw(*known, ways, state, hands[: total // _SHORTEST_RUN], weights)
    return rng.sample(hands[:found].tolist(), found)


def _without_declarations(memory: Memory) -> Memory:
    """For announcements that are so rare that no draw matched them."""
    options = replace(memory.view.options, declarations=False)
    return Memory(replace(memory.view, options=options, declared=((),) * 4))


def _facts(memory: Memory) -> Numbers:
    view, index = memory.view, INDEX[memory.trump]
    plays, declarations = view.plays, view.options.declarations
    played = [mask((card for by, card in plays if by == seat), memory.trump) for seat in SEATS]
    announced = [signature(view.declared[s]) if declarations and played[s] else -1 for s in SEATS]
    shown = [
        mask((card for d in view.shown if d.seat == seat for card in d.cards), memory.trump)
        if declarations and view.tricks
        else -1
        for seat in SEATS
    ]
    played[memory.seat] |= mask(view.hand, memory.trump)
    may_hold = [0 if s == memory.seat else mask(memory.may_hold(s), memory.trump) for s in SEATS]
    cards = len(plays), *(index[card] for _, card in plays)
    return np.array([*played, *announced, *shown, *may_hold, memory.seat, *cards], np.int64)


def _layouts(memory: Memory, facts: Numbers, rng: random.Random) -> Numbers:
    """Who may hold what, once for each place where the declarations that were not shown may lie.

    Dealing at random until a cent turns up would take hundreds of draws a world.
    """
    view = memory.view
    others = [seat for seat in SEATS if seat != memory.seat]
    layouts = [(facts[worlds.MAY_HOLD : worlds.MAY_HOLD + 4].tolist(), 0)]
    for seat in others:
        if any(declaration.seat == seat for declaration in view.shown):
            continue
        played = int(facts[worlds.PLAYED + seat])
        for kind in view.declared[seat]:
            places = list(_places(kind, memory.trump))
            layouts = [
                ([may[s] if s == seat else may[s] & ~cards for s in SEATS], used | cards)
                for may, used in layouts
                for cards in places
                if not cards & (used | ~(may[seat] | played))
            ]
            if len(layouts) > _MAX_LAYOUTS:
                layouts = sorted(layouts, key=lambda _: rng.random())[:_MAX_LAYOUTS]
    return np.array([may for may, _ in layouts], np.int64).reshape(-1, 4)


def _places(kind: Kind, trump: Trump) -> Iterator[int]:
    if kind == "four":
        return (mask((rank + suit for suit in SUITS), trump) for rank in "9TJQKA")
    length = _RUN_LENGTHS[kind]
    firsts = (first for first in range(len(DECK)) if first % 8 + length <= 8)
    return (mask(DECK[first : first + length], trump) for first in firsts)
