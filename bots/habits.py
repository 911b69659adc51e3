"""What a human partner expects: calls given and answered, and habits among equal cards."""

from collections.abc import Callable, Mapping
from typing import Final

from belote_hub.bots import calls
from belote_hub.bots.advice import NEARLY_EQUAL
from belote_hub.bots.memory import Memory
from belote_hub.rules import points
from belote_hub.rules.cards import Card

_TO_ANSWER: Final = 0.18
"""What the expert gives up to lead its partner's suit, in spreads of a deal's margin."""
_TO_CALL: Final = 0.012
"""The same, to make a true call or to avoid a false one."""


def signal_leanings(memory: Memory, spread: int) -> list[float]:
    """For each legal card, the points that are added to its worth before choosing."""
    if wanted := calls.suit_wanted(memory):
        return [_TO_ANSWER * spread * (card[1] == wanted) for card in memory.legal]
    return [_TO_CALL * spread * calls.truth_of_call(memory, card) for card in memory.legal]


def leads_trump_for_a_partner_who_took(memory: Memory, card: Card) -> bool:
    view = memory.view
    wanted = not view.trick and view.taker == memory.partner and memory.opponents_may_trump
    drawn = any(trick.cards[0][1] == memory.trump for trick in view.tricks)
    return not wanted or drawn or card[1] == memory.trump


def does_not_lead_trump_in_defence(memory: Memory, card: Card) -> bool:
    return bool(memory.view.trick) or memory.we_took or card[1] != memory.trump


def does_not_take_a_partners_trick(memory: Memory, card: Card) -> bool:
    """Do not ruff or beat a partner's winning card, unless the trick is in danger."""
    if not memory.partner_is_winning or not memory.is_likely_safe(memory.best):
        return True
    return not memory.beats(card, memory.best)


def feeds_a_partners_sure_trick(memory: Memory, card: Card) -> bool:
    """Give a partner's sure trick the richest card that is neither a trump nor a winner itself."""
    if not memory.partner_is_winning or not memory.is_safe(memory.best):
        return True
    spare = (c for c in memory.legal if c[1] != memory.trump and not memory.is_master(c))
    return points(card, memory.trump) >= max((points(c, memory.trump) for c in spare), default=0)


def keeps_a_ten_from_an_opponents_ace(memory: Memory, card: Card) -> bool:
    if not memory.view.trick or memory.partner_is_winning:
        return True
    return card[0] != "T" or memory.best != "A" + card[1]


HABITS: Final[tuple[Callable[[Memory, Card], bool], ...]] = (
    leads_trump_for_a_partner_who_took,
    does_not_lead_trump_in_defence,
    does_not_take_a_partners_trick,
    feeds_a_partners_sure_trick,
    keeps_a_ten_from_an_opponents_ace,
)
"""The habits. Each function says whether a card keeps its habit."""


def natural_card(memory: Memory, worths: Mapping[Card, float]) -> Card:
    """The card that keeps the most habits; then the best; then the cheapest."""
    enough = max(worths.values()) - NEARLY_EQUAL

    def preference(card: Card) -> tuple[int, float, tuple[int, int]]:
        broken = sum(not habit(memory, card) for habit in HABITS)
        return broken, -worths[card], memory.cost(card)

    return min((card for card in memory.legal if worths[card] >= enough), key=preference)
