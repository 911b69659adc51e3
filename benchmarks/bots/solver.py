"""Our solver against colver's: the value of all eight leads, on the same deals, in one run.

python benchmarks/bots/solver.py --deals 300 --seed 1
"""

import argparse
import statistics
import sys
import time
from itertools import islice

import numpy as np
from peer import RULES, Peer, contracts

from belote_hub.bots.engine.bitboards import INDEX, mask
from belote_hub.bots.engine.solver import solve
from belote_hub.bots.engine.transpositions import new_table
from belote_hub.bots.hindsight import state_of


def main() -> None:
    parser = argparse.ArgumentParser(description="Time our solver and colver's.")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    peer, results = Peer("colver"), np.empty(32, np.int64)
    times: dict[str, list[float]] = {"ours": [], "colver": []}
    for deal in islice(contracts(arguments.seed, RULES["colver"]), arguments.deals):
        assert deal.contract is not None
        trump, state, peer.deal = deal.contract.trump, state_of(deal), deal
        started = time.process_time()
        solve(new_table(), state, mask(deal.legal, trump), 1, results)
        times["ours"].append(time.process_time() - started)
        answer = peer.ask("solve")
        times["colver"].append(answer["seconds"])
        # colver gives North-South's points, so East-West's capot is a plain 0 to it.
        values = {card: max(0, int(results[INDEX[trump][card]])) for card in deal.legal}
        if values != answer["values"]:
            sys.exit(f"The solvers differ on {deal}:\n{values}\n{answer['values']}")
    print(f"The same values for every lead of {arguments.deals} deals. CPU a deal, in ms:")
    for name, seconds in times.items():
        mean, median, worst = (
            1000 * f(seconds) for f in (statistics.fmean, statistics.median, max)
        )
        print(f"{name:>7}: mean {mean:.2f}, median {median:.2f}, worst {worst:.1f}")
    print(f"colver takes {sum(times['colver']) / sum(times['ours']):.1f} times as long.")


if __name__ == "__main__":
    main()
