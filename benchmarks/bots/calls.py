"""How often a bot answers its partner's call, and how true its own calls are.

python benchmarks/bots/calls.py expert --positions 300 --game contree --signals indirect

`basic` bots play. The first seat that can call for a side ace of its own does so, and the bot is
then asked for the partner's next lead. The same position is tried again with a
discard that calls for another suit, or for none.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple, get_args

from belote_hub.bots import Bot, make_bot
from belote_hub.bots.calls import call_made, truth_of_call
from belote_hub.bots.memory import Memory
from belote_hub.rules import Deal, Options, View
from belote_hub.rules.cards import Card, Suit
from belote_hub.rules.options import PRESETS
from belote_hub.rules.seats import Seat, partner_of
from belote_hub.rules.shuffle import shuffled_deck
from belote_hub.rules.signals import Signals
from belote_hub.rules.view import view_of


class Chance(NamedTuple):
    """A turn at which a seat can call for a suit whose ace it holds."""

    deal: Deal
    call: Card
    suit: Suit


def _view(deal: Deal, signals: Signals) -> View:
    return view_of(deal, deal.turn, signals=signals)


def _basic_plays(deal: Deal, signals: Signals) -> Deal:
    return deal.play(make_bot("basic").choose(_view(deal, signals), random.Random(0)))


def _chances(options: Options, signals: Signals, seed: int) -> Iterator[Chance]:
    for number in count():
        deal = Deal.start(shuffled_deck(f"calls-{seed}", number), number % 4, options)
        while deal.turn is not None:
            if deal.contract is not None:
                memory = Memory(_view(deal, signals))
                asked = ((card, call_made(memory, card)) for card in memory.legal)
                calls = [(c, suit) for c, suit in asked if suit and "A" + suit in memory.view.hand]
                if calls:
                    yield Chance(deal, *calls[0])
                    break
            deal = _basic_plays(deal, signals)


def _next_lead(deal: Deal, seat: Seat, suit: Suit, signals: Signals) -> View | None:
    """The seat's next lead, if it has a choice that includes the suit and nobody has led that."""
    while deal.turn is not None and not (deal.trick and deal.trick[0][1] == suit):
        if deal.turn == seat and not deal.trick:
            suits = {card[1] for card in deal.legal}
            return _view(deal, signals) if suit in suits and len(suits) > 1 else None
        deal = _basic_plays(deal, signals)
    return None


def _tries(bot: Bot, chance: Chance, signals: Signals) -> Counter[str]:
    deal, call, suit = chance
    assert deal.turn is not None
    rng, memory, found = random.Random(str(deal.deck)), Memory(_view(deal, signals)), Counter[str]()
    others = [c for c in memory.legal if c[1] != memory.trump and call_made(memory, c) != suit]
    for kind, card in (("call", call), *(("other", c) for c in others[:1] if c[1] != suit)):
        if view := _next_lead(deal.play(card), partner_of(deal.turn), suit, signals):
            found[kind] += 1
            found[f"led after {kind}"] += bot.choose(view, rng)[1] == suit
    if found["call"]:
        found[f"gave {truth_of_call(memory, bot.choose(memory.view, rng))}"] += 1
    return found


def measure(
    bot: Bot, options: Options, signals: Signals, positions: int, seed: int
) -> Counter[str]:
    tries = (_tries(bot, chance, signals) for chance in _chances(options, signals, seed))
    return sum(islice((found for found in tries if found["call"]), positions), Counter())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot")
    parser.add_argument("--game", choices=PRESETS, default="belote")
    parser.add_argument("--signals", choices=get_args(Signals)[:2], default="direct")
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    bot, options = make_bot(given.bot), PRESETS[given.game]
    found = measure(bot, options, given.signals, given.positions, given.seed)
    print(
        f"Led the suit after {found['led after call']} of {found['call']} calls,"
        f" and after {found['led after other']} of {found['other']} other discards."
        f" As the caller it made {found['gave 1']} true calls and {found['gave -1']} false."
    )


if __name__ == "__main__":
    main()
