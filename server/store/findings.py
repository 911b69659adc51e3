"""What a check of a deployment found. `belote doctor` prints these, and a hub logs a few."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    """The check could not be made from here."""
    ADVICE = "advice"
    """It works, and may be what the operator meant."""
    CHANGE = "change"
    """Players are kept out, or data is at risk."""


class Finding(NamedTuple):
    check: str
    verdict: Verdict
    found: str
    """One sentence or more, with no password in it."""
    fix: str = ""
    """What to do about it, in the same form."""

    def __str__(self) -> str:
        return f"{self.found} {self.fix}".strip()
