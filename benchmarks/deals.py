"""Random deals per second through `rules`: shuffled, bid, played with every check, and scored."""

import argparse
import random
from time import process_time

from belote_hub.rules import DECK, Game
from benchmarks.rig import figures
from benchmarks.rig.figures import Figures, spread
from benchmarks.rig.processes import Cores


def deals_per_second(seconds: float, rng: random.Random) -> float:
    """Of CPU. A thrown-in deal takes its time but does not count."""
    deals, game, began = 0, Game(), process_time()
    while (elapsed := process_time() - began) < seconds:
        game = (game if game.winner is None else Game()).deal(rng.sample(DECK, len(DECK)))
        while legal := game.legal:
            game = game.play(rng.choice(legal))
        deals += game.scores[-1].outcome != "passed"
    return deals / elapsed


async def measure(options: argparse.Namespace, _: Cores) -> Figures:
    rng = random.Random(0)
    rates = [deals_per_second(options.seconds, rng) for _ in range(options.repeats)]
    print(f"Deals per CPU-second: {spread(rates, ',.0f')}")
    return {"deals_per_second": rates}


if __name__ == "__main__":
    parser = figures.parser_for("deals", __doc__)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--repeats", type=int, default=5)
    figures.run("deals", parser.parse_args(), measure)
