"""The coach: the expert given longer to think, with its estimates and its reasons."""

import random
from collections.abc import Mapping

from belote_hub.bots.advice import Advice, Reason
from belote_hub.bots.bid_reasons import bid_reasons
from belote_hub.bots.card_facts import are_twins
from belote_hub.bots.card_reasons import CardReasons
from belote_hub.bots.effort import THOROUGH
from belote_hub.bots.estimates import Estimate, are_equal, shown
from belote_hub.bots.expert import Expert, Thought, bids_weighed
from belote_hub.bots.memory import Memory
from belote_hub.rules import View
from belote_hub.rules.cards import Move

_MOST_REASONS = 3


def advise(view: View, rng: random.Random) -> Advice:
    """The coach's advice on a view. Raises `ValueError` unless it is the seat's turn."""
    move, estimates, worlds = thought = Expert(THOROUGH).think(view, rng)
    if worlds is None:
        return Advice(move, _values(view, estimates), _for_a_bid(view, thought)[:_MOST_REASONS])
    memory = Memory(view)
    # Instinct plays on a little differently after each of two twins, and that is no reason.
    twins = (card for card in memory.legal if are_twins(memory, move, card))
    estimates |= dict.fromkeys(twins, estimates[move])
    reasons = CardReasons(memory, move, estimates, worlds)
    return Advice(
        move, _values(view, estimates), reasons.leading()[:_MOST_REASONS], reasons.against
    )


def _values(view: View, estimates: Mapping[Move, Estimate]) -> dict[Move, float]:
    return {legal: shown(estimates[legal]) for legal in view.legal}


def _for_a_bid(view: View, thought: Thought) -> tuple[Reason, ...]:
    move, estimates, _ = thought
    first, *others = bid_reasons(view, move, estimates)
    # In Coinche a bid that lies to the partner is no choice, whatever its estimate.
    choices = bids_weighed(view) if view.options.variant == "coinche" else view.legal
    rivals = [estimates[other] for other in choices if other != move]
    if rivals and are_equal(estimates[move], max(rivals, key=lambda rival: rival.margin)):
        return first, Reason("equal_bids", {}), *others
    return first, *others
