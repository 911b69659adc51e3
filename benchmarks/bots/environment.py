"""Steps a second of our environment and of RLCard's bridge, in interleaved rounds of one run.

python benchmarks/bots/environment.py --rounds 41 --steps 3000
"""

import argparse
import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from peer import HERE, VERSIONS, install

from belote_hub.bots.environment import env
from belote_hub.rules import Options

PEER = f"RLCard {VERSIONS['rlcard']}, bridge"
GAMES = {
    "Belote": Options.preset("belote"),
    "Concours": Options.preset("concours"),
    "Contrée": Options.preset("contree"),
    "Coinche": Options.preset("coinche"),
    "Coinche, no-trump and all-trump": Options.preset("coinche", no_and_all_trump=True),
}
Timing = dict[str, float]


def ours(options: Options, seed: int, steps: int) -> Timing:
    """Whole deals of random legal moves. The four closing steps are timed, but not counted."""
    table: Any = env(options)
    rng, made = random.Random(seed), 0
    table.reset(seed=seed)
    started = time.process_time()
    while made < steps:
        table.reset()
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            made += not over
    seconds = time.process_time() - started
    return {"steps": made, "seconds": seconds, "size": seen["observation"].size}


def theirs(peer: subprocess.Popen[str], seed: int, steps: int) -> Timing:
    assert peer.stdin and peer.stdout
    print(json.dumps({"seed": seed, "steps": steps}), file=peer.stdin, flush=True)
    timing: Timing = json.loads(peer.stdout.readline())
    return timing


def main() -> None:
    parser = argparse.ArgumentParser(description="Time our environment and RLCard's bridge.")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--steps", type=int, default=3000, help="in each round, for each")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    command = install("rlcard"), HERE / "peers" / "rlcard_adapter.py"
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:
        players: dict[str, Callable[[int, int], Timing]] = {PEER: partial(theirs, peer)}
        players |= {name: partial(ours, options) for name, options in GAMES.items()}
        # This first play also warms each up.
        sizes = {name: play(0, 1000)["size"] for name, play in players.items()}
        rates: dict[str, list[float]] = {name: [] for name in players}
        rng = random.Random(arguments.seed)
        for _ in range(arguments.rounds):
            for name in rng.sample(list(players), len(players)):
                timing = players[name](rng.getrandbits(32), arguments.steps)
                rates[name].append(timing["steps"] / timing["seconds"])
    print(f"Steps a CPU-second: the medians of {arguments.rounds} rounds.")
    for name, each in rates.items():
        # A round is short, so that both sides of its ratio meet the same load on the machine.
        ratios = [own / other for own, other in zip(each, rates[PEER], strict=True)]
        print(
            f"{name:>32}: {statistics.median(each):7,.0f},"
            f" {statistics.median(ratios):.2f} times RLCard's,"
            f" ahead in {sum(ratio > 1 for ratio in ratios):2},"
            f" {sizes[name]:,} numbers observed"
        )


if __name__ == "__main__":
    main()
