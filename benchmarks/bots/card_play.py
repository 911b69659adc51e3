"""A bot's card play against a peer's, on the same contracts, each played twice.

python benchmarks/bots/card_play.py expert colver --deals 300 --seed 1
"""

import argparse
from itertools import islice

from peer import RULES, Peer, contracts
from progress import is_due, summary

from belote_hub.bots import make_bot
from belote_hub.bots.arena import BotResults, MatchResults, Side, play_duplicate


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate a bot's card play against a peer's.")
    parser.add_argument("bot")
    parser.add_argument("peer", choices=list(RULES))
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    peer = Peer(arguments.peer)
    ours = Side(arguments.bot, make_bot(arguments.bot), BotResults())
    theirs = Side(arguments.peer, peer, BotResults())
    match = MatchResults([], (ours.results, theirs.results))
    deals = islice(contracts(arguments.seed, RULES[arguments.peer]), arguments.deals)
    for done, deal in enumerate(deals, 1):
        peer.deal = deal
        match.margins.append(play_duplicate(deal, ours, theirs, f"{arguments.seed}-{done}"))
        if is_due(done, arguments.deals):
            print(summary(match, ours.name, theirs.name, peer.seconds), flush=True)


if __name__ == "__main__":
    main()
