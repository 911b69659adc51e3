"""The bids that the expert weighs in Coinche: those that tell its partner no lie."""

from collections.abc import Iterator, Mapping
from typing import Final

from belote_hub.bots import convention
from belote_hub.bots.convention import STEP
from belote_hub.bots.estimates import Estimate
from belote_hub.rules import View
from belote_hub.rules.cards import Move
from belote_hub.rules.coinche.auction import LOWEST_BID
from belote_hub.rules.notation import (
    CAPOT_BID,
    DOUBLE,
    PASS,
    REDOUBLE,
    bid,
    trump_named,
)

_LOYALTY: Final = 0.09
"""What the expert gives up to say the convention's own word, in spreads of a deal's margin."""
_CAUTION: Final = 0.12
"""What a stretched bid must gain over a pass. Good players double more than the imagined ones."""
_TO_DOUBLE: Final = 0.3
"""What a double must gain. Those who bid on hold better cards than the imagined ones."""
_TO_REDOUBLE: Final = 0.85
"""How often the contract must be made in the imagined deals. A doubler knows more than they do."""


def shortlist(view: View, spread: int, *, game_at_stake: bool) -> dict[Move, float]:
    """Each bid worth weighing, with the points that are added to its worth before choosing."""
    options, loyalty = list(convention.options(view)), _LOYALTY * spread
    bids = (bid(value, o.trump) for o in options for value in _values(view, o, game_at_stake))
    leanings = dict.fromkeys((PASS, *bids), 0.0)
    usual = convention.say(view)
    option = next((o for o in options if o.trump == trump_named(usual)), None)
    if option and option.is_stretched:
        leanings[PASS] = _CAUTION * spread
    else:
        leanings[PASS if usual == DOUBLE else usual] = loyalty
    # A double needs evidence, whatever the rule of thumb says.
    leanings |= dict.fromkeys((DOUBLE, REDOUBLE), leanings[PASS] - _TO_DOUBLE * spread)
    if option and _must_be_said(view, option) and not game_at_stake:
        del leanings[PASS]
    return {move: leaning for move, leaning in leanings.items() if move in view.legal}


def best_of(leanings: Mapping[Move, float], estimates: Mapping[Move, Estimate]) -> Move:
    sound = (move for move in leanings if move != REDOUBLE or estimates[move].made >= _TO_REDOUBLE)
    return max(sound, key=lambda move: estimates[move].worth + leanings[move])


def _must_be_said(view: View, option: convention.Option) -> bool:
    """A sound opening. Lying in wait with one may fool the opponents, but fools the partner too."""
    partner_leads = view.terms is not None and not convention.opponents_lead(view)
    return not (option.mine or option.partners or option.is_stretched or partner_leads)


def _values(view: View, option: convention.Option, game_at_stake: bool) -> Iterator[int]:
    lowest = view.terms.value + STEP if view.terms else LOWEST_BID
    if option.natural:
        # A raise may say less than the hand has; an opening says what it has or nothing.
        yield from range(lowest if option.partners else option.natural, option.natural + 1, STEP)
    if option.mine and option.partners:
        # Both have described their hands, so a further bid promises nothing.
        yield from (lowest, lowest + STEP)
    if game_at_stake:
        yield lowest
    if option.natural or option.mine:
        yield CAPOT_BID
