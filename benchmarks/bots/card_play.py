"""A bot's card play against a peer's, on the same contracts, each played twice.

python benchmarks/bots/card_play.py expert colver --deals 300 --seed 1
"""

from functools import partial
from itertools import islice

from long_match import Duplicate, match_parser, play_match, play_twice
from peer import RULES, contracts, install, peer_named

from belote_hub.bots import make_bot
from belote_hub.rules import Deal


def _play(level: str, their_name: str, seed: int, numbered: tuple[int, Deal]) -> Duplicate:
    (number, deal), peer = numbered, peer_named(their_name)
    return play_twice(deal, make_bot(level), peer, peer, f"{seed}-{number}")


def main() -> None:
    parser = match_parser("Rate a bot's card play against a peer's.", 300)
    parser.add_argument("bot")
    parser.add_argument("peer", choices=list(RULES))
    arguments = parser.parse_args()
    install(arguments.peer)
    deals = islice(contracts(arguments.seed, RULES[arguments.peer]), arguments.deals)
    names = arguments.bot, arguments.peer
    play = partial(_play, *names, arguments.seed)
    play_match(play, list(enumerate(deals, 1)), arguments.jobs, names)


if __name__ == "__main__":
    main()
