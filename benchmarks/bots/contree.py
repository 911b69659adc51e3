"""Whole deals of Contrée against colver, auction included, each played twice and scored as ours.

python benchmarks/bots/contree.py expert --deals 300 --seed 1
python benchmarks/bots/contree.py basic --bids-only --deals 3000 --seed 1
"""

import random
from functools import partial

from long_match import Duplicate, match_parser, play_match, play_twice
from peer import install, peer_named

from belote_hub.bots import Bot, make_bot
from belote_hub.rules import Deal, Options, View
from belote_hub.rules.shuffle import shuffled_deck


class Split(Bot):
    """One bot bids, and another plays the cards."""

    def __init__(self, bidder: Bot, player: Bot) -> None:
        self._bidder, self._player = bidder, player

    def choose(self, view: View, rng: random.Random) -> str:
        return (self._bidder if view.trump is None else self._player).choose(view, rng)


def _play(level: str, bids_only: bool, seed: int, number: int) -> Duplicate:
    bot, peer = make_bot(level), peer_named("colver")
    deck = shuffled_deck(f"contree-{seed}", number)
    deal = Deal.start(deck, number % 4, Options.preset("contree"))
    return play_twice(deal, bot, Split(peer, bot) if bids_only else peer, peer, f"{seed}-{number}")


def main() -> None:
    parser = match_parser("Rate a bot against colver at Contrée.", 300)
    parser.add_argument("bot")
    parser.add_argument("--bids-only", action="store_true", help="BOT plays both sides' cards")
    arguments = parser.parse_args()
    install("colver")
    play = partial(_play, arguments.bot, arguments.bids_only, arguments.seed)
    play_match(play, range(1, arguments.deals + 1), arguments.jobs, (arguments.bot, "colver"))


if __name__ == "__main__":
    main()
