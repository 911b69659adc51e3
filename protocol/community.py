"""The requests about what outlasts a room: the Daily, boards, profiles and reviews."""

import re
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from belote_hub.protocol.base import BoardKind, Key, Request, SeatNumber

_IdOrLink: TypeAlias = Annotated[str, Meta(max_length=2048)]


def parse_id(text: str, label: Literal["review", "transfer"]) -> str | None:
    """A game's id or a transfer code, alone or in its link, as somebody pasted it."""
    found = re.search(rf"(?:\A|{label}=)([0-9a-f]{{20}})(?![0-9a-z])", text.strip().lower())
    return found[1] if found else None


class Daily(Request, frozen=True, tag="daily"):
    """Takes a seat in a day's Daily, by default today's."""

    day: Key | None = None
    key: Key | None = None
    """A repeat with the same one gives the same room."""


class Day(Request, frozen=True, tag="day"):
    """Asks how a day's Daily stands. It starts nothing."""

    day: Key | None = None


class Board(Request, frozen=True, tag="board"):
    """Asks for a page of a leaderboard."""

    board: BoardKind
    day: Key | None = None
    start: Annotated[int, Meta(ge=0, le=2**40)] = 0
    count: Annotated[int, Meta(ge=0, le=50)] = 10


class Profile(Request, frozen=True, tag="profile"):
    """Asks for the player's own figures and latest games."""


class Game(Request, frozen=True, tag="game"):
    """Asks for a finished game, by its id or its review link."""

    game: _IdOrLink
    replay: bool = False
    """Also send each deal with its cards face up."""


class Review(Request, frozen=True, tag="review"):
    """Has the coach go through a seat's decisions in a finished game."""

    game: _IdOrLink
    seat: SeatNumber | None = None


class Export(Request, frozen=True, tag="export"):
    """Asks for a page of the player's games, with their records."""

    after: Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")] | None = None


class Transfer(Request, frozen=True, tag="transfer"):
    """Asks for a code that gives this profile to one other device."""


class Redeem(Request, frozen=True, tag="redeem"):
    """Trades a transfer code, or its link, for a token of that profile."""

    code: _IdOrLink


class DeleteProfile(Request, frozen=True, tag="delete_profile"):
    """Deletes the player's profile and ends all its tokens."""
