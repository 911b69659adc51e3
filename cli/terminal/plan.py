"""What `belote play` was asked to do."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from belote_hub.rules.seats import Seat

Mode = Literal["solo", "create", "quick", "daily", "list", "watch", "knock"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    hub: str | None
    """The hub's address; None to play alone, on a private hub."""
    room: str | None
    mode: Mode | None
    """How to enter a room.

    With None, the player joins `room` if one is named, goes back to an unfinished game if they have
    one, and otherwise gets a new room.
    """
    seat: Seat | None
    name: str | None
    options: dict[str, Any]
    settings: dict[str, Any]
    pace: float
    plain: bool
    save: Path | None
    passphrase: str | None = None
    own_bots: dict[Seat, str] = field(default_factory=dict)
    """The `module:Class` names of the bots that the player brings, by seat. Only when alone."""
