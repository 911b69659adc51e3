"""Seats and teams. Play runs counter-clockwise: South, East, North, West."""

from typing import Final, TypeAlias

Seat: TypeAlias = int
Team: TypeAlias = int
Pair: TypeAlias = tuple[int, int]
"""One number for each team: North-South, then East-West."""

SEATS: Final = (0, 1, 2, 3)
SEAT_NAMES: Final = ("South", "East", "North", "West")
TEAM_NAMES: Final = ("North-South", "East-West")


def team_of(seat: Seat) -> Team:
    return seat % 2


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % 4


def right_of(seat: Seat, places: int = 1) -> Seat:
    return (seat + places) % 4


def only(team: Team | None, amount: int) -> Pair:
    """That amount for one team and nothing for the other."""
    return (amount if team == 0 else 0, amount if team == 1 else 0)


def add(*pairs: Pair) -> Pair:
    first = second = 0
    for pair in pairs:
        first, second = first + pair[0], second + pair[1]
    return first, second
