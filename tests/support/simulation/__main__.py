"""Run the simulation for a range of seeds, and print what it found."""

import argparse
import sys
from collections import Counter

from support.simulation.club import club
from support.simulation.evening import evening
from support.simulation.world import World, simulate

SCRIPTS = {"storm": World.run, "evening": evening, "club": club}

parser = argparse.ArgumentParser(prog="scripts/chaos simulate", description=__doc__)
parser.add_argument("--first", type=int, default=0, help="the first seed")
parser.add_argument("--seeds", type=int, default=100, help="how many")
parser.add_argument("--only", choices=SCRIPTS, help="by default each seed runs all three")
arguments = parser.parse_args()

counts = Counter()
for seed in range(arguments.first, arguments.first + arguments.seeds):
    for name in [arguments.only] if arguments.only else SCRIPTS:
        oracle = simulate(seed, SCRIPTS[name])
        counts += oracle.counts + Counter({f"{name}s": 1, "failed": bool(oracle.findings)})
        for kind, detail in oracle.findings[:2]:
            print(f"{name} {seed}: {kind} {detail[:1500]}", flush=True)
print(", ".join(f"{name} {count}" for name, count in sorted(counts.items())))
sys.exit(bool(counts["failed"]))
