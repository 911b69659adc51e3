"""The rules as plain data, for a client that holds none of its own."""

from typing import Any

from belote_hub.rules.cards import DECK, SUITS, Suit, points, strength
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.notation import PASS, take
from belote_hub.rules.options import TIES, Options

_PRESETS = {"Belote": Options()}


def rules_as_data() -> dict[str, Any]:
    """Ready for JSON. `contracts` has each trump, and "none" for the time before there is one."""
    takes = {take(trump): {"kind": "take", "trump": trump} for trump in SUITS}
    return {
        "presets": {name: options.to_dict() for name, options in _PRESETS.items()},
        "ties": list(TIES),
        "bids": {PASS: {"kind": "pass", "trump": None}, **takes},
        "contracts": {trump or "none": _cards_under(trump) for trump in (None, *SUITS)},
        "hand_sizes": {"bidding": _hand_size(taker=None), "playing": _hand_size(taker=0)},
    }


def _cards_under(trump: Suit | None) -> dict[str, Any]:
    return {
        "trump_suits": [trump] if trump else [],
        "strength": {card: strength(card, trump) for card in DECK},
        "points": {card: points(card, trump) for card in DECK},
    }


def _hand_size(taker: int | None) -> int:
    _, hands = cards_dealt(Options(), DECK, 0, taker)
    return len(hands[0])
