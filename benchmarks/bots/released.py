"""The expert against the first release's, in whole deals of classic Belote, each played twice.

python benchmarks/bots/released.py --deals 3000 --seed 1
"""

import argparse
import json
import os
import random
import subprocess
import sys
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path

from progress import is_due, summary

from belote_hub.bots import Bot, make_bot
from belote_hub.bots.arena import BotResults, MatchResults, Side, play_duplicate
from belote_hub.rules import Deal, View
from belote_hub.rules.history import moves_made
from belote_hub.rules.shuffle import shuffled_deck

COMMIT = "3caca06"
HERE = Path(__file__).parent


class Released(Bot):
    """Plays `deal`, which must be set first. Its own code makes a seat's view from the deck."""

    deal: Deal

    def __init__(self) -> None:
        self.seconds = 0.0
        self._process = subprocess.Popen(
            [sys.executable, HERE / "peers" / "released_adapter.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": str(_unpack())},
        )

    def choose(self, view: View, rng: random.Random) -> str:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        request = {"deck": self.deal.deck, "dealer": view.dealer, "moves": moves_made(view)}
        print(json.dumps({**request, "seed": rng.getrandbits(32)}), file=requests, flush=True)
        answer = json.loads(answers.readline())
        self.seconds += answer["seconds"]
        return str(answer["move"])


def _unpack() -> Path:
    root = HERE.parents[1]
    package = root / ".peers" / "released" / "belote_hub"
    if not (package / "__init__.py").exists():
        package.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT, "rules", "bots"], cwd=root)
        subprocess.run(["tar", "-x", "-C", package], input=archive, check=True)
        # A regular package comes before the installed one, which is a namespace package.
        (package / "__init__.py").touch()
    return package.parent


@cache
def _released() -> Released:
    """One for each process that plays."""
    return Released()


def _play(seed: int, number: int) -> tuple[float, BotResults, BotResults]:
    released = _released()
    released.deal = Deal.start(shuffled_deck(f"released-{seed}", number), number % 4)
    ours = Side("expert", make_bot("expert"), BotResults())
    theirs, before = Side("released", released, BotResults()), released.seconds
    margin = play_duplicate(released.deal, ours, theirs, f"{seed}-{number}")
    theirs.results.seconds = released.seconds - before
    return margin, ours.results, theirs.results


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate the expert against the released one.")
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    _unpack()
    match = MatchResults([], (BotResults(), BotResults()))
    with Pool(arguments.jobs) as pool:
        for margin, *results in pool.imap(partial(_play, arguments.seed), range(arguments.deals)):
            match.margins.append(margin)
            for total, part in zip(match.results, results, strict=True):
                total.add(part)
            if is_due(len(match.margins), arguments.deals):
                print(summary(match, "expert", "released", match.results[1].seconds), flush=True)


if __name__ == "__main__":
    main()
