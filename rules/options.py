"""The options: the rules that differ from one table to another."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self

from belote_hub.rules.errors import Malformed, quoted

MAX_TARGET = 5000
TIES = ("litige", "made", "dedans")


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    target: int = 1000
    declarations: bool = True
    tie: Literal["litige", "made", "dedans"] = "litige"
    undertrump: bool = True

    def __post_init__(self) -> None:
        if type(self.target) is not int or not 1 <= self.target <= MAX_TARGET:
            self._refuse("target", f"a whole number from 1 to {MAX_TARGET}")
        if self.tie not in TIES:
            self._refuse("tie", "litige, made or dedans")
        for name in ("declarations", "undertrump"):
            if not isinstance(getattr(self, name), bool):
                self._refuse(name, "true or false")

    def _refuse(self, name: str, wanted: str) -> None:
        raise Malformed(f"the option {name} must be {wanted}, not {quoted(getattr(self, name))}")

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        """Read options by name. A missing one takes its default; an unknown one is refused."""
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                raise Malformed(f"unknown option {quoted(name)}: there are {', '.join(known)}")
        if isinstance(tie := values.get("tie"), str):
            values = {**values, "tie": tie.strip().lower()}
        return cls(**values)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
