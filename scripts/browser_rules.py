"""Writes what the browser table is told of the rules. `scripts/generate` calls this."""

import json
from pathlib import Path
from typing import Any

from belote_hub.bots import LEVELS
from belote_hub.rules.declarations import find_declarations
from belote_hub.rules.reference import rules_as_data
from belote_hub.server.table.ranking import RANKED_TARGETS

PATH = Path(__file__).parents[1] / "server" / "web" / "core" / "rules.js"

# The hands that How to play shows, each under the key of its caption.
_EXAMPLES = {
    "fourJacks": "JS JH JC JD",
    "fourNines": "9S 9H 9C 9D",
    "fourOthers": "AS AH AC AD",
    "cent": "TC JC QC KC AC",
    "cinquante": "9D TD JD QD",
    "tierce": "7S 8S 9S",
}


def _suit_orders(contract: dict[str, Any]) -> dict[str, object]:
    suits: dict[str, list[str]] = {}
    for card in sorted(contract["strength"], key=contract["strength"].get, reverse=True):
        suits.setdefault(card[1], []).append(card)
    return {
        suit: {
            "trump": suit in contract["trump_suits"],
            "ranks": "".join(card[0] for card in cards),
            "points": [contract["points"][card] for card in cards],
        }
        for suit, cards in suits.items()
    }


def _example(hand: str) -> dict[str, object]:
    [declaration] = find_declarations(0, hand.split())
    return {"cards": hand.split(), "points": declaration.points}


def _literal(value: object, indent: str = "") -> str:
    """JSON, with a line for each item of a map of maps."""
    if not (isinstance(value, dict) and any(isinstance(item, dict) for item in value.values())):
        return json.dumps(value)
    inner = indent + "  "
    lines = (f"{inner}{json.dumps(key)}: {_literal(item, inner)},\n" for key, item in value.items())
    return f"{{\n{''.join(lines)}{indent}}}"


def source() -> str:
    rules = rules_as_data()
    constants = {
        "CONTRACTS": (
            'Each suit\'s order under each trump, and under "none" during the bidding.',
            "Record<string, Record<string, SuitOrder>>",
            {trump: _suit_orders(contract) for trump, contract in rules["contracts"].items()},
        ),
        "BIDS": (
            "What each bid means. Any other move is a card.",
            "Record<string, {kind: string, trump: string | null} | undefined>",
            rules["bids"],
        ),
        "HAND_SIZES": (
            "How many cards a seat holds during the bidding, and as play begins.",
            "{bidding: number, playing: number}",
            rules["hand_sizes"],
        ),
        "DECLARATIONS": (
            "An example of each declaration.",
            "Record<string, {cards: string[], points: number}>",
            {name: _example(hand) for name, hand in _EXAMPLES.items()},
        ),
        "PRESETS": ("The options of each game.", "Record<string, GameOptions>", rules["presets"]),
        "TIES": ("The values of the option `tie`.", 'GameOptions["tie"][]', rules["ties"]),
        "RANKED_TARGETS": ("The targets of a ranked game.", "number[]", RANKED_TARGETS),
        "LEVELS": ("The bots' levels, weakest first.", "string[]", LEVELS),
    }
    head = (
        "// Made from the Python rules by scripts/generate. Do not edit.\n"
        '/** @import { GameOptions } from "../net/types.js" */\n\n'
        "/** @typedef {{trump: boolean, ranks: string, points: number[]}} SuitOrder"
        " One suit, from strongest to weakest. */\n"
    )
    return head + "".join(
        f"\n/** {about} @type {{{kind}}} */\nexport const {name} = {_literal(value)};\n"
        for name, (about, kind, value) in constants.items()
    )
