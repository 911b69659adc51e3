"""Writes what the browser table is told of the rules. `scripts/generate` calls this."""

import json
from pathlib import Path

from belote_hub.bots import LEVELS
from belote_hub.rules.cards import DECK, RANKS, SUITS, Suit, points, strength
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.declarations import find_declarations
from belote_hub.rules.notation import PASS, take
from belote_hub.rules.options import TIES, Options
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


def _order(suit: Suit, trump: Suit | None) -> dict[str, object]:
    ranks = sorted(RANKS, key=lambda rank: strength(rank + suit, trump), reverse=True)
    worth = [points(rank + suit, trump) for rank in ranks]
    return {"trump": suit == trump, "ranks": "".join(ranks), "points": worth}


def _hand_size(taker: int | None) -> int:
    _, hands = cards_dealt(Options(), DECK, 0, taker)
    return len(hands[0])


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
    takes = {take(trump): {"kind": "take", "trump": trump} for trump in SUITS}
    presets = {"Belote": Options().to_dict()}
    constants = {
        "CONTRACTS": (
            'Each suit\'s order under each trump, and under "none" during the bidding.',
            "Record<string, Record<string, SuitOrder>>",
            {trump or "none": {s: _order(s, trump) for s in SUITS} for trump in (None, *SUITS)},
        ),
        "BIDS": (
            "What each bid means. Any other move is a card.",
            "Record<string, {kind: string, trump: string | null} | undefined>",
            {PASS: {"kind": "pass", "trump": None}, **takes},
        ),
        "HAND_SIZES": (
            "How many cards a seat holds during the bidding, and as play begins.",
            "{bidding: number, playing: number}",
            {"bidding": _hand_size(taker=None), "playing": _hand_size(taker=0)},
        ),
        "DECLARATIONS": (
            "An example of each declaration.",
            "Record<string, {cards: string[], points: number}>",
            {name: _example(hand) for name, hand in _EXAMPLES.items()},
        ),
        "PRESETS": ("The options of each game.", "Record<string, GameOptions>", presets),
        "TIES": ("The values of the option `tie`.", 'GameOptions["tie"][]', TIES),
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
