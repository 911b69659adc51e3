"""Run the simulation for a range of seeds, and print what it found."""

import argparse
import sys
from collections import Counter

from support.simulation.world import simulate

parser = argparse.ArgumentParser(prog="scripts/chaos simulate", description=__doc__)
parser.add_argument("--first", type=int, default=0, help="the first seed")
parser.add_argument("--seeds", type=int, default=100, help="how many")
arguments = parser.parse_args()

counts = Counter()
for seed in range(arguments.first, arguments.first + arguments.seeds):
    oracle = simulate(seed)
    counts += oracle.counts + Counter(seeds=1, failed=bool(oracle.findings))
    for kind, detail in oracle.findings[:2]:
        print(f"seed {seed}: {kind} {detail[:1500]}", flush=True)
print(", ".join(f"{name} {count}" for name, count in sorted(counts.items())))
sys.exit(bool(counts["failed"]))
