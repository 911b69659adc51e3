"""What a check reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    kind: str
    room: str
    detail: str
    excused: bool = False
    """It was in the tail of a lost primary."""
