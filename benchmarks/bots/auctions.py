"""How four bots of one level bid: the deals that they throw in, and the contracts that they make.

python benchmarks/bots/auctions.py expert --game contree --deals 300 --seed 1
"""

import argparse
import math
import random
from collections import Counter

from belote_hub.bots import convention, make_bot
from belote_hub.rules import Deal, Options
from belote_hub.rules.notation import DOUBLE, REDOUBLE
from belote_hub.rules.score import score_deal
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.view import view_of


def share(part: int, whole: int) -> str:
    """With Wilson's 95% interval."""
    middle = (part + 1.92) / (whole + 3.84)
    reach = 1.96 * math.sqrt(part * (whole - part) / whole + 0.96) / (whole + 3.84)
    return f"{part / whole:.1%} of {whole} ({max(0, middle - reach):.1%} to {middle + reach:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Count how four bots of one level bid.")
    parser.add_argument("bot")
    parser.add_argument("--game", choices=["coinche", "contree"], default="contree")
    parser.add_argument("--no-and-all-trump", action="store_true")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    options = Options.preset(arguments.game, no_and_all_trump=arguments.no_and_all_trump)
    bot, rng, seen = make_bot(arguments.bot), random.Random(arguments.seed), Counter[str]()
    for number in range(arguments.deals):
        deal = Deal.start(shuffled_deck(f"auctions-{arguments.seed}", number), number % 4, options)
        while deal.turn is not None:
            view = view_of(deal, deal.turn)
            move = bot.choose(view, rng)
            if deal.contract is None:
                seen["usual" if move == convention.say(view) else "unusual"] += 1
            deal = deal.play(move)
        seen[score_deal(deal).outcome] += 1
        for word in {DOUBLE, REDOUBLE} & set(deal.bids):
            seen[word] += 1
            seen[f"made after {word}"] += score_deal(deal).outcome == "made"
    contracts = seen["made"] + seen["dedans"]
    print("Deals thrown in:", share(seen["passed"], arguments.deals))
    print("Contracts made:", share(seen["made"], contracts))
    for word in (DOUBLE, REDOUBLE):
        print(f"Contracts {word}d:", share(seen[word], contracts))
        if seen[word]:
            print("  Of those, made:", share(seen[f"made after {word}"], seen[word]))
    print("Words that are the convention's:", share(seen["usual"], seen["usual"] + seen["unusual"]))


if __name__ == "__main__":
    main()
