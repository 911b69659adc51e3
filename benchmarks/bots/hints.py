"""What the coach says in whole deals: how often it has a reason, and whether its odds come true.

python benchmarks/bots/hints.py --deals 100 --game contree --show 20

Four seats follow the coach. A hint on a card is counted by its reasons against the runner-up, and
it has a real one unless all it can say is that the card scores more.
"""

import argparse
import random
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from belote_hub.bots.advice import Advice
from belote_hub.bots.coach import advise
from belote_hub.rules import Deal, Options
from belote_hub.rules.options import PRESETS
from belote_hub.rules.score import score_deal
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.view import view_of

VAGUE = {"more_points", "take_pays"}
EQUAL = {"equal", "equal_bids"}


class Hint(NamedTuple):
    position: Deal
    advice: Advice
    end: Deal
    """How the deal ended."""


def hints(options: Options, deals: int, seed: int) -> Iterator[Hint]:
    for number in range(deals):
        deal, asked = Deal.start(shuffled_deck(f"hints-{seed}", number), number % 4, options), []
        while deal.turn is not None:
            if len(deal.legal) > 1:
                asked.append((deal, advise(view_of(deal, deal.turn), random.Random(b"coach"))))
            deal = deal.play(asked[-1][1].move if len(deal.legal) > 1 else deal.legal[0])
        yield from (Hint(position, advice, deal) for position, advice in asked)


def verdict(advice: Advice) -> str:
    codes = {reason.code for reason in next(iter(advice.against.values()), advice.reasons)}
    return "equal" if codes & EQUAL else "reason" if codes - VAGUE else "vague"


def _odds(hint: Hint) -> Iterator[tuple[str, float, bool]]:
    """Each chance that was given for the advised move, and what came of it."""
    position, advice, end = hint
    assert position.turn is not None
    for code, params in advice.reasons:
        if code == "wins_more_often":
            won = (end.tricks[len(position.tricks)].winner - position.turn) % 2 == 0
            yield code, float(params["chances"]) / 10, won
        elif code == "take_odds" and not any(
            ":" in bid for bid in end.bids[len(position.bids) + 1 :]
        ):
            yield code, float(params["chances"]) / 10, score_deal(end).outcome == "made"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=PRESETS, default="belote")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=0, help="print this many of the hints")
    given, began = parser.parse_args(), time.process_time()
    found = list(hints(PRESETS[given.game], given.deals, given.seed))
    seconds = time.process_time() - began
    for position, advice, _ in random.Random(0).sample(found, given.show):
        trump = position.contract.trump if position.contract else position.upcard
        print(trump, *position.trick, "|", *view_of(position, position.turn).hand, "|", end=" ")
        print(advice.move, *map(str, advice.reasons), sep=". ")
    for kind, is_card in (("cards", True), ("bids", False)):
        counts = Counter(verdict(h.advice) for h in found if bool(h.position.contract) == is_card)
        real = counts["reason"] + counts["vague"]
        print(
            f"{counts.total()} hints on {kind}: {counts['equal'] / counts.total():.1%} equal;"
            f" of the other {real}, {counts['reason'] / real:.1%} have a real reason"
        )
    odds = defaultdict(list)
    for code, said, happened in (each for hint in found for each in _odds(hint)):
        odds[code].append((said, happened))
    for code, pairs in odds.items():
        promised, seen = map(statistics.fmean, zip(*pairs, strict=True))
        print(
            f"{code}: said {promised:.0%} on average, and came true in {seen:.0%} of {len(pairs)}"
        )
    print(f"{1000 * seconds / len(found):.0f} ms of CPU a hint")


if __name__ == "__main__":
    main()
