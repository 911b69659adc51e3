"""The options: the rules that differ from one table to another, and their usual sets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Final, Literal, Self, TypeAlias, get_args

from belote_hub.rules.errors import Malformed, quoted

Variant: TypeAlias = Literal["classic", "coinche"]
Tie: TypeAlias = Literal["litige", "made", "dedans"]
ThrownIn: TypeAlias = Literal["next_dealer", "same_dealer", "dealer_takes"]
Capot: TypeAlias = Literal[252, 250, 162]
Scoring: TypeAlias = Literal["points_and_bid", "bid_only"]

MAX_TARGET = 5000
MAX_DEALS = 48
BID_ONLY_TARGET = 1000
"""The usual target where only the bid is scored."""
LATEST_RULES = 2
"""The highest `Options.rules`."""

RANGES: Final = {"target": (1, MAX_TARGET), "deals": (0, MAX_DEALS)}
CHOICES: Final[Mapping[str, tuple[str | int, ...]]] = {
    "tie": get_args(Tie),
    "variant": get_args(Variant),
    "thrown_in": get_args(ThrownIn),
    "capot": get_args(Capot),
    "scoring": get_args(Scoring),
}
"""An option that is neither here nor in `RANGES` is true or false."""
ONLY_FOR: Final[Mapping[str, Variant]] = {
    "tie": "classic",
    "capot": "classic",
    "scoring": "coinche",
    "must_beat_defence": "coinche",
}
_OF_RULES_1 = ("target", "declarations", "tie", "undertrump")


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """An option that does not apply to the variant is checked, then reset to its default."""

    target: int = 1000
    declarations: bool = True
    tie: Tie = "litige"
    undertrump: bool = True
    variant: Variant = "classic"
    no_and_all_trump: bool = False
    deals: int = 0
    """0 plays to `target`."""
    rounding: bool = False
    safe_belote: bool = True
    thrown_in: ThrownIn = "next_dealer"
    capot: Capot = 252
    scoring: Scoring = "points_and_bid"
    must_beat_defence: bool = True

    def __post_init__(self) -> None:
        for name in DEFAULTS:
            _check(name, getattr(self, name))
        unused = [name for name, variant in ONLY_FOR.items() if variant != self.variant]
        if (self.variant, self.thrown_in) == ("coinche", "dealer_takes"):
            unused.append("thrown_in")
        for name in unused:
            object.__setattr__(self, name, DEFAULTS[name])

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Read options by name. A missing one takes its default; an unknown one is refused."""
        for name in values:
            if name not in DEFAULTS:
                raise Malformed(f"unknown option {quoted(name)}: there are {', '.join(DEFAULTS)}")
        typed = {n: v.strip().lower() for n, v in values.items() if n in CHOICES and type(v) is str}
        return cls(**{**values, **typed})

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Self:
        """The options of `belote`, `concours`, `coinche` or `contree`, with any changes."""
        preset = PRESETS.get(name.strip().lower().replace("é", "e"))
        if preset is None:
            raise Malformed(f"unknown game {quoted(name)}: there are {', '.join(PRESETS)}")
        return cls.from_dict(preset.to_dict() | changes)

    def to_dict(self, *, every: bool = False) -> dict[str, Any]:
        """Unless `every` is asked for, an option that rules 1 lacks is left out at its default."""
        return {
            name: value
            for name, default in DEFAULTS.items()
            if (value := getattr(self, name)) != default or every or name in _OF_RULES_1
        }

    @property
    def rules(self) -> int:
        """The version of the rules that a program must know to follow this game: 1 or 2."""
        return rules_needed(self)


DEFAULTS: Final[Mapping[str, Any]] = {field.name: field.default for field in fields(Options)}
_LATER = [name for name in DEFAULTS if name not in _OF_RULES_1]
_later_values, _LATER_DEFAULTS = attrgetter(*_LATER), tuple(DEFAULTS[name] for name in _LATER)


def rules_needed(options: object) -> int:
    """`Options.rules`, for anything that has the options as its attributes."""
    return 1 if _later_values(options) == _LATER_DEFAULTS else 2


def _check(name: str, value: object) -> None:
    if name in RANGES:
        least, most = RANGES[name]
        if type(value) is int and least <= value <= most:
            return
        wanted = f"a whole number from {least} to {most}"
    elif name in CHOICES:
        *others, last = choices = CHOICES[name]
        if isinstance(value, type(last)) and value in choices:
            return
        wanted = f"{', '.join(map(str, others))} or {last}"
    elif isinstance(value, bool):
        return
    else:
        wanted = "true or false"
    raise Malformed(f"the option {name} must be {wanted}, not {quoted(value)}")


_COINCHE = Options(variant="coinche", target=2000, undertrump=False, rounding=True)
PRESETS: Final[Mapping[str, Options]] = {
    "belote": Options(),
    "concours": Options(deals=12, declarations=False),
    "coinche": _COINCHE,
    "contree": replace(_COINCHE, declarations=False, must_beat_defence=False, safe_belote=False),
}
PRESET_NAMES: Final[Mapping[str, str]] = {
    "belote": "Belote",
    "concours": "Concours",
    "coinche": "Coinche",
    "contree": "Contrée",
}


def nearest_preset(options: Options) -> tuple[str, dict[str, Any]]:
    """The preset that people would call this game, and the options that differ from it.

    Declarations tell Coinche from Contrée, and a fixed number of deals without them is a Concours.
    """
    if options.variant == "coinche":
        name = "coinche" if options.declarations else "contree"
    else:
        name = "concours" if options.deals and not options.declarations else "belote"
    usual, own = PRESETS[name].to_dict(every=True), options.to_dict(every=True)
    if options.deals:
        del own["target"]
    return name, {key: value for key, value in own.items() if value != usual[key]}
