"""Writes what the browser table is told of the rules. `scripts/generate` calls this."""

import json
from pathlib import Path

from belote_hub.bots import LEVELS
from belote_hub.rules.cards import (
    ALL_TRUMP,
    DECK,
    RANKS,
    SUITS,
    TRUMPS,
    Suit,
    Trump,
    points,
    strength,
)
from belote_hub.rules.coinche.auction import LOWEST_BID, terms, values
from belote_hub.rules.deal import cards_dealt
from belote_hub.rules.declarations import declared_by
from belote_hub.rules.notation import CAPOT_BID, DOUBLE, PASS, REDOUBLE, bid, take
from belote_hub.rules.options import BID_ONLY_TARGET, CHOICES, ONLY_FOR, PRESETS, RANGES, Options
from belote_hub.server.table.ranking import (
    MAX_CLOCK_AMONG_STRANGERS,
    MIN_RANKED_CLOCK,
    RANKED_PRESETS,
    RANKED_TARGETS,
)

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


def _order(suit: Suit, trump: Trump | None) -> dict[str, object]:
    ranks = sorted(RANKS, key=lambda rank: strength(rank + suit, trump), reverse=True)
    worth = [points(rank + suit, trump) for rank in ranks]
    return {"trump": trump in (suit, ALL_TRUMP), "ranks": "".join(ranks), "points": worth}


def _hand_sizes(options: Options) -> dict[str, int]:
    (_, first), (_, full) = (cards_dealt(options, DECK, 0, taker) for taker in (None, 0))
    return {"bidding": len(first[0]), "playing": len(full[0])}


def _bids() -> dict[str, dict[str, object]]:
    words: dict[str, dict[str, object]] = {PASS: {"kind": PASS, "trump": None}}
    said = [bid(LOWEST_BID, SUITS[0])]
    for word in (DOUBLE, REDOUBLE):
        said.append(word)
        doubled = terms(said)
        assert doubled is not None
        words[word] = {"kind": word, "trump": None, "multiplier": doubled.multiplier}
    takes = {take(trump): {"kind": "take", "trump": trump} for trump in TRUMPS}
    bids = {
        bid(value, trump): {"kind": "bid", "trump": trump, "value": value}
        for value in values(Options())
        for trump in TRUMPS
    }
    return {**words, **takes, **bids}


def _example(hand: str) -> dict[str, object]:
    [declaration] = declared_by(0, hand.split())
    return {"cards": hand.split(), "points": declaration.points}


def _literal(value: object, indent: str = "") -> str:
    """JSON, with a line for each item of a map of maps."""
    if not (isinstance(value, dict) and any(isinstance(item, dict) for item in value.values())):
        return json.dumps(value)
    inner = indent + "  "
    lines = (f"{inner}{json.dumps(key)}: {_literal(item, inner)},\n" for key, item in value.items())
    return f"{{\n{''.join(lines)}{indent}}}"


def source() -> str:
    presets = {name: options.to_dict(every=True) for name, options in PRESETS.items()}
    constants = {
        "CONTRACTS": (
            'Each suit\'s order under each trump, and under "none" during the bidding.',
            "Record<string, Record<string, SuitOrder>>",
            {trump or "none": {s: _order(s, trump) for s in SUITS} for trump in (None, *TRUMPS)},
        ),
        "BIDS": (
            "What each bid means. Any other move is a card.",
            "Record<string, BidMeaning | undefined>",
            _bids(),
        ),
        "CAPOT_BID": ("The value of a bid of capot.", "number", CAPOT_BID),
        "HAND_SIZES": (
            "For each variant, the cards that a seat holds during the bidding, and as play begins.",
            "Record<string, {bidding: number, playing: number}>",
            {options.variant: _hand_sizes(options) for options in PRESETS.values()},
        ),
        "DECLARATIONS": (
            "An example of each declaration.",
            "Record<string, {cards: string[], points: number}>",
            {name: _example(hand) for name, hand in _EXAMPLES.items()},
        ),
        "PRESETS": (
            "Every option of each game. Those of `belote` are the defaults.",
            "Record<string, Required<GameOptions>>",
            presets,
        ),
        "CHOICES": ("The values of some options.", "Record<string, (string | number)[]>", CHOICES),
        "RANGES": ("The least and most of others.", "Record<string, number[]>", RANGES),
        "ONLY_FOR": ("The options that one variant alone has.", "Record<string, string>", ONLY_FOR),
        "BID_ONLY_TARGET": (
            "The usual target of `bid_only`.",
            "number",
            BID_ONLY_TARGET,
        ),
        "RANKED_CLOCKS": (
            "The shortest ranked turn, and the longest at a public table, in seconds.",
            "number[]",
            (MIN_RANKED_CLOCK, MAX_CLOCK_AMONG_STRANGERS),
        ),
        "RANKED_PRESETS": ("These are ranked only unchanged.", "string[]", RANKED_PRESETS),
        "RANKED_TARGETS": ("The targets of a ranked game.", "number[]", RANKED_TARGETS),
        "LEVELS": ("The bots' levels, weakest first.", "string[]", LEVELS),
    }
    head = (
        "// Made from the Python rules by scripts/generate. Do not edit.\n"
        '/** @import { GameOptions } from "../net/types.js" */\n\n'
        "/** @typedef {{trump: boolean, ranks: string, points: number[]}} SuitOrder"
        " One suit, from strongest to weakest. */\n"
        "/** @typedef {{kind: string, trump: string | null, value?: number, multiplier?: number}}"
        " BidMeaning */\n"
    )
    return head + "".join(
        f"\n/** {about} @type {{{kind}}} */\nexport const {name} = {_literal(value)};\n"
        for name, (about, kind, value) in constants.items()
    )
