"""Fuzz one reader with Atheris. An input that lets out an undocumented error is saved."""

import argparse
import random
import sys

parser = argparse.ArgumentParser(prog="scripts/chaos fuzz", description=__doc__)
parser.add_argument("target", choices=["json", "msgpack", "record"])
parser.add_argument("--seconds", type=int, default=60)
arguments = parser.parse_args()

try:
    import atheris
except ImportError:
    sys.exit("This needs Atheris: .venv/bin/pip install atheris")

with atheris.instrument_imports(include=["belote_hub"]):
    from support.fuzzing.mutations import near_miss
    from support.fuzzing.targets import TARGETS

target = TARGETS[arguments.target]
examples = target.examples()


def mutate(data, most, seed):
    # The parsers are in C, where Atheris sees no coverage, so it needs help to get past them.
    rng = random.Random(seed)
    if rng.random() < 0.3:
        return near_miss(target, examples, rng)[:most]
    return atheris.Mutate(data, most)


def read(data):
    target.read(data)


flags = [f"-max_total_time={arguments.seconds}", "-max_len=16384", "-timeout=10", "-verbosity=0"]
atheris.Setup([sys.argv[0], *flags, "-print_final_stats=1"], read, custom_mutator=mutate)
atheris.Fuzz()
