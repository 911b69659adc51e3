"""Whole deals of Contrée against colver, auction included, each played twice and scored as ours.

python benchmarks/bots/contree.py expert --deals 300 --seed 1
python benchmarks/bots/contree.py basic --bids-only --deals 3000 --seed 1
"""

import argparse
import random

from peer import Peer
from progress import is_due, summary

from belote_hub.bots import Bot, make_bot
from belote_hub.bots.arena import BotResults, MatchResults, Side, play_duplicate
from belote_hub.rules import Deal, Options, View
from belote_hub.rules.shuffle import shuffled_deck


class Split(Bot):
    """One bot bids, and another plays the cards."""

    def __init__(self, bidder: Bot, player: Bot) -> None:
        self._bidder, self._player = bidder, player

    def choose(self, view: View, rng: random.Random) -> str:
        return (self._bidder if view.trump is None else self._player).choose(view, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate a bot against colver at Contrée.")
    parser.add_argument("bot")
    parser.add_argument("--bids-only", action="store_true", help="BOT plays both sides' cards")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    bot, peer = make_bot(arguments.bot), Peer("colver")
    ours = Side(arguments.bot, bot, BotResults())
    theirs = Side("colver", Split(peer, bot) if arguments.bids_only else peer, BotResults())
    match, options = MatchResults([], (ours.results, theirs.results)), Options.preset("contree")
    for done in range(1, arguments.deals + 1):
        peer.deal = Deal.start(shuffled_deck(f"contree-{arguments.seed}", done), done % 4, options)
        match.margins.append(play_duplicate(peer.deal, ours, theirs, f"{arguments.seed}-{done}"))
        if is_due(done, arguments.deals):
            print(summary(match, ours.name, theirs.name, peer.seconds), flush=True)


if __name__ == "__main__":
    main()
