"""Random numbers for compiled code: xorshift64*, with its state in an array of one word."""

import random

import numpy as np

from belote_hub.bots.engine.bitboards import Numbers, count, nth
from belote_hub.bots.engine.compiler import called, inlined


def new_generator(rng: random.Random) -> Numbers:
    return np.array([rng.getrandbits(63) | 1], np.int64)


@inlined
def fraction(generator: Numbers) -> float:
    """At least 0 and less than 1."""
    state = generator[0]
    state ^= state >> 12 & (1 << 52) - 1
    state ^= state << 25
    state ^= state >> 27 & (1 << 37) - 1
    generator[0] = state
    return float(state * 0x2545F4914F6CDD1D >> 16 & (1 << 48) - 1) / (1 << 48)


@called
def some_of(generator: Numbers, cards: int, number: int) -> int:
    """`number` of these cards, chosen at random."""
    left = cards
    for _ in range(number):
        left ^= 1 << nth(left, int(fraction(generator) * count(left)))
    return cards ^ left
