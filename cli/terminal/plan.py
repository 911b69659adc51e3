"""What `belote play` was asked to do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from belote_hub.rules.seats import Seat

Mode = Literal["solo", "create", "quick", "daily", "list", "watch", "knock"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    hub: str | None
    """None plays alone, on a hub of the player's own."""
    room: str | None
    mode: Mode | None
    """None joins `room`, or else takes back a seat, or else makes a room."""
    seat: Seat | None
    name: str | None
    options: dict[str, Any]
    settings: dict[str, Any]
    pace: float
    plain: bool
    save: Path | None
