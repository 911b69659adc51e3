"""Another Belote program, in its own environment under .peers/, and the deals to meet it on."""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from belote_hub.bots import Bot, make_bot
from belote_hub.rules import Deal, Options, View
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.view import view_of

HERE = Path(__file__).parent
VERSIONS = {"colver": "0.11.1", "belote-cli": "4.9.6", "rlcard": "1.2.0"}
RULES = {"colver": Options(declarations=False, undertrump=False), "belote-cli": Options()}
"""colver knows no declarations, so hearing them would be an unfair help to our side."""


class Peer(Bot):
    """Plays `deal`, which must be set first: from its first lead, or in Coinche its first bid."""

    deal: Deal

    def __init__(self, name: str) -> None:
        self.seconds = 0.0
        """Its own count of the CPU that it has spent deciding."""
        adapter = HERE / "peers" / f"{name.replace('-', '_')}_adapter.py"
        self._process = subprocess.Popen(
            [install(name), adapter], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, do: str, **fields: object) -> dict[str, Any]:
        deal, requests, answers = self.deal, self._process.stdin, self._process.stdout
        assert requests and answers
        request = {"do": do, "hands": deal.hands, "dealer": deal.dealer, **fields}
        if deal.contract:
            request |= {"taker": deal.contract.taker, "trump": deal.contract.trump}
        print(json.dumps(request), file=requests, flush=True)
        answer: dict[str, Any] = json.loads(answers.readline())
        self.seconds += answer["seconds"]
        return answer

    def choose(self, view: View, rng: random.Random) -> str:
        if view.trump is None:
            return str(self.ask("bid", seat=view.seat, bids=view.bids)["move"])
        heard = {} if self.deal.contract else {"bids": view.bids}
        played, seed = [card for _, card in view.plays], rng.getrandbits(32)
        return str(self.ask("play", seat=view.seat, played=played, seed=seed, **heard)["card"])


@cache
def peer_named(name: str) -> Peer:
    """One for each process that plays."""
    return Peer(name)


def install(name: str) -> Path:
    home = HERE.parents[1] / ".peers" / name
    python = home / "bin" / "python"
    if not list(home.glob(f"lib/*/site-packages/{name.replace('-', '_')}-{VERSIONS[name]}.*")):
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([python, "-m", "pip", "install", f"{name}=={VERSIONS[name]}"], check=True)
    return python


def contracts(seed: int, options: Options) -> Iterator[Deal]:
    """Deals at their first lead, after four `basic` bots have bid."""
    bidder = make_bot("basic")
    for number in count():
        deal = Deal.start(shuffled_deck(f"contracts-{seed}", number), number % 4, options)
        while deal.turn is not None and deal.contract is None:
            deal = deal.play(bidder.choose(view_of(deal, deal.turn), random.Random(0)))
        if deal.contract is not None:
            yield deal
