"""`--game` and `--rule`: how every command that plays is told which rules to play by."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, TypeAlias
from unicodedata import normalize

import typer

from belote_hub.rules import Malformed, Options
from belote_hub.rules.errors import quoted
from belote_hub.rules.options import BID_ONLY_TARGET, CHOICES, DEFAULTS, ONLY_FOR, RANGES

PANEL = "A new game"


def _spelled(name: str) -> str:
    if name in RANGES:
        return f"{name}=N"
    return f"{name}={' or '.join(map(str, CHOICES[name]))}"


_SWITCHES = [name for name, default in DEFAULTS.items() if isinstance(default, bool)]
_VALUED = [name for name in DEFAULTS if name not in (*_SWITCHES, "variant")]


GameFlag: TypeAlias = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help="belote, concours, coinche or contree; belote unless set.",
        rich_help_panel=PANEL,
    ),
]
RuleFlag: TypeAlias = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME=VALUE",
        help=f"A house rule; repeat it for more. On or off: {', '.join(_SWITCHES)}. Others: "
        + "; ".join(_spelled(name).replace("=", " = ") for name in _VALUED),
        rich_help_panel=PANEL,
    ),
]

_ON_OFF = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)
_GAMES_OF = {"classic": "belote or concours", "coinche": "coinche or contree"}


def chosen_options(game: str | None, rules: Iterable[str] | None, **flags: object) -> Options:
    """The game's preset with its house rules. `flags` are options with a flag of their own.

    Raises `Malformed`, also for a rule that the game would ignore.
    """
    preset = Options.preset("belote" if game is None else normalize("NFC", game))
    return with_house_rules(preset, rules, **flags)


def with_house_rules(base: Options, rules: Iterable[str] | None, **flags: object) -> Options:
    changes = {name: value for name, value in flags.items() if value is not None}
    for name, value in _house_rules(rules or ()):
        if changes.setdefault(name, value) != value:
            raise Malformed(f"the option {name} is given twice, with different values")
    if changes.get("scoring") == "bid_only" and not changes.get("deals", base.deals):
        changes.setdefault("target", BID_ONLY_TARGET)
    options = Options.from_dict(base.to_dict() | changes)
    for name in changes:
        if (variant := ONLY_FOR.get(name, options.variant)) != options.variant:
            raise Malformed(f"the option {name} is for the game {_GAMES_OF[variant]}")
    if changes.get("thrown_in", options.thrown_in) != options.thrown_in:
        raise Malformed(f"thrown_in=dealer_takes is for the game {_GAMES_OF['classic']}")
    if options.deals and "target" in changes:
        raise Malformed(
            f"a game of {options.deals} deals has no target: the rule deals=0 gives it one"
        )
    return options


def _house_rules(texts: Iterable[str]) -> Iterator[tuple[str, object]]:
    """Read `deals=8`, `Safe-Belote = off` or a switch's bare name, with commas between several."""
    for text in (part for each in texts for part in each.split(",") if part.strip()):
        name, *rest = re.split("[=:]", text.lower().replace("-", "_"), maxsplit=1)
        name, value = name.strip(), rest[0].strip() if rest else None
        if name not in DEFAULTS:
            raise Malformed(f"unknown option {quoted(name)}: there are {', '.join(DEFAULTS)}")
        if name in _SWITCHES:
            yield name, True if value is None else _ON_OFF.get(value, value)
        elif not value:
            raise Malformed(f"the option {name} needs a value: {_spelled(name)}")
        else:
            number = re.fullmatch(r"_?\d{1,9}", value, re.ASCII)
            yield name, int(value.replace("_", "-")) if number else value
