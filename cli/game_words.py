"""A game's name, length and house rules, in words."""

from typing import Any

from belote_hub.rules import Options
from belote_hub.rules.options import PRESET_NAMES, nearest_preset

_HOUSE_RULES: dict[tuple[str, object], str] = {
    ("declarations", True): "declarations",
    ("declarations", False): "no declarations",
    ("tie", "made"): "a tie is made",
    ("tie", "dedans"): "a tie is dedans",
    ("undertrump", True): "must undertrump",
    ("undertrump", False): "no undertrumping",
    ("no_and_all_trump", True): "no-trump and all-trump",
    ("rounding", True): "scores in tens",
    ("rounding", False): "exact scores",
    ("safe_belote", True): "belote is safe",
    ("safe_belote", False): "belote can be lost",
    ("thrown_in", "same_dealer"): "same dealer if all pass",
    ("thrown_in", "dealer_takes"): "the dealer must take",
    ("capot", 250): "capot is 250",
    ("capot", 162): "capot is 162",
    ("scoring", "bid_only"): "only the bid scores",
    ("must_beat_defence", True): "must beat the defence",
    ("must_beat_defence", False): "need not beat the defence",
}


def game_name(options: Options) -> str:
    return PRESET_NAMES[nearest_preset(options)[0]]


def game_length(options: Options) -> str:
    if not options.deals:
        return f"to {options.target}"
    return "1 deal" if options.deals == 1 else f"{options.deals} deals"


def house_rules(options: Options) -> list[str]:
    """What differs from the game's preset, apart from its length."""
    changes: dict[str, Any] = nearest_preset(options)[1]
    return [_HOUSE_RULES[rule] for rule in changes.items() if rule[0] not in ("target", "deals")]


def game_line(options: Options) -> str:
    """As in `Contrée to 2000` or `Coinche, 8 deals, exact scores`."""
    name = game_name(options) + ("," if options.deals else "")
    return ", ".join([f"{name} {game_length(options)}", *house_rules(options)])
