"""Runs in RLCard's own environment: a seed and a number of steps a line in, a timing a line out."""

import json
import random
import sys
import time

import rlcard


def play(seed: int, steps: int) -> dict[str, float]:
    """Whole deals of random legal moves. `step` builds the next player's observation."""
    env, rng, made = rlcard.make("bridge", {"seed": seed}), random.Random(seed), 0
    started = time.process_time()
    while made < steps:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(rng.choice(state["raw_legal_actions"]))
            made += 1
        env.get_payoffs()
    return {"steps": made, "seconds": time.process_time() - started, "size": state["obs"].size}


for line in sys.stdin:
    print(json.dumps(play(**json.loads(line))), flush=True)
