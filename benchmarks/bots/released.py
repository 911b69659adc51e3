"""The expert against the first release's, in whole deals of classic Belote, each played twice.

python benchmarks/bots/released.py --deals 3000 --seed 1
"""

import json
import os
import random
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from long_match import Duplicate, match_parser, play_match, play_twice

from belote_hub.bots import Bot, make_bot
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


def _play(seed: int, number: int) -> Duplicate:
    released = _released()
    deal = Deal.start(shuffled_deck(f"released-{seed}", number), number % 4)
    return play_twice(deal, make_bot("expert"), released, released, f"{seed}-{number}")


def main() -> None:
    arguments = match_parser("Rate the expert against the released one.", 3000).parse_args()
    _unpack()
    play, names = partial(_play, arguments.seed), ("expert", "released")
    play_match(play, range(arguments.deals), arguments.jobs, names)


if __name__ == "__main__":
    main()
